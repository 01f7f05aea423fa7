"""Reading a column of costs, where a number's meaning depends on the cells around it."""

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.files import headers
from bot.catalog.files.reading import Choice, Doubts, Unreadable
from bot.catalog.files.tables import Table
from bot.catalog.money import COINS, Unit, coins_among, find_unit
from bot.catalog.prices import (
    LEVELS,
    OwnUnits,
    Rating,
    WrittenPrice,
    read_cost,
    read_typed_cost,
    with_text,
)
from bot.errors import Refusal
from bot.rules.rulesets import SCALES
from bot.rules.scale import Currency, Price, Scale
from bot.text import clip, count

_DECIMALS = re.compile(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])")
_MOST_UNITS_ASKED = 10
_WORTHS = {
    **{f"1 {coin}": COINS["en"][coin] for coin in ("gp", "sp", "cp", "ep", "pp")},
    "1/20 gp": Unit("gold", Decimal(1) / 20),
    "1/240 gp": Unit("gold", Decimal(1) / 240),
    "$1": Unit("dollars"),
    "1 cent": Unit("dollars", Decimal("0.01")),
}
_SKIP = Choice("skip", "Leave those rows out")


class Cost(NamedTuple):
    cost: int
    price: Price | None
    way: str  # How it was read: "levels", "prices in gold".


