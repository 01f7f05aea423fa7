"""Costs as people write them: levels, level names, purchase DCs and prices."""

import re
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

from bot.catalog.money import MEASURES, MULTIPLIERS, Unit, find_unit, is_unvalued, unit_name
from bot.errors import Refusal
from bot.rules.rulesets import SCALES
from bot.rules.scale import HIGHEST_PRICE, Currency, Price, Scale
from bot.text import clip, fold, plain, tidy

LEVELS, PURCHASE_DCS = SCALES["levels"], SCALES["purchase-dcs"]
_NAMED = {name.lower(): level for level, name in enumerate(LEVELS.names)}
_NAMED["unique"] = LEVELS.costs[-1]
_NAMED |= dict.fromkeys(("gratis", "kostenlos", "gratuit", "gratuito"), 0)
_LONGEST = 100  # Keeps every pattern below quick.

_RATINGS = {
    LEVELS: re.compile(r"(?:level|lvl|cost|wealth) ?([0-9]+)"),
    PURCHASE_DCS: re.compile(r"(?:purchase )?dc ?([0-9]+)"),
}
_NUMBERED_NAME = re.compile(r"([0-9]) ?[-:(]? ?([a-z ]+)\)?")
_ABOUT = re.compile(r"^(?:~|≈|about|around|approx\.?|ca\.|up to) ?")
_OPEN_ENDED = re.compile(r"^(?:from|over|at least|>|≥) ?| ?(?:\+|and up|or more)(?!.*\d)")
_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_PER = re.compile(  # In "2 for 5 gp" the price comes last, so "for" may not follow a digit.
    r"(?: (?:per|pro|par|por) .*|(?<!\d) (?:for|an?) .*| ?/ ?[a-z]\D*"
    r"| each| ea\.?| apiece|[.,]-|[*†]+)$"
)
_RANGE = re.compile(r"(?<!\de) ?- ?| to | bis ")
_DICE = re.compile(r"\d[dw]\d")
_WORD = re.compile(r"[^\W\d_]+\$?")
_NUMBER = re.compile(r"((?:\d+(?:[.,]\d+|[ ']\d{3}(?!\d))*|(?<![a-z])[.,]\d+)(?:e[-+]\d\d?)?)")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,' ])(?:\d\d\2)*\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_UNGROUPED = re.compile(r"\d*[.,]?\d+(?:e[-+]\d\d?)?")
_FRACTION = re.compile(r"\b(?:(\d+) )?([13])[/⁄]([248])(?= ?[a-z])")


# What some units are worth in one list, in place of their usual worth. None is unknown.
OwnUnits = frozenset[tuple[str, Unit | None]]


class Rating(Struct, frozen=True):
    """A cost on a scale, as opposed to a price: "Expensive", "DC 12"."""

    scale: Scale
    cost: int

    def on(self, scale: Scale) -> int:
        return self.cost if scale is self.scale else scale.cost_of(self.scale.price_of(self.cost))


class WrittenPrice(Struct, frozen=True):
    amount: Decimal
    currency: Currency | None = None  # None when the text names none that we know.
    units: tuple[str, ...] = ()
    unknown_units: tuple[str, ...] = ()
    bare: bool = True  # Only a number, so perhaps a cost.
    open_ended: bool = False
    # In "1.500" the mark was taken to group thousands, but it might be a decimal mark.
    doubtful_mark: str = ""

    def fits(self, scale: Scale) -> bool:
        return self.bare and self.amount <= scale.costs[-1] and self.amount % 1 == 0

    def as_price(self, currency: Currency, text: str) -> Price:
        amount = min(float(self.amount), HIGHEST_PRICE)
        return with_text(Price(amount, self.currency or currency, text if self.currency else ""))


_SLIPS = ("7", "8", "9", "10")  # More likely meant as dear levels than as cheap prices.


def read_typed_cost(text: str, currency: Currency, scale: Scale) -> tuple[int, Price | None]:
    """The cost that someone means by a `cost` option, and the price if they typed one."""
    cost, typed = read_cost(text), plain(clip(text, 60))
    span = f"from {scale.costs[0]} to {scale.costs[-1]}"
    if isinstance(cost, Rating):
        return cost.on(scale), None
    if cost is None or cost.unknown_units:
        name = f", a {scale.cost_word}'s name such as `{scale.names[3]}`," if scale.names else ""
        raise Refusal(
            f"“{typed}” is not a cost that I can read. Give a {scale.cost_word} {span}{name} "
            "or a price such as `$1,200` or `35 gp`."
        )
    if cost.doubtful_mark == ".":
        raise Refusal(
            f"The dot in “{typed}” could mark thousands or decimals. "
            "Write the price like `1500` or `1.50`."
        )
    if cost.fits(scale):
        return int(cost.amount), None
    meant_as_cost = text.strip() in _SLIPS if scale is LEVELS else cost.bare
    if meant_as_cost and scale in (LEVELS, PURCHASE_DCS):
        costs = f"{scale.cost_word[0].upper()}{scale.cost_word[1:]}s"
        raise Refusal(f"{costs} run {span}. For a price, write `${typed}` or `{typed} gp`.")
    price = cost.as_price(currency, tidy(text))
    return scale.cost_of(price), price


def with_text(price: Price) -> Price:
    """A shop shows only a price that has a text."""
    return Price(price.amount, price.currency, str(price))


