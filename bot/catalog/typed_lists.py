"""Lists of items as people type them: `2 × Ruby; Gold idol; Torn map (cost 1)`."""

import re

from msgspec import Struct

from bot.catalog.item import KitItem
from bot.text import tidy

_QUANTITY = re.compile(r"([0-9]{1,9}|[0-9]{1,3},[0-9]{3})(?: ?[×*] ?| ?x | )(.+)", re.IGNORECASE)
_TRAILING = re.compile(r"(.+?)(?: ?× ?| x ?)([0-9]{1,9}|[0-9]{1,3},[0-9]{3})", re.IGNORECASE)
_COST = re.compile(r"(.+?) ?\(cost:? ([^()]+)\)", re.IGNORECASE)
_BULLET = re.compile(r"^[-*•] ")
_PROSE_PART = re.compile(r"(?:\([^()]*\)|[^,;])+")


class TypedItem(Struct, frozen=True):
    text: str  # With any quantity, which may be part of an item's exact name.
    name: str
    quantity: int
    cost: str | None


def split(text: str) -> list[str]:
    """The parts of a list, which semicolons or lines separate."""
    return [part for raw in re.split(r"[;\n]", text) if (part := _BULLET.sub("", tidy(raw)))]


def read(part: str) -> TypedItem:
    costed = _COST.fullmatch(part)
    text, cost = (costed[1], costed[2]) if costed else (part, None)
    if counted := _QUANTITY.fullmatch(text):
        return TypedItem(text, counted[2], int(counted[1].replace(",", "")), cost)
    if counted := _TRAILING.fullmatch(text):  # As the bot writes them.
        return TypedItem(text, counted[1], int(counted[2].replace(",", "")), cost)
    return TypedItem(text, text, 1, cost)


def kit_contents(sentence: str) -> tuple[KitItem, ...]:
    """A kit as 20 Below writes one: a sentence with commas, and remarks in brackets."""
    parts = (part.strip() for part in _PROSE_PART.findall(tidy(sentence).removesuffix(".")))
    return tuple(KitItem(part) for part in parts if part)
