"""Rows of text: the one shape that every format is turned into."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct

from bot import limits
from bot.catalog.files.headers import is_header
from bot.catalog.files.markup import without_html
from bot.errors import Refusal
from bot.text import tidy

HIDDEN = "hidden in the workbook"
MAX_COLUMNS = 100
MAX_ROWS = limits.CATALOG_ITEMS * 5 // 2  # Room for headers, notes and rows that are skipped.
_ROW_WEIGHT = 20  # What a row counts towards the unpacked size, however empty.


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(Struct, frozen=True):
    """A worksheet, a CSV file, a Markdown table or a JSON list, without its empty rows."""

    name: str
    rows: list[Row]
    category: str = ""  # For items that have none of their own.
    delimiter: str = ""  # What divides cells, in formats where a stray one shifts a row.
    passed_over: str = ""  # Why it is read only if the GM chooses it.
    hidden_columns: frozenset[int] = frozenset()
    unit: str = ""  # Of prices that name none, if the file states it apart from the table.
    left_out: tuple[str, ...] = ()  # Fields of the file that are not among the columns.
    # A game's own data has 0 where no price is set, and among coins a number alone is gold.
    from_game: bool = False
    from_lines: bool = False  # Each row was a line of text, so a blank cell sets nothing.
    typed_costs: bool = False  # Each cost stands alone, as it does in a command.


class Merge(NamedTuple):
    """A cell that reaches over several rows."""

    column: int
    first_row: int
    last_row: int


class RowCollector:
    """Tidies the rows of one file, and stops as soon as the file proves too large."""

    def __init__(self, *, literal: bool = False) -> None:
        self._tidy = tidy if literal else _shown
        self._rows = 0
        self._size = 0

    def collect(self, numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
        rows = []
        for number, raw in numbered:
            # A workbook can repeat one long text or a million empty rows in a few bytes.
            self._size += _ROW_WEIGHT + sum(map(len, raw))
            if self._size > limits.UNPACKED_BYTES:
                raise too_large_unpacked()
            if any(raw) and any(cells := [cell and self._tidy(cell) for cell in raw[:MAX_COLUMNS]]):
                rows.append(Row(number, cells))
                self._rows += 1
                check_row_count(self._rows)
        return rows


def _shown(cell: str) -> str:
    return tidy(without_html(cell) if "<" in cell or "&" in cell else cell)


def fill_merged(rows: list[Row], merges: Iterable[Merge]) -> list[Row]:
    """Give a merged cell's text to each row that it covers, unless it is part of a header."""
    last_rows = {(merge.first_row, merge.column): merge.last_row for merge in merges}
    first_rows = {first for first, _ in last_rows}
    reaching: dict[int, tuple[int, str]] = {}  # The last row and the text, by column.
    filled = []
    for row in rows:
        reaching = {column: it for column, it in reaching.items() if it[0] >= row.number}
        cells = [*row.cells, *[""] * (max(reaching, default=0) + 1 - len(row.cells))]
        for column, (_, text) in reaching.items():
            cells[column] = cells[column] or text
        if row.number in first_rows and not is_header(cells):
            for column, text in enumerate(cells):
                if last := last_rows.get((row.number, column)):
                    reaching[column] = last, text
        filled.append(Row(row.number, cells))
    return filled


def check_row_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise too_many(f"more than {MAX_ROWS:,} rows")


def too_large_unpacked() -> Refusal:
    return Refusal(
        f"Unpacked, that file is over the limit of {limits.UNPACKED_BYTES // limits.MIB} MiB. "
        "Copy the list into a new file, or save it as CSV."
    )


def too_many(found: str) -> Refusal:
    return Refusal(
        f"That file has {found}, and the limit is {limits.CATALOG_ITEMS:,} items a catalog. "
        "Shorten the list and try again."
    )


def number_text(number: float) -> str:
    """A stored number, written so that its decimals cannot be taken for thousands."""
    text = f"{number:.15g}"  # As spreadsheets do, this drops the noise of 100.00000000000001.
    return text + "0" if Decimal(text).as_tuple().exponent == -3 and abs(number) > 1 else text