class CostColumn:
    """The cost cells under one label, in all of a file's tables, which are read alike."""

    def __init__(self, label: str, table: Table, cells: list[list[str]], doubts: Doubts) -> None:
        """`cells` has a list for each of the tables, and `table` is the first of them."""
        self._label, self._sheet, self._doubts = label, table.sheet, doubts
        self._scale = SCALES[doubts.hints.scale]
        self._known: dict[str, Cost] = {}
        self._cells = Counter(cell for in_table in cells for cell in in_table)
        stated = "" if headers.scale_of(label) or headers.is_rank(label) else table.unit
        self._unit = headers.unit_of(label) or stated
        self._prices = self._written(frozenset())
        self._decimal_marks = {mark for cell in self._prices for mark in _DECIMALS.findall(cell)}
        self._bare_scale = self._scale_of_bare_numbers(table, cells)
        self._own_units = self._settle_units()
        if self._own_units:
            self._prices = self._written(self._own_units)
        self._currencies = {price.currency for price in self._prices.values() if price.currency}
        self._unit = self._unit or self._ask_for_missing_unit()

    @property
    def holds_ratings(self) -> bool:
        return self._bare_scale is not None or not self._prices

    def read(self, cell: str) -> Cost:
        if cell not in self._known:
            self._known[cell] = self._read(cell)
        return self._known[cell]

    def _written(self, own: OwnUnits) -> dict[str, WrittenPrice]:
        # "Mil" is a million in English, and a thousand in Spanish and Portuguese.
        mil = "k" if headers.languages_of(self._label) & {"es", "pt"} else "mil"
        costs = ((it, read_cost(it.replace(" mil ", f" {mil} "), own)) for it in self._cells)
        return {cell: cost for cell, cost in costs if isinstance(cost, WrittenPrice)}

    def _scale_of_bare_numbers(self, table: Table, by_table: list[list[str]]) -> Scale | None:
        if values := self._doubts.hints.values:
            return SCALES.get(values)
        named = table.scale or headers.scale_of(self._label)
        named = named or ("levels" if headers.is_rank(self._label) else "")
        scale = SCALES[named] if named else self._scale
        if named and scale is not LEVELS:
            return scale
        bare = {cell for cell, price in self._prices.items() if price.bare}
        if headers.says_price(self._label) or self._unit or self._sheet.typed_costs or not bare:
            return None
        fitting = {cell for cell in bare if self._prices[cell].fits(scale)}
        word = f"{scale.cost_word}s"
        if odd := [cell for cell in self._prices if cell in bare and cell not in fitting]:
            for cells in by_table:
                prices = [cell in fitting for cell in cells if cell in self._prices]
                if 2 * sum(prices) > len(prices):
                    self._warn("odd", f"looks like {word}, but {odd[0]} is none, so holds prices.")
            return None
        # Each cell counts as often as it stands in the column.
        outnumber = 2 * sum(map(self._cells.__getitem__, bare)) > sum(
            map(self._cells.__getitem__, self._prices)
        )
        if len(bare) < len(self._prices):
            read_as = word if outnumber else "prices"
            self._warn("mixed", f"mixes prices with bare numbers, which were read as {read_as}.")
        return scale if outnumber else None

    def _settle_units(self) -> OwnUnits:
        """What the column's units are worth, where that is not what they usually are."""
        prices = dict(self._prices)
        header = read_cost(f"1 {self._unit}")
        if isinstance(header, WrittenPrice) and not all(it.units for it in prices.values()):
            prices[self._label] = header
        samples: dict[str, list[str]] = {}
        for cell, price in prices.items():
            for name in price.units:
                samples.setdefault(name, []).append(cell)
        units = {name: None for price in prices.values() for name in price.unknown_units}
        own = units | coins_among(samples.keys(), headers.languages_of(self._label))
        unknown = sorted((it for it in own if not own[it]), key=lambda it: (-len(samples[it]), it))
        for name in unknown[:_MOST_UNITS_ASKED]:
            text = f"What is one “{name}” worth? It stands in {_quoted(samples[name])}."
            choices = (Choice(worth, f"1 {name} = {worth}") for worth in _WORTHS)
            own[name] = _WORTHS.get(self._doubts.ask(f"unit {name}", text, *choices, _SKIP) or "")
        return frozenset(it for it in own.items() if it[0] in unknown or it[1] != find_unit(it[0]))

    def _ask_for_missing_unit(self) -> str:
        """Among coins, a number alone could be any of them."""
        prices = self._prices.values()
        coins = sorted({unit for it in prices if it.currency == "gold" for unit in it.units})
        bare = [cell for cell, price in self._prices.items() if price.bare and price.amount]
        if not bare or self._bare_scale or self._sheet.typed_costs:
            return ""
        in_gold = [coin for coin in coins if find_unit(coin) == COINS["en"]["gp"]]
        if coins == in_gold or self._sheet.from_game:
            return "gp" if self._currencies == {"gold"} else ""
        text = f"“{self._label}” has prices with no unit, such as {_quoted(bare)}. What are they?"
        choices = (Choice(coin, f"They are in {coin}") for coin in coins + ["gp"] * (not in_gold))
        return self._doubts.ask(f"no unit in {self._label}", text, *choices) or ""

    def _read(self, cell: str) -> Cost:
        written = self._prices.get(cell) or read_cost(cell)
        if written is None:
            blank = not cell.strip("-–— ")
            cause = f"“{clip(cell, 40)}” is no {self._scale.cost_word} or price"
            raise Unreadable("no cost" if blank else cause)
        if isinstance(written, Rating):
            return self._rated(written)
        if written.bare and (scale := self._bare_scale):
            if not written.fits(scale):
                raise Unreadable(f"“{cell}” is not a {scale.cost_word} from 0 to {scale.costs[-1]}")
            return self._rated(Rating(scale, int(written.amount)))
        if written.bare and self._sheet.typed_costs and not self._doubts.hints.values:
            return self._typed(cell)
        if not written.amount and self._sheet.from_game and not self._zero_is_free():
            raise Unreadable("no price but 0")
        self._check_marks(cell, written.doubtful_mark)
        price = self._price(cell, written)
        if written.open_ended and price.amount in self._scale.ceilings[price.currency]:
            self._warn("open", f"has “{cell}”, read as that price; any more would cost more.")
        return Cost(self._scale.cost_of(price), price, f"prices in {price.currency}")

    def _rated(self, rating: Rating) -> Cost:
        # A level spans too wide a range to stand for one price.
        price = None if rating.scale is LEVELS else with_text(rating.scale.price_of(rating.cost))
        named = headers.scale_of(self._label) or rating.scale is not self._scale
        return Cost(rating.on(self._scale), price if named else None, f"{rating.scale.cost_word}s")

    def _typed(self, cell: str) -> Cost:
        try:
            cost, price = read_typed_cost(cell, self._doubts.hints.currency, self._scale)
        except Refusal as refusal:
            raise Unreadable(str(refusal).replace("`", "")) from None
        way = f"prices in {price.currency}" if price else f"{self._scale.cost_word}s"
        return Cost(cost, price, way)

    def _zero_is_free(self) -> bool:
        zeros = sum(self._cells[cell] for cell, price in self._prices.items() if not price.amount)
        text = f"This kind of file writes 0 where no price is set, as in {count(zeros, 'row')}."
        return self._doubts.offer("zero is free", text, "Take 0 as free")

    def _check_marks(self, cell: str, mark: str) -> None:
        if mark in self._decimal_marks:
            raise Unreadable(f"“{cell}” could have thousands or decimals")
        # Semicolons divide the cells where commas mark decimals.
        if (mark == "." or (mark and self._sheet.delimiter == ";")) and not self._decimal_marks:
            self._warn("marks", f"has prices like “{cell}”, read as thousands and not decimals.")

    def _price(self, cell: str, written: WrittenPrice) -> Price:
        if not written.units and self._unit:
            unit = read_cost(f"1 {self._unit}", self._own_units)
            if isinstance(unit, WrittenPrice):
                # A price that has its own "k" is not multiplied by the header's as well.
                times = unit.amount if written.bare or unit.amount < 1000 else 1
                written = replace(unit, amount=written.amount * times)
                # "900 gp" reads better than "90000 cp".
                plain = self._unit in ("gp", "gold", "cp") and written.amount >= 1
                cell = f"{cell} {self._unit}" if unit.currency == "gold" and not plain else ""
        if written.unknown_units:
            raise Unreadable(f"the worth of “{written.unknown_units[0]}” is not known")
        currency: Currency = self._doubts.hints.currency
        if len(self._currencies) == 1:
            (currency,) = self._currencies
        return written.as_price(currency, cell if len(cell) <= 100 else "")

    def _warn(self, kind: str, predicate: str) -> None:
        self._doubts.warn(f"“{self._label}” {predicate}", f"{kind} {self._label}")


def _quoted(cells: list[str]) -> str:
    return ", ".join(f"“{clip(cell, 30)}”" for cell in cells[:3])
