"""The words and signs that name money. All are folded: lower case, with no accents."""

import re
import unicodedata
from collections.abc import Set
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
# Each language's names for the coins above, in that order.
_COIN_NAMES = {
    "en": ("pp platinum", "gp gold", "ep electrum", "sp silver", "cp copper bronze brass"),
    "de": ("pm platin", "gm gold", "em elektrum", "sm silber", "km kupfer bronze"),
    "fr": ("pp platine", "po or", "pe electrum", "pa argent", "pc cuivre bronze"),
    "es": ("ppt mpt platino", "po mo oro", "pe me electro", "pp mp plata", "pc mc cobre bronce"),
    "pt": ("pl ppl platina", "po mo ouro", "pe electro", "pp mp prata", "pc mc cobre bronze"),
    "it": ("mp platino", "mo oro", "me electrum", "ma argento", "mr rame bronzo"),
}
COINS = {
    language: {
        name: Unit("gold", worth)
        for names, worth in zip(coins, GOLD_PER_COIN.values(), strict=True)
        for name in names.split()
    }
    for language, coins in _COIN_NAMES.items()
}
_DOLLARS = "$ dollar buck credit cred cr euro yen nuyen peso rupee franc usd eur gbp"
# Money wherever it stands, even alone in a header. Each is in the singular.
UNITS = {
    **COINS["en"],
    **dict.fromkeys(_DOLLARS.split(), Unit("dollars")),
    **dict.fromkeys(("¢", "cent"), Unit("dollars", Decimal("0.01"))),
    "kcr": Unit("dollars", Decimal(10**3)),
    "mcr": Unit("dollars", Decimal(10**6)),
}
# Money next to a number, but as likely something else in a header.
_SHORT = {"g": "gp", "s": "sp", "c": "cp"} | dict.fromkeys(
    ("pound", "r", "kr", "zl", "kc", "rs", "rp", "credito", "crediti", "dolares", "reais"), "$"
)
# Money whose worth differs from game to game.
_UNVALUED = re.compile(
    r"(?:\w+ )?(?:shilling|penny|pennie|pence|farthing|crown|ducat|florin|guilder|groat|mark|cap"
    r"|dukaten|\w*taler|heller|kreuzer|kronen|pfennig|ecu|sou|denier|corona|gc|ss|bp"
    r"|coin|munzen|moneda|moeda|monet[ae])s?"
)
MEASURES = re.compile(
    r"(?:ft|foot|feet|m|meter|metre|mm|cm|inch|lb|kg|oz|ton|day|hour|week|hp|xp|x)s?\b",
    re.IGNORECASE,
)
# What stands around the metal in "gold pieces", "Goldmünzen" and "pièces d'or".
_PIECES = re.compile(
    r"^(?:piece|moneda|pieza|peca|moeda|monet[ae]|pezz[io])s? (?:de |di |d[' ])"
    r"|(?<=\w) ?(?:pieces?|coins?|munzen?|stucke?)$"
)


def unit_name(text: str) -> str:
    """One spelling for each unit: "g.p." is "gp", and "silver pieces" is "silver"."""
    name = _PIECES.sub("", text.replace(".", ""))
    return name[:-1] if name.endswith("s") and name[:-1] in UNITS else name


@lru_cache(maxsize=1_024)
def find_unit(text: str) -> Unit | None:
    """The money that a word or sign stands for, in English if the languages differ."""
    name = unit_name(text)
    short = _SHORT.get(name) or (_SHORT.get(name.removesuffix("s")) if len(name) > 2 else None)
    if unit := UNITS.get(short or name):
        return unit
    if is_coin(name):
        return _agreed(name, set(COINS))
    return Unit("dollars") if is_currency_sign(name) or _is_real_currency(name) else None


def coins_among(names: Set[str], languages: Set[str]) -> dict[str, Unit | None]:
    """What one list's coins are worth, or None if in doubt: "pp" is silver in Portuguese."""
    coins = set(filter(is_coin, names))
    fitting = languages_with(coins) or set(COINS)
    likely = fitting & languages or fitting & {"en"} or fitting
    return {name: _agreed(name, likely) or _agreed(name, set(COINS)) for name in coins}


def languages_with(coins: Set[str]) -> set[str]:
    return {language for language, known in COINS.items() if coins <= known.keys()}


def _agreed(name: str, languages: Set[str]) -> Unit | None:
    units = {COINS[language][name] for language in languages if name in COINS[language]}
    return units.pop() if len(units) == 1 else None


def is_coin(name: str) -> bool:
    return any(name in coins for coins in COINS.values())


def is_unvalued(name: str) -> bool:
    return bool(_UNVALUED.fullmatch(name))


def is_currency_sign(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def _is_real_currency(name: str) -> bool:
    from price_parser import Price

    if name.isascii() and name.isalpha() and len(name) < 3:
        return False  # Nearly any two letters are some country's money, and some game's coin.
    spellings = {name, name.upper(), name.title()}
    return any(Price.fromstring(f"1 {spelling}").currency == spelling for spelling in spellings)
