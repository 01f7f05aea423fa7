"""OpenDocument spreadsheets, read as a stream so that repeated empty cells cost nothing."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from bot.catalog.files.sheets import MAX_COLUMNS, Row, RowCollector, Sheet, number_text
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
    number = 1
    for _, element in iterparse(content):
        if element.tag == f"{_TABLE}table-row":
            times = _repeats(element, "rows")
            if cells := _cells(element):
                rows += collector.collect((number + offset, cells) for offset in range(times))
            number += times
            element.clear()
        elif element.tag == f"{_TABLE}table":
            hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            sheets.append(Sheet(tidy(element.get(f"{_TABLE}name", "")), rows, hidden=hidden))
            rows, number = [], 1
            element.clear()
        elif element.tag == f"{_STYLE}style" and _hides(element):
            hidden_styles.add(element.get(f"{_STYLE}name", ""))
    return sheets


def _hides(style: Element) -> bool:
    return any(part.get(f"{_TABLE}display") == "false" for part in style)


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        end = min(column + _repeats(cell, "columns"), MAX_COLUMNS)
        if column < end and (text := _text(cell)):
            cells += [""] * (column - len(cells)) + [text] * (end - column)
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
