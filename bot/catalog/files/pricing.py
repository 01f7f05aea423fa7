"""Which of a row's cells give its cost and its price."""

from contextlib import suppress

from bot.catalog.files import headers
from bot.catalog.files.columns import Layout
from bot.catalog.files.costs import CostColumn
from bot.catalog.files.export_format import TOTAL, read_price_cell, unescape
from bot.catalog.files.reading import Doubts, Unreadable
from bot.catalog.files.sheets import Row
from bot.catalog.files.sources import Source
from bot.catalog.prices import read_cost
from bot.rules.rulesets import SCALES
from bot.rules.scale import Price
from bot.text import clip, count


class CostColumns:
    """One reader for all the columns of a file that have the same label and unit."""

    def __init__(self, layouts: list[Layout], doubts: Doubts) -> None:
        self._doubts = doubts
        self._alike: dict[object, list[tuple[int, Source]]] = {}
        self._readers: dict[object, CostColumn] = {}
        for layout in layouts:
            for source in (layout.cost, *layout.other_costs):
                self._alike.setdefault(self._key(source), []).append((layout.name, source))

    @staticmethod
    def _key(source: Source) -> object:
        return source.label, source.table.unit, source.table.sheet.typed_costs

    def __getitem__(self, source: Source) -> CostColumn:
        if (key := self._key(source)) not in self._readers:
            cells = [
                [each.text(row) for row in each.table.rows if not TOTAL.match(row.cell(name))]
                for name, each in self._alike[key]
            ]
            self._readers[key] = CostColumn(source.label, source.table, cells, self._doubts)
        return self._readers[key]


class Pricing:
    """Reads the costs of one table."""

    def __init__(self, layout: Layout, readers: CostColumns, doubts: Doubts) -> None:
        self._source, self._readers = layout.cost, readers
        self._reader = readers[layout.cost]
        self._scale = SCALES[doubts.hints.scale]
        self.ways: set[str] = set()  # How the costs were read.
        usual = [it for it in layout.other_costs if not headers.is_aside(it.label)]
        usual = [it for it in usual if it.column not in layout.table.sheet.hidden_columns]
        # Beside a column of levels, a column of prices is no rival: an item has both.
        prices = (it for it in usual if self._reader.holds_ratings and headers.says_price(it.label))
        self._prices = next(prices, None)
        self.columns = layout.cost.columns | (self._prices.columns if self._prices else set())
        self._stand_ins = [self._prices] if self._prices else []

        rivals = [it for it in layout.other_costs if it is not self._prices]
        if listed := ", ".join(f"“{it.label}”" for it in rivals if not headers.is_rank(it.label)):
            doubts.warn(
                f"Costs come from “{layout.cost.label}”, but could also come from {listed}."
            )
        gaps = [row for row in layout.table.rows if rivals and not read_cost(layout.cost.text(row))]
        for rival in (it for it in usual if it is not self._prices):
            if filled := sum(read_cost(rival.text(row)) is not None for row in gaps):
                text = (
                    f"“{rival.label}” has a price for {count(filled, 'row')} "
                    f"where “{layout.cost.label}” has none."
                )
                if doubts.offer(f"fill from {rival.label}", text, f"Fill gaps from {rival.label}"):
                    self._stand_ins.append(rival)

    def read(self, row: Row) -> tuple[str, int, Price | None]:
        """The cost as written, the cost and the price."""
        source, text = self._source, self._source.text(row)
        if self._stand_ins and read_cost(text) is None:
            source = next((it for it in self._stand_ins if read_cost(it.text(row))), source)
            text = source.text(row)
        found = (self._reader if source is self._source else self._readers[source]).read(text)
        if self._prices and source is self._source:
            with suppress(Unreadable):
                priced = self._readers[self._prices].read(self._prices.text(row))
                # A price converts more exactly than a cost on another scale.
                own_scale = found.way == f"{self._scale.cost_word}s"
                found = found._replace(price=priced.price) if own_scale else priced
        self.ways.add(found.way)
        return text, found.cost, found.price


class ExportPricing(Pricing):
    """An export says which scale its costs are on, and what each price is worth."""

    def __init__(self, layout: Layout, readers: CostColumns, doubts: Doubts) -> None:
        super().__init__(layout, readers, doubts)
        header = list(layout.table.export_header)
        self._price_column = header.index("price") if "price" in header else len(header)
        self._converts = layout.table.scale != doubts.hints.scale
        self._doubts = doubts

    def read(self, row: Row) -> tuple[str, int, Price | None]:
        cell = unescape(row.cell(self._price_column))
        price = read_price_cell(cell) if cell else None
        if cell and not price:
            self._doubts.warn(
                f"A price such as “{clip(cell, 40)}” needs a unit to be kept.", "price"
            )
        if price and (self._converts or not self._source.text(row)):
            self.ways.add(f"prices in {price.currency}")
            return cell, self._scale.cost_of(price), price
        text, cost, own_price = super().read(row)
        return text, cost, own_price or price
