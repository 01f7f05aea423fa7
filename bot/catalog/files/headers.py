"""What a column's header says about the cells below it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.catalog.files import vocabulary
from bot.catalog.money import (
    MULTIPLIERS,
    UNITS,
    find_unit,
    is_coin,
    is_currency_sign,
    is_unvalued,
    unit_name,
)
from bot.text import fold

UNLABELLED = "Column "  # And its letter.
_LONGEST = 60
_KNOWN = {
    name: (field, rank)
    for field, names in vocabulary.FIELDS.items()
    for rank, name in enumerate(names)
}
_PRICE_WORDS = frozenset().union(*vocabulary.PRICE_WORDS.values())
_COST_WORDS = _PRICE_WORDS.union(*vocabulary.COST_WORDS.values())
_VAGUE = vocabulary.VALUE_HEADERS + vocabulary.RANK_HEADERS
_JOINS = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_PRICES_IN = re.compile(
    rf"\b(?:{'|'.join(sorted(_COST_WORDS))})(?: \w+){{0,2}} (?:in|en|em) ([^.,;:()]{{1,30}})"
)
LOOSE_RANK = 999  # Of a label such as "Shop name", which may well name something else.
_SIDE_RANK = 3  # Of a price that is not the usual one, such as "Sell price".


@lru_cache(maxsize=4_096)
def words_of(label: str) -> tuple[str, ...]:
    """Words and currency signs, however they are joined: `costGP`, `Cost (gp)`, `cost_gp`."""
    tokens = re.findall(r"[^\W\d_]+|\S", fold(_JOINS.sub(" ", label)))
    return tuple(token for token in tokens if token.isalpha() or is_currency_sign(token))


def phrase_of(label: str) -> str:
    return " ".join(words_of(label))


def meaning(label: str) -> tuple[str, int] | None:
    """The field that a label names, and its rank among labels for that field, best at 0."""
    return _meaning(label) if len(label) <= _LONGEST else None


@lru_cache(maxsize=4_096)
def _meaning(label: str) -> tuple[str, int] | None:
    words = words_of(label)
    core = set(words) - vocabulary.FILLERS
    if known := _KNOWN.get(phrase_of(label)):
        return known
    if scale_of(label):
        return "cost", 0
    if core & _COST_WORDS and len(words) <= 5 and not vocabulary.NOT_COST_WORDS & set(words[1:]):
        aside = vocabulary.SIDE_WORDS & set(words)
        return "cost", _SIDE_RANK if aside or (is_gms(label) and not unit_of(label)) else 1
    if len(core) == 1 and (word := min(core)) in _VAGUE:
        return "cost", _SIDE_RANK + 1 + _VAGUE.index(word)
    rest = {word for word in core if not _is_money(word)}
    values = set(vocabulary.VALUE_HEADERS)
    in_money = (rest != core and rest <= values) or (core & values and coin_of(label))
    if in_money and not re.search(r"\d", label):
        return "cost", 2
    if is_gms(label):
        return None
    first = re.split(r"[(/]", label)[0]  # "Item (per unit)"
    return _KNOWN.get(phrase_of(first)) or (
        ("name", LOOSE_RANK) if words[-1:] == ("name",) else None
    )


def field_of(label: str) -> str | None:
    return found[0] if (found := meaning(label)) else None


def is_header(cells: Sequence[str]) -> bool:
    return {"name", "cost"} <= set(map(field_of, cells))


def is_vague(label: str) -> bool:
    """Whether a cost column of this name often holds something else, as `Level` and `CR` do."""
    return phrase_of(label).removeprefix("item ") in _VAGUE


def is_aside(label: str) -> bool:
    """Whether a column's prices cannot stand in for the usual one."""
    known = meaning(label)
    return is_rank(label) or known == ("cost", _SIDE_RANK)


def is_rank(label: str) -> bool:
    return phrase_of(label).removeprefix("item ") in vocabulary.RANK_HEADERS


def is_gms(label: str) -> bool:
    spelled_out = re.search("(?:game|dungeon|del) master", phrase_of(label))
    return bool(spelled_out) or not vocabulary.GM_WORDS.isdisjoint(words_of(label))


def is_bookkeeping(label: str) -> bool:
    words = words_of(label)
    if label.startswith(UNLABELLED) or label == "#":
        return True
    last = words[-1] if words else ""
    return last in vocabulary.BOOKKEEPING_WORDS or " ".join(words) in vocabulary.BOOKKEEPING_HEADERS


def scale_of(label: str) -> str | None:
    phrase = phrase_of(label)
    return next((key for key, names in vocabulary.SCALE_HEADERS.items() if phrase in names), None)


def languages_of(label: str) -> set[str]:
    """The languages that a cost column's label could be in."""
    tables = (*vocabulary.PRICE_WORDS.items(), *vocabulary.COST_WORDS.items())
    return {language for language, words in tables if not words.isdisjoint(words_of(label))}


def says_price(label: str) -> bool:
    return not scale_of(label) and bool(_PRICE_WORDS & set(words_of(label)) or unit_of(label))


def coin_of(label: str) -> str:
    """The coin that a label names and nothing else does: "SP", "Price (mo)", "Shillings"."""
    plain = (*_COST_WORDS, *vocabulary.VALUE_HEADERS, "in", "en", "em")
    name = unit_name(" ".join(word for word in words_of(label) if word not in plain))
    return name if is_coin(name) or is_unvalued(name) else ""


def unit_of(label: str) -> str:
    """What a label adds to the bare numbers below it: "gp", or "k $" for thousands of dollars."""
    words = () if label.startswith(UNLABELLED) else words_of(label)
    money = coin_of(label) if len(words) > 1 or label.startswith("(") else ""
    # "GM price" and "Cost/mo" are English, and name no coin.
    if is_coin(money) and languages_of(label) == {"en"} and not re.search(r"\(| in ", label):
        money = ""
    money = money or next((word for word in words if _is_money(word)), "")
    # Brackets make it safe to try the short names: "(g)", "(CAD)".
    inside = re.search(r"\((g|[a-z]{2,3})\)", fold(label))
    if not money and inside and find_unit(inside[1]):
        money = inside[1]
    word = re.search(r"\(([a-z]{2,})\)", fold(label))
    if not money and word and languages_of(label) and not scale_of(label):
        money = "" if word[1] in vocabulary.REMARKS or word[1] in MULTIPLIERS else word[1]
    # Without money beside it, "Cost (M)" is as likely for a Medium creature as in millions.
    counts = (word for word in words if money or word not in ("m", "b"))
    times = next((word for word in counts if word in MULTIPLIERS and word != "grand"), "")
    if re.search(r"(?<!\d)(?:1,?)?000s?\b", label):
        times = "k"
    return f"{times} {money}".strip()


def stated_unit(sentence: str) -> str:
    """The unit in a remark such as "All prices are in silver pieces"."""
    stated = _PRICES_IN.search(fold(sentence[:300]))
    return unit_of(f"({stated[1]})") if stated else ""


def _is_money(word: str) -> bool:
    return unit_name(word) in UNITS or is_currency_sign(word)
