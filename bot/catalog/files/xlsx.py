"""Excel workbooks, read as a stream so that a far-away cell costs little."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from bot.catalog.files.sheets import (
    HIDDEN,
    MAX_COLUMNS,
    MAX_ROWS,
    Merge,
    RowCollector,
    Sheet,
    fill_merged,
    number_text,
)
from bot.catalog.money import MULTIPLIERS, find_unit
from bot.text import fold, tidy

_LAST_ROW = 1_048_576
# In a number format: [$€-407], "gp", \g\p or a sign on its own. Other brackets and padding go.
_LITERAL = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|"([^"]*)"|\\(.)|([$%]|[^ -~])')
_SCALED = re.compile(r"[0#],(?![0#])")  # Shows 5000 as 5, so its "k" multiplies nothing.
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]+(\d+)"')
_HIDDEN_COLUMNS = re.compile(rb'<col [^<>]*hidden="(?:1|true)"[^<>]*')
_ATTRIBUTE = re.compile(rb' (min|max)="(\d+)"')


def read_xlsx(data: bytes) -> list[Sheet]:
    collector = RowCollector()
    with warnings.catch_warnings(action="ignore"):  # About styling, which is no matter here.
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        return [_sheet(sheet, collector) for sheet in book.worksheets]


def _sheet(sheet: Any, collector: RowCollector) -> Sheet:
    rows = collector.collect(_rows(sheet))
    with sheet._get_source() as source:  # openpyxl's stream tells of no merged or hidden cells.
        xml = source.read()
    merges = (
        Merge(column_index_from_string(found[1].decode()) - 1, int(found[2]), int(found[3]))
        for found in islice(_MERGE.finditer(xml), MAX_ROWS)
    )
    columns = (dict(_ATTRIBUTE.findall(found[0])) for found in _HIDDEN_COLUMNS.finditer(xml))
    hidden_columns = frozenset(
        column
        for span in islice(columns, MAX_COLUMNS)
        for column in range(int(span[b"min"]) - 1, min(int(span[b"max"]), MAX_COLUMNS))
    )
    return Sheet(
        tidy(sheet.title),
        fill_merged(rows, merges),
        passed_over="" if sheet.sheet_state == "visible" else HIDDEN,
        hidden_columns=hidden_columns,
    )


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs write the wrong size.
    previous = None
    for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
        if number > _LAST_ROW:
            return
        # Missing rows all come as one object, which need not be looked at again.
        cells = [] if row is previous else ["" if c.value is None else _text(c) for c in row]
        while cells and not cells[-1]:
            cells.pop()
        previous = row
        yield number, cells


def _text(cell: Any) -> str:
    if type(cell.value) in (int, float):
        return f"{number_text(cell.value)} {_unit(cell.number_format)}"
    return str(cell.value)


@lru_cache(maxsize=256)
def _unit(number_format: str) -> str:
    """The money that a format shows beside its number, such as "$" or "gp"."""
    positive = number_format.partition(";")[0]
    shown = "".join(map("".join, _LITERAL.findall(positive))).strip(" ()")
    if _SCALED.search(positive):
        shown = shown.rstrip("kKmMbB ")
    times = shown[-1:] if shown[-1:].lower() in MULTIPLIERS else ""
    if shown == "%" or (shown and find_unit(fold(shown))):
        return shown
    sign = shown.removesuffix(times).strip()
    return f"{times} {sign}" if times and (not sign or find_unit(fold(sign))) else ""
