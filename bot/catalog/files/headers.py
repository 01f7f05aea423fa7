"""The usual names of columns, and what they say about the cells below."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.catalog.money import MULTIPLIERS, UNITS, find_unit, is_currency_sign
from bot.text import fold

UNLABELLED = "Column "  # And its letter.
_LONGEST = 60
_THINGS = (
    "item, weapon, armor, armour, gear, equipment, product, good, article, object, thing, service, "
    "vehicle, tool, ware, magic item, adventuring gear, title"
)
_LEVEL_NAMES = ["cost level", "wealth", "wealth level", "price level", "cost tier", "price tier"]
_VAGUE_COSTS = ["value", "worth", "level", "lvl", "tier", "cr"]

# For each field, the likeliest name first.
_NAMES = {
    "name": ", ".join(["name", *(f"{it} name, {it}, {it}s" for it in _THINGS.split(", "))]),
    "category": "category, categories, item category, equipment category, type, item type, "
    "weapon type, armor type, group, section, kind, class",
    "description": "description, item description, system description, desc, effect, effects, "
    "details, notes, note, summary, text, info, properties, special, comments, comment",
    "stock": "stock, in stock, quantity, qty",
    "hidden": "hidden, is hidden, secret, gm only",
    "index": "index, resource index",
}
_KNOWN = {
    name: (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split(", "))
}
_COST_WORDS = {"cost", "costs", "price", "prices", "wealth", "msrp"}
# A price, but not what one of the item costs to buy.
_SIDE_WORDS = {"sell", "selling", "sale", "resale", "total", "upkeep", "repair", "ammo", "rent"}
_NOT_COST_WORDS = {
    "note",
    "notes",
    "unit",
    "currency",
    "denomination",
    "weight",
    "request",
    "varies",
}
_FILLERS = {"in", "piece", "pieces", "coins", "buy", "sell", "base", "market", "item"}


@lru_cache(maxsize=4_096)
def words_of(label: str) -> tuple[str, ...]:
    """Words and currency signs, however they are joined: `costGP`, `Cost (gp)`, `cost_gp`."""
    tokens = re.findall(r"[^\W\d_]+|\S", fold(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", label)))
    return tuple(token for token in tokens if token.isalpha() or is_currency_sign(token))


def meaning(label: str) -> tuple[str, int] | None:
    """The field that a label names, and its rank among labels for that field, best at 0."""
    return _meaning(label) if len(label) <= _LONGEST else None


@lru_cache(maxsize=4_096)
def _meaning(label: str) -> tuple[str, int] | None:
    words = words_of(label)
    phrase, core = " ".join(words), set(words) - _FILLERS
    if known := _KNOWN.get(phrase):
        return known
    if phrase in _LEVEL_NAMES:
        return "cost", 0
    if core & _COST_WORDS and len(words) <= 5 and not _NOT_COST_WORDS & set(words[1:]):
        return "cost", 3 if _SIDE_WORDS & set(words) else 1
    rest = {word for word in core if not _is_money(word)}
    if (
        phrase != "cr"
        and rest != core
        and rest <= {"value", "worth"}
        and not re.search(r"\d", label)
    ):
        return "cost", 2
    if len(core) == 1 and (word := core.pop()) in _VAGUE_COSTS:
        return "cost", 4 + _VAGUE_COSTS.index(word)
    return _KNOWN.get(" ".join(words_of(re.split(r"[(/]", label)[0])))  # "Item (per unit)"


def field_of(label: str) -> str | None:
    return found[0] if (found := meaning(label)) else None


def is_header(cells: Sequence[str]) -> bool:
    return {"name", "cost"} <= set(map(field_of, cells))


def is_vague(label: str) -> bool:
    """Whether a cost column of this name often holds something else, as `Level` and `CR` do."""
    return " ".join(words_of(label)) in (*_VAGUE_COSTS, "item level")


def says_price(label: str) -> bool:
    words = words_of(label)
    priced = bool({"price", "prices", "msrp"} & set(words)) and " ".join(words) not in _LEVEL_NAMES
    return priced or bool(unit_of(label))


def unit_of(label: str) -> str:
    """What a label adds to the bare numbers below it: "gp", or "k $" for thousands of dollars."""
    words = () if label.startswith(UNLABELLED) else words_of(label)
    money = next((word for word in words if _is_money(word)), "")
    # Brackets make it safe to try the short names: "(g)", "(CAD)".
    inside = re.search(r"\((g|[a-z]{2,3})\)", fold(label))
    if not money and inside and find_unit(inside[1]):
        money = inside[1]
    # Without money beside it, "Cost (M)" is as likely for a Medium creature as in millions.
    counts = (word for word in words if money or word not in ("m", "b"))
    times = next((word for word in counts if word in MULTIPLIERS and word != "grand"), "")
    if re.search(r"(?<!\d)(?:1,?)?000s?\b", label):
        times = "k"
    return f"{times} {money}".strip()


def _is_money(word: str) -> bool:
    return word in UNITS or word.removesuffix("s") in UNITS or is_currency_sign(word)
