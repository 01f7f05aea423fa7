"""Reading a column of costs, where a number's meaning depends on the cells around it."""

import re
from collections import Counter

from bot.catalog.files.columns import Layout
from bot.catalog.files.headers import says_price, unit_of
from bot.catalog.files.reading import Hints
from bot.catalog.prices import LEVELS, WrittenPrice, read_cost
from bot.rules.scale import Currency, Price
from bot.text import clip

_DECIMALS = re.compile(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])")


class Unreadable(Exception):
    """A row that cannot be imported. The message is the cause, as raw text."""


class CostColumn:
    """The cost cells under one label, in all of a file's tables, which are read alike."""

    def __init__(self, label: str, layouts: list[Layout], hints: Hints) -> None:
        self._label = label
        self._unit = unit_of(label)
        self._campaign_currency = hints.currency
        by_table = [
            [layout.price(row) for row in layout.table.rows if not layout.is_total(row)]
            for layout in layouts
        ]
        cells = [cell for table in by_table for cell in table]
        prices = [cost for cost in map(read_cost, cells) if isinstance(cost, WrittenPrice)]
        bare = [price for price in prices if price.bare]
        self._decimal_marks = {
            mark for cell in set(cells) if read_cost(cell) for mark in _DECIMALS.findall(cell)
        }
        # Semicolons divide the cells where commas mark decimals.
        self._suspect_marks = {".", ","} if layouts[0].table.sheet.delimiter == ";" else {"."}
        self._currencies = {price.currency for price in prices if price.currency}
        self.warnings: dict[str, str] = {}  # By kind, so that each is given once.

        fits = all(price.could_be_level for price in bare) and not says_price(label)
        guess = fits and len(bare) * 2 > len(prices)
        self._levels = hints.values == "levels" if hints.values else guess
        if hints.values or says_price(label) or not bare:
            return
        if fits and len(bare) < len(prices):
            reading = "levels" if guess else "prices"
            self._warn("mixed", f"mixes prices with bare numbers, which were read as {reading}.")
        elif not fits and any(map(_mostly_levels, by_table)):
            odd = next(price.amount for price in bare if not price.could_be_level)
            self._warn("odd", f"looks like levels, but {odd:f} is none, so it was read as prices.")

    def read(self, cell: str) -> tuple[int, str]:
        """The cell's level, and how it was read."""
        cost = read_cost(cell)
        if cost is None:
            blank = not cell.strip("-–— ")
            raise Unreadable("no cost" if blank else f"“{clip(cell, 40)}” is no level or price")
        if isinstance(cost, int):
            return cost, "levels"
        if cost.bare and self._levels:
            if not cost.could_be_level:
                raise Unreadable(f"“{cell}” is not a level from 0 to 6")
            return int(cost.amount), "levels"
        if cost.doubtful_mark in self._decimal_marks:
            raise Unreadable(f"“{cell}” could have thousands or decimals")
        if cost.doubtful_mark in self._suspect_marks and not self._decimal_marks:
            self._warn("marks", f"has prices like “{cell}”, read as thousands and not decimals.")

        amount, currency = cost.amount, cost.currency
        if currency is None and isinstance(unit := read_cost(f"1 {self._unit}"), WrittenPrice):
            # A price that has its own "k" is not multiplied by the header's as well.
            amount *= unit.amount if cost.bare or unit.amount < 1000 else 1
            currency = unit.currency
        currency = currency or self._assumed_currency(cell)
        if cost.unknown_unit:
            self._warn("unit", f"has an unknown unit in “{cell}”, which was read as {currency}.")
        if cost.open_ended and amount in LEVELS.ceilings[currency]:
            self._warn("open", f"has “{cell}”, read as that price; any more is a level higher.")
        return LEVELS.cost_of(Price(float(amount), currency)), f"prices in {currency}"

    def _assumed_currency(self, cell: str) -> Currency:
        currency = self._campaign_currency
        if len(self._currencies) == 1:
            (currency,) = self._currencies
        # Among coins, a missing unit could be any coin.
        if self._currencies - {"dollars"}:
            self._warn("bare", f"has prices with no unit, like “{cell}”, read as {currency}.")
        return currency

    def _warn(self, kind: str, predicate: str) -> None:
        self.warnings.setdefault(kind, f"“{self._label}” {predicate}")


def _mostly_levels(cells: list[str]) -> bool:
    costs = (cost for cost in map(read_cost, cells) if isinstance(cost, WrittenPrice))
    fits = Counter(cost.could_be_level for cost in costs)
    return fits[True] > fits[False]