def is_money(text: str) -> bool:
    return isinstance(price := read_cost(text), WrittenPrice) and price.currency is not None


def read_cost(text: str, own: OwnUnits = frozenset()) -> Rating | WrittenPrice | None:
    """The cost that `text` names outright, or its price, or None if it is neither."""
    return _read_cost(text, own) if 0 < len(text) <= _LONGEST else None


@lru_cache(maxsize=65_536)
def _read_cost(text: str, own: OwnUnits) -> Rating | WrittenPrice | None:
    # Folding would turn "1½" into "11⁄2", and the footnote of "5¹" into a digit.
    text = fold(re.sub("[¹²³⁰-⁹]", "", re.sub("[¼½¾]", r" \g<0>", text)))
    if (numbered := _NUMBERED_NAME.fullmatch(text)) and numbered[2] in _NAMED:
        level = int(numbered[1])
        return Rating(LEVELS, level) if _NAMED[numbered[2]] == level else None
    text = _PER.sub("", _BRACKETS.sub(_keep_unit, text)).strip()
    if (name := text.replace("-", " ").replace("_", " ")) in _NAMED:
        return Rating(LEVELS, _NAMED[name])
    for scale, pattern in _RATINGS.items():
        if rated := pattern.fullmatch(text):
            return Rating(scale, int(rated[1])) if int(rated[1]) in scale.costs else None
    if _DICE.search(text):
        return None
    text, open_ended = _OPEN_ENDED.subn("", _ABOUT.sub("", text))
    return _read_range(_FRACTION.sub(_as_decimal, text), bool(open_ended), own)


def _keep_unit(brackets: re.Match[str]) -> str:
    """Brackets hold a remark, unless they hold the unit."""
    inside = brackets[1]
    return f" {inside}" if inside in MULTIPLIERS or find_unit(inside) else ""


def _as_decimal(fraction: re.Match[str]) -> str:
    return f"{int(fraction[1] or 0) + Decimal(fraction[2]) / int(fraction[3]):.4f}"


def _read_range(text: str, open_ended: bool, own: OwnUnits) -> WrittenPrice | None:
    ends = [_read_sum(end, open_ended, own) for end in _RANGE.split(text)]
    low, top = ends[0], ends[-1]
    if low is None or top is None or len(ends) > 2:
        return None
    if low.units and not top.units:  # "$200-400"
        before = _NUMBER.split(text)[0]
        top = _read_sum(before + _RANGE.split(text)[-1], open_ended, own) if before else None
    # "5-10 cp" has no unit at its low end, so only like ends can be compared.
    alike = top and low.currency == top.currency and low.unknown_units == top.unknown_units
    if top is None or (alike and low.amount > top.amount):
        return None
    return top


def _read_sum(text: str, open_ended: bool, own: OwnUnits) -> WrittenPrice | None:
    """One amount, or several coins from the largest down: "2 gp 5 sp"."""
    before, *parts = _NUMBER.split(text)
    terms = [
        _read_term(before, number, after, open_ended, own)
        for number, after in zip(parts[::2], parts[1::2], strict=True)
    ]
    if len(terms) == 1:
        return terms[0]
    coins = [term for term in terms if term and term.units]
    currencies = {coin.currency for coin in coins} - {None}
    units = tuple(dict.fromkeys(coin.units[0] for coin in coins))
    if before or not coins or len(units) != len(terms) or len(currencies) > 1 or " or " in text:
        return None
    total = sum((coin.amount for coin in coins), Decimal(0))
    unknown = tuple(unit for coin in coins for unit in coin.unknown_units)
    mark = max(coin.doubtful_mark for coin in coins)
    currency = None if unknown else currencies.pop()
    return WrittenPrice(total, currency, units, unknown, False, open_ended, mark)


def _read_term(
    before: str, number: str, after: str, open_ended: bool, own: OwnUnits
) -> WrittenPrice | None:
    words = after.strip(" ,+&.").removesuffix(" and").split()
    times = MULTIPLIERS[words.pop(0)] if words and words[0] in MULTIPLIERS else 1
    names = tuple(unit_name(name) for name in (before.strip(" ."), " ".join(words)) if name)
    units = [dict(own).get(name, find_unit(name)) for name in names]
    unknown = names if units == [None] and _could_be_unit(names[0], leads=not words) else ()
    if not unknown and (None in units or len(set(units)) > 1):
        return None
    unit = (units[0] if units else None) or Unit(None)

    mark = ""
    # "1.250 million" has decimals; "1,250k" has thousands.
    if (grouped := _GROUPED.fullmatch(number)) and not (times > 1 and grouped[2] == "."):
        amount = Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
        if not grouped[3] and number.count(grouped[2]) == 1 and grouped[2] in ".,":
            mark = grouped[2]
    elif _UNGROUPED.fullmatch(number):
        amount = Decimal(number.replace(",", "."))
    else:
        return None
    bare = not names and times == 1
    amount *= times * unit.worth
    return WrittenPrice(amount, unit.currency, names, unknown, bare, open_ended, mark)


def _could_be_unit(name: str, *, leads: bool) -> bool:
    if MEASURES.fullmatch(name) or (leads and len(name) == 1):  # "d6" and "M16" are no prices.
        return False
    return bool(_WORD.fullmatch(name)) or is_unvalued(name)
