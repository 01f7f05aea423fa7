"""A catalog as CSV, which imports back to the same items."""

import codecs
import csv
import io
from collections.abc import Iterable

from bot import limits
from bot.catalog.files.escapes import escape
from bot.catalog.item import Item

_COLUMNS = ("name", "cost", "category", "description", "stock", "hidden", "index")


def write_catalog(items: Iterable[Item]) -> list[bytes]:
    """One file, or as many whole files as it takes for each to be small enough to import."""
    header = codecs.BOM_UTF8 + _line(_COLUMNS)  # Excel needs the mark to read UTF-8.
    files = [bytearray(header)]
    for item in items:
        name, category, description = map(escape, (item.name, item.category, item.description))
        hidden = "yes" if item.hidden else "no"
        line = _line((name, item.cost, category, description, item.stock, hidden, item.index))
        if len(files[-1]) + len(line) > limits.FILE_BYTES:
            files.append(bytearray(header))
        files[-1] += line
    return [bytes(file) for file in files]


def _line(cells: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().encode()
