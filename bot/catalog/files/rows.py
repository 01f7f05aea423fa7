"""Making an item of one row."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from bot import limits
from bot.catalog.files.columns import Layout
from bot.catalog.files.export_format import TOTAL, unescape
from bot.catalog.files.fields import INDEXES, choose_fields
from bot.catalog.files.pricing import Pricing
from bot.catalog.files.reading import Doubts, Listed, Unreadable
from bot.catalog.files.sheets import Row
from bot.catalog.files.vocabulary import BLANK, NO, SOLD_OUT, UNLIMITED, YES
from bot.catalog.item import Item, ItemDetail
from bot.catalog.prices import WrittenPrice, read_cost
from bot.text import clip, fold

_GM_ONLY = re.compile(r"\b[gd]m[ -]only\b", re.IGNORECASE)
_PLACEHOLDERS = BLANK | {"–", "—", "N/A"}
_SHOWN = NO | BLANK | {"visible", "shown"}
_HIDDEN = YES | {"hidden", "secret"}


class RowReader:
    """Reads the rows of one table."""

    def __init__(self, layout: Layout, pricing: Pricing, category: str, doubts: Doubts) -> None:
        table = self._table = layout.table
        self._name, self._pricing, self._doubts = layout.name, pricing, doubts
        self.fields = choose_fields(table, {layout.name, *pricing.columns})
        self._labels = frozenset(detail.label for detail in self.fields.details)
        self._sets_price = frozenset(self.fields.columns.keys() & {"price"})  # Even to none.
        self._placeholders = {""} if table.export_header else _PLACEHOLDERS
        readers: dict[str, Callable[[str, str, dict[str, Any]], None]] = {
            "category": self._category,
            "description": self._description,
            "stock": partial(self._stock, "stock"),
            "restock_to": partial(self._stock, "full"),
            "hidden": self._hidden,
            "visible": self._visible,
            "index": self._index,
            "service": self._service,
        }
        columns = self.fields.columns
        self._readers = [(columns[field], it) for field, it in readers.items() if field in columns]
        # Where only the shown rows are marked, the blank ones are hidden.
        marks = map(fold, table.sample(columns["visible"])) if "visible" in columns else ()
        self._blank_is_visible = not (marked := set(marks)) or not marked <= YES
        self._shared: dict[str, Any] = {}
        if category:
            self._shared["category"] = clip(category, limits.NAME_LENGTH)
        self._all_hidden = not table.export_header and bool(_GM_ONLY.search(category))
        if self._all_hidden:
            doubts.warn(f"The items of “{table.sheet.name}” are hidden from players.")

    def name(self, row: Row) -> str:
        return unescape(row.cell(self._name))

    def read(self, row: Row) -> Listed:
        name = self.name(row)
        if TOTAL.match(row.cell(self._name)):
            raise Unreadable("a total, not an item")
        if len(name) > limits.NAME_LENGTH:
            size = f"{len(name):,} characters"
            raise Unreadable(f"the name has {size}; the limit is {limits.NAME_LENGTH}")
        if not fold(name):
            raise Unreadable("no name")
        written, cost, price = self._pricing.read(row)
        fields = dict(self._shared)
        for column, read in self._readers:
            if (cell := row.cell(column)) or not self._table.sheet.from_lines:
                read(cell, name, fields)
        if self._all_hidden:
            fields["hidden"] = True
        details = self._details(row, name) if self._labels else ()
        item = Item(name, cost, price=price, details=details, **fields)
        return Listed(item, self._sets_price.union(fields), row.number, written, self._labels)

    def _details(self, row: Row, name: str) -> tuple[ItemDetail, ...]:
        details = [
            ItemDetail(label, self._text(cell, label, name, limits.DESCRIPTION_LENGTH), gm_only)
            for column, label, gm_only in self.fields.details
            if (cell := row.cell(column)) not in self._placeholders
        ]
        if dropped := details[limits.DETAILS_PER_ITEM :]:
            self._doubts.warn(
                f"An item keeps {limits.DETAILS_PER_ITEM} details, so “{name}” and any like it "
                f"lose {clip(', '.join(detail.label for detail in dropped), 200)}.",
                "details",
            )
        return tuple(details[: limits.DETAILS_PER_ITEM])

    def _text(self, cell: str, what: str, name: str, limit: int) -> str:
        if len(text := unescape(cell)) > limit:
            self._doubts.warn(
                f"The {what} of “{name}”, and any as long, was shortened to {limit:,} characters.",
                f"long {what}",
            )
            return clip(text, limit)
        return text

    def _category(self, cell: str, name: str, fields: dict[str, Any]) -> None:
        fields["category"] = self._text(cell, "category", name, limits.NAME_LENGTH)

    def _description(self, cell: str, name: str, fields: dict[str, Any]) -> None:
        fields["description"] = self._text(cell, "description", name, limits.DESCRIPTION_LENGTH)

    def _stock(self, field: str, cell: str, name: str, fields: dict[str, Any]) -> None:
        if (word := fold(cell)) in BLANK or word in UNLIMITED:
            fields[field] = None
        elif word in SOLD_OUT:
            fields[field] = 0
        elif (
            isinstance(number := read_cost(word), WrittenPrice)
            and number.bare
            and int(number.amount) == number.amount <= limits.QUANTITY
        ):
            fields[field] = int(number.amount)
        else:
            column = "stock" if field == "stock" else "restock_to"
            self._odd(column, cell, name, f"a whole number from 0 to {limits.QUANTITY:,}")

    def _hidden(self, cell: str, name: str, fields: dict[str, Any]) -> None:
        if (word := fold(cell)) not in _SHOWN and word not in _HIDDEN:
            self._neither(cell)
        fields["hidden"] = word not in _SHOWN

    def _visible(self, cell: str, name: str, fields: dict[str, Any]) -> None:
        word = fold(cell)
        shown = self._blank_is_visible if word in BLANK else word in YES | {"visible", "shown"}
        if not shown and word not in NO | BLANK | {"hidden", "secret"}:
            self._neither(cell)
        fields["hidden"] = fields.get("hidden") or not shown

    def _index(self, cell: str, name: str, fields: dict[str, Any]) -> None:
        fields["index"] = INDEXES.get(cell)
        if cell not in INDEXES and cell not in BLANK:
            self._odd("Index", cell, name, f"from {min(INDEXES)} to {max(INDEXES)}")

    def _service(self, cell: str, name: str, fields: dict[str, Any]) -> None:
        fields["service"] = fold(cell) in YES

    def _neither(self, cell: str) -> None:
        # Showing a secret does more harm than hiding a rope.
        warning = f"“{clip(cell, 40)}” is neither yes nor no, so such items are hidden."
        self._doubts.warn(warning, "hidden")

    def _odd(self, what: str, cell: str, name: str, valid: str) -> None:
        self._doubts.warn(
            f"The {what} of “{name}” is “{clip(cell, 40)}”, which is not {valid}. "
            "It was left out, as is any like it.",
            what,
        )
