"""Small pieces of Discord's Markdown."""


def mention(user_id: int | None) -> str:
    """For a message's text. In an embed, a client that has not met the member shows a number."""
    return f"<@{user_id}>" if user_id else "A former member"


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def dotted(*facts: str) -> str:
    return " · ".join(filter(None, facts))


def small(text: str) -> str:
    """Small print, for a message's text. Not every client draws it inside an embed."""
    return f"-# {text}" if text else ""
