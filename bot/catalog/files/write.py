"""A catalog as CSV, which imports back to the same items."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator

from bot import limits
from bot.catalog.files.export_format import (
    COLUMNS,
    LATER_COLUMNS,
    detail_header,
    escape,
    price_cell,
)
from bot.catalog.files.sheets import MAX_COLUMNS
from bot.catalog.item import Item

_Label = tuple[str, bool]  # A detail's label, and whether it is the GM's.
_MOST_LABELS = MAX_COLUMNS - len(COLUMNS) - len(LATER_COLUMNS)


def write_catalog(items: Iterable[Item], scale: str = "levels") -> list[bytes]:
    """One file, or as many whole files as it takes for each to be small enough to import."""
    files = []
    for labels, batch in _batches(items):
        headers = (*COLUMNS, *LATER_COLUMNS, *(detail_header(*label) for label in labels))
        header = codecs.BOM_UTF8 + _line(headers)  # Excel needs the mark to read UTF-8.
        files.append(bytearray(header))
        for item in batch:
            line = _line((*_fields(item, scale), *_details(item, labels)))
            if len(files[-1]) + len(line) > limits.FILE_BYTES:
                files.append(bytearray(header))
            files[-1] += line
    return [bytes(file) for file in files]


def _batches(items: Iterable[Item]) -> Iterator[tuple[list[_Label], list[Item]]]:
    """Runs of items whose details fit in the columns of one file."""
    labels: list[_Label] = []
    batch: list[Item] = []
    for item in items:
        if len(wider := _with_details(labels, item)) > _MOST_LABELS:
            yield labels, batch
            wider, batch = _with_details([], item), []
        labels = wider
        batch.append(item)
    yield labels, batch


def _with_details(labels: list[_Label], item: Item) -> list[_Label]:
    """Columns that also hold this item's details, in their order."""
    place = 0
    for detail in item.details:
        if (label := (detail.label, detail.gm_only)) not in labels[place:]:
            labels = [*labels[:place], label, *labels[place:]]
        place = labels.index(label, place) + 1
    return labels


def _fields(item: Item, scale: str) -> tuple[object, ...]:
    name, category, description = map(escape, (item.name, item.category, item.description))
    hidden, service = ("yes" if flag else "no" for flag in (item.hidden, item.service))
    price = price_cell(item.price) if item.price else ""
    if not re.match(r"[$\d]", price):  # A spreadsheet may take "$5" for the money that it is.
        price = escape(price)
    full = None if item.full == item.stock else item.full  # So that a new stock sets both.
    first = name, item.cost, category, description, item.stock, hidden, item.index
    return *first, price, service, scale, full


def _details(item: Item, labels: list[_Label]) -> list[str]:
    cells, place = [""] * len(labels), 0
    for detail in item.details:
        place = labels.index((detail.label, detail.gm_only), place) + 1
        cells[place - 1] = escape(detail.text)
    return cells


def _line(cells: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().encode()
