"""Spotting rows whose cells were shifted by a delimiter that should have been quoted."""

import re
from statistics import median_low

from bot.catalog.files.columns import Layout
from bot.catalog.files.costs import Unreadable
from bot.catalog.files.headers import field_of
from bot.catalog.files.sheets import Row
from bot.catalog.prices import WrittenPrice, read_cost
from bot.text import clip

_HEAD = re.compile(r"(?<![\d.,])[1-9]\d{0,2}$")  # The "1" of "1,500 gp".
_TAIL = re.compile(r"\d{3}(?!\d)")  # And its "500 gp".


class ShiftCheck:
    def __init__(self, layout: Layout) -> None:
        table = layout.table
        self._delimiter = table.sheet.delimiter
        self._width = table.width
        # Some programs end every row but the header with a delimiter.
        widths = [len(row.cells) for row in table.rows]
        self._longest = max(table.width, median_low([table.width, *widths]))
        self._cost = layout.columns["cost"]
        self._next_field = field_of(table.labels.get(self._cost + 1, ""))
        following = [cell for row in table.rows if (cell := row.cell(self._cost + 1))]
        self._numbers_follow = self._next_field not in ("category", "description") and (
            2 * sum(cell[0].isdigit() for cell in following) > len(following)
        )

    def check(self, row: Row) -> None:
        if not self._delimiter:
            return
        if len(row.cells) > self._longest or any(row.cells[self._width :]):
            mark = "tab" if self._delimiter == "\t" else f"“{self._delimiter}”"
            raise Unreadable(f"more cells than columns; a name or price may hold a stray {mark}")
        if self._could_be_split(row) and self._is_likely_tail(row.cell(self._cost + 1)):
            raise Unreadable(self._advice(row))

    def doubt(self, row: Row) -> str:
        """For a row that passed: a warning if the number after its cost may still belong to it."""
        if self._next_field != "cost" and self._could_be_split(row):
            return f"In row {row.number}, and any like it, {self._advice(row)}."
        return ""

    def _advice(self, row: Row) -> str:
        joined = clip(f"{row.cell(self._cost)},{row.cell(self._cost + 1)}", 60)
        return f"the price may be “{joined}”; if so, put it in quotation marks"

    def _could_be_split(self, row: Row) -> bool:
        head, tail = row.cell(self._cost), row.cell(self._cost + 1)
        looks_split = self._delimiter == "," and _HEAD.search(head) and _TAIL.match(tail)
        return bool(looks_split) and read_cost(tail) is not None

    def _is_likely_tail(self, cell: str) -> bool:
        if cell.startswith("0"):
            return True
        if self._next_field == "cost":
            return False
        return _names_money(cell) or not self._numbers_follow


def _names_money(cell: str) -> bool:
    return isinstance(price := read_cost(cell), WrittenPrice) and price.currency is not None
