"""OpenDocument spreadsheets, read as a stream so that repeated empty cells cost nothing."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from bot.catalog.files.sheets import (
    HIDDEN,
    MAX_COLUMNS,
    Merge,
    Row,
    RowCollector,
    Sheet,
    fill_merged,
    number_text,
)
from bot.catalog.money import find_unit
from bot.text import fold, tidy

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"}
_DIGITS = re.compile(r"[-\d.,'’\s]")


def read_ods(content: IO[bytes]) -> list[Sheet]:
    sheets, collector, hidden_styles = [], RowCollector(), set()
    rows: list[Row] = []
    merges: list[Merge] = []
    number = 1
    for _, element in iterparse(content):
        if element.tag == f"{_TABLE}table-row":
            times = _repeats(element, "rows")
            if cells := _cells(element, number, merges):
                rows += collector.collect((number + offset, cells) for offset in range(times))
            number += times
            element.clear()
        elif element.tag == f"{_TABLE}table":
            hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            name, rows = tidy(element.get(f"{_TABLE}name", "")), fill_merged(rows, merges)
            why, columns = HIDDEN if hidden else "", _collapsed(element)
            sheets.append(Sheet(name, rows, passed_over=why, hidden_columns=columns))
            rows, merges, number = [], [], 1
            element.clear()
        elif element.tag == f"{_STYLE}style" and _hides(element):
            hidden_styles.add(element.get(f"{_STYLE}name", ""))
    return sheets


def _hides(style: Element) -> bool:
    return any(part.get(f"{_TABLE}display") == "false" for part in style)


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _collapsed(table: Element) -> frozenset[int]:
    hidden: list[bool] = []
    for column in table.iter(f"{_TABLE}table-column"):
        times = min(_repeats(column, "columns"), MAX_COLUMNS - len(hidden))
        hidden += [column.get(f"{_TABLE}visibility") == "collapse"] * times
    return frozenset(place for place, is_hidden in enumerate(hidden) if is_hidden)


def _cells(row: Element, number: int, merges: list[Merge]) -> list[str]:
    """The row's texts. Its merged cells are added to `merges`."""
    cells: list[str] = []
    column = 0
    for cell in row:
        end = min(column + _repeats(cell, "columns"), MAX_COLUMNS)
        if column < end and (text := _text(cell)):
            cells += [""] * (column - len(cells)) + [text] * (end - column)
            if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                merges.append(Merge(column, number, number + span - 1))
        column = end
    return cells


def _text(cell: Element) -> str:
    shown = " ".join("".join(_words(part)) for part in cell if part.tag == f"{_TEXT}p").strip()
    kind, value = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_OFFICE}value")
    if kind not in ("float", "currency") or not value:
        return cell.get(f"{_OFFICE}date-value") or cell.get(f"{_OFFICE}boolean-value") or shown
    # The stored number is exact, where the one shown may be rounded.
    number, unit = number_text(float(value)), _DIGITS.sub("", shown)
    if unit and find_unit(fold(unit)):
        return f"{number} {unit}"
    if kind == "currency":
        return f"{number} {cell.get(f'{_OFFICE}currency', '¤')}"
    return shown if unit else number


def _words(element: Element) -> Iterator[str]:
    yield " " if element.tag in _SPACES else element.text or ""
    for child in element:
        yield from _words(child)
        yield child.tail or ""
