"""Errors whose message is written for the person who meets them."""


class Refusal(Exception):
    """Nothing was rolled or changed. The message, in Markdown, names the cause and next step."""


class NoCharacter(Refusal):
    """The member needs a character first."""


class Unclear(Refusal):
    """What was typed for `option` is close to some names, but is none of them."""

    def __init__(self, message: str, option: str, suggestions: list[str]) -> None:
        super().__init__(message)
        self.option = option
        self.suggestions = suggestions


class Question(Refusal):
    """The change goes ahead once the member has read the message and pressed `label`."""

    def __init__(self, message: str, label: str) -> None:
        super().__init__(message)
        self.label = label


class HostProblem(Exception):
    """Something that only the person who hosts the bot can mend, in plain text."""


class InDoubt(HostProblem):
    """The disk failed in such a way that the change may or may not be on it."""


class StaleCharacter(RuntimeError):
    """A service tried to change a character from a state that they have since left."""


class ImpossibleCharacter(RuntimeError):
    """A service tried to leave a character in a state that the rules do not have."""
