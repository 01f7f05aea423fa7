"""Users' text: tidied on the way in, compared by a folded key, and inert on the way out."""

import re
import unicodedata
from collections.abc import Sequence

from bot import limits
from bot.errors import Refusal

# Controls, lone surrogates, and marks that hide or reorder text. Joiners stay: emoji and
# several scripts need them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Latin, Greek and Cyrillic accents only: in other scripts a mark makes another word.
_IGNORED = re.compile("[\u0300-\u036f\u200c\u200d\ufe00-\ufe0f\u115f\u1160\u2800]")
_ALIKE = str.maketrans(
    {**dict.fromkeys("‘’‚ʼ′`´", "'"), **dict.fromkeys("“”„″", '"'), **dict.fromkeys("‐‑–—−", "-")}
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_MARKUP = re.compile(r"[\\*_~`|<\[\]]|^[-+#>]")
# Discord has no escape for mentions and bare links, so a zero-width space breaks them.
_LIVE = re.compile(r"@|:(?=//)|\.(?=[a-z]+/)|(?<=www)\.", re.IGNORECASE)
# Most text has none of these, and is left alone.
_SPECIAL = re.compile(r"[\\*_~`|<\[\]@/\n]|^[-+#>]|[wW]\.")


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    return " ".join(text.split())


def fold(text: str) -> str:
    """The key under which names are the same: no letter case, accents or curly quotes."""
    if text.isascii() and text.isprintable() and "`" not in text:
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", tidy(text).translate(_ALIKE)).casefold()
    return " ".join(_IGNORED.sub("", letters).translate(_ALIKE).split())


def checked(text: str, what: str, limit: int, *, required: bool = False) -> str:
    """Tidy text that is about to be stored, or refuse it."""
    text = tidy(text)
    if len(text) > limit:
        raise Refusal(f"The {what} has {len(text):,} characters; the limit is {limit:,}.")
    if required and not fold(text):
        raise Refusal(f"The {what} is blank. Give one that people can read.")
    return text


def checked_name(text: str, what: str = "name") -> str:
    return checked(text, what, limits.NAME_LENGTH, required=True)


def plain(text: str) -> str:
    """Markdown that shows `text` as it is, at most twice as long: no style, link or mention."""
    if not _SPECIAL.search(text):
        return text
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text.replace("\n", " ")))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def clip(text: str, limit: int) -> str:
    """Shorten to `limit` characters, never leaving half of an escape at the end."""
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def echo(typed: str) -> str:
    """What a member typed, short enough to repeat in a refusal."""
    return bold(clip(typed, limits.NAME_LENGTH))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def fit(parts: Sequence[str], limit: int, separator: str = "\n") -> str:
    """Join as many whole parts as fit in `limit` characters, and count the rest."""
    if len(whole := separator.join(parts)) <= limit:
        return whole
    room, shown = limit - len(f"… and {len(parts):,} more"), 0
    while (room := room - len(parts[shown]) - len(separator)) >= 0:
        shown += 1
    return separator.join([*parts[:shown], f"… and {len(parts) - shown:,} more"])


def paginate(lines: Sequence[str], limit: int) -> list[str]:
    """Share whole lines out over pages of at most `limit` characters."""
    pages: list[str] = []
    for line in lines:
        if pages and len(pages[-1]) + 1 + len(line) <= limit:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages
