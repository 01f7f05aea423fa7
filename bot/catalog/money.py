"""The words and signs that name money."""

import unicodedata
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

from bot.rules.scale import Currency


class Unit(Struct, frozen=True):
    currency: Currency | None
    worth: Decimal = Decimal(1)


GOLD_PER_COIN = {
    "pp": Decimal(10),
    "gp": Decimal(1),
    "ep": Decimal("0.5"),
    "sp": Decimal("0.1"),
    "cp": Decimal("0.01"),
}
MULTIPLIERS = {
    **dict.fromkeys(("k", "thousand", "thousands", "grand"), 10**3),
    **dict.fromkeys(("m", "mil", "mio", "mn", "million", "millions"), 10**6),
    **dict.fromkeys(("b", "bn", "billion", "billions"), 10**9),
}
_METALS = {"pp": "platinum", "gp": "gold", "ep": "electrum", "sp": "silver", "cp": "copper"}
_DOLLARS = "$ dollar buck credit cred cr euro yen nuyen peso rupee franc usd eur gbp"

# Each in the singular.
UNITS = {
    **{
        name: Unit("gold", GOLD_PER_COIN[coin])
        for coin, metal in _METALS.items()
        for name in (coin, metal, f"{metal} piece", f"{metal} coin")
    },
    **dict.fromkeys(_DOLLARS.split(), Unit("dollars")),
    **dict.fromkeys(("¢", "cent"), Unit("dollars", Decimal("0.01"))),
    "kcr": Unit("dollars", Decimal(10**3)),
    "mcr": Unit("dollars", Decimal(10**6)),
}
# Money next to a number, but as likely something else in a header.
_SHORT = {"g": "gp", "s": "sp", "c": "cp", "pound": "gbp", "r": "$"}


@lru_cache(maxsize=1_024)
def find_unit(name: str) -> Unit | None:
    """The money that a folded word or sign stands for."""
    name = name.replace(".", "")
    for spelling in (name, name.removesuffix("s")):
        if unit := UNITS.get(_SHORT.get(spelling, spelling)):
            return unit
    return Unit("dollars") if is_currency_sign(name) or _is_real_currency(name) else None


def is_currency_sign(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def _is_real_currency(name: str) -> bool:
    from price_parser import Price

    spellings = {name, name.upper(), name.title(), name.replace("l", "ł")}  # Folding made zł "zl".
    return any(Price.fromstring(f"1 {spelling}").currency == spelling for spelling in spellings)
