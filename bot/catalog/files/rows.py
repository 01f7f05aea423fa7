"""Making an item of one row."""

from typing import Any

from bot import limits
from bot.catalog.files.columns import Layout
from bot.catalog.files.costs import CostColumn, Unreadable
from bot.catalog.files.escapes import unescape
from bot.catalog.files.reading import Listed
from bot.catalog.files.sheets import Row
from bot.catalog.files.shifts import ShiftCheck
from bot.catalog.item import Item
from bot.catalog.prices import WrittenPrice, read_cost
from bot.text import clip, fold

_LENGTHS = {
    "name": limits.NAME_LENGTH,
    "category": limits.NAME_LENGTH,
    "description": limits.DESCRIPTION_LENGTH,
}
_BLANK = {"", "-", "--", "n/a", "null"}
_UNLIMITED = _BLANK | {"unlimited", "infinite", "inf", "∞", "any", "yes", "true", "-1"}
_SOLD_OUT = {"none", "no", "false", "sold out", "out of stock"}
_SHOWN = _BLANK | {"no", "n", "false", "0", "visible", "shown"}
_HIDDEN = {"yes", "y", "true", "1", "x", "✓", "✔", "hidden", "secret"}


class RowReader:
    """Reads the rows of one table."""

    def __init__(self, layout: Layout, costs: CostColumn, category: str) -> None:
        self._layout = layout
        self._columns = layout.columns
        self._costs = costs
        self._shifts = ShiftCheck(layout)
        self._heading = {"category": clip(category, limits.NAME_LENGTH)} if category else {}
        self.ways: set[str] = set()  # How the costs were read.
        self.warnings: dict[str, str] = {}  # By field, so that each is given once.

    def name(self, row: Row) -> str:
        return unescape(row.cell(self._columns["name"]))

    def read(self, row: Row) -> Listed:
        self._shifts.check(row)
        if self._layout.is_total(row):
            raise Unreadable("a total, not an item")
        cells = {field: row.cell(column) for field, column in self._columns.items()}
        fields: dict[str, Any] = dict(self._heading)
        for field, limit in _LENGTHS.items():
            if field in cells:
                fields[field] = text = unescape(cells[field])
                if len(text) > limit:
                    size = f"{len(text):,} characters"
                    raise Unreadable(f"the {field} has {size}; the limit is {limit:,}")
        if not fold(fields["name"]):
            raise Unreadable("no name")
        price = self._layout.price(row)
        cost, way = self._costs.read(price)
        self.ways.add(way)
        if doubt := self._shifts.doubt(row):
            self.warnings.setdefault("cost", doubt)
        if "stock" in cells:
            fields |= self._stock(fold(cells["stock"]))
        if "hidden" in cells:
            fields["hidden"] = self._hidden(fold(cells["hidden"]))
        if "index" in cells:
            fields["index"] = int(cells["index"]) if cells["index"] else None
        given = frozenset(fields) - {"name"}
        return Listed(Item(cost=cost, **fields), given, row.number, price)

    def _stock(self, cell: str) -> dict[str, int | None]:
        if cell in _UNLIMITED:
            return {"stock": None}
        if cell in _SOLD_OUT:
            return {"stock": 0}
        number = read_cost(cell)
        if isinstance(number, WrittenPrice) and number.bare:
            stock = int(number.amount)
            if stock == number.amount <= limits.QUANTITY:
                return {"stock": stock}
        self.warnings.setdefault(
            "stock",
            f"Stock such as “{clip(cell, 40)}” is not a whole number from 0 to "
            f"{limits.QUANTITY:,}, so it was left out.",
        )
        return {}

    def _hidden(self, cell: str) -> bool:
        if cell not in _SHOWN and cell not in _HIDDEN:
            # Showing a secret does more harm than hiding a rope.
            warning = f"“{clip(cell, 40)}” is neither yes nor no, so such items are hidden."
            self.warnings.setdefault("hidden", warning)
        return cell not in _SHOWN
