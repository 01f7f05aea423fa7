"""CSV and TSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from bot import limits
from bot.catalog.files.export_format import is_export
from bot.catalog.files.headers import is_header
from bot.catalog.files.sheets import MAX_COLUMNS, RowCollector, Sheet
from bot.text import tidy

_DELIMITERS = "\t;|,"  # The first wins a tie: commas also turn up in names and prices.
_SAMPLE_CHARACTERS = 65_536
_SAMPLE_ROWS = 100


def read_delimited(name: str, text: str) -> list[Sheet]:
    csv.field_size_limit(limits.FILE_BYTES)  # One overlong cell should cost only its row.
    sample = text.lstrip("\r\n")[:_SAMPLE_CHARACTERS]
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(sample, delimiter))
    literal = is_export(next(_records(sample, delimiter), []))  # Its text is no HTML.
    rows = RowCollector(literal=literal).collect(enumerate(_records(text, delimiter), 1))
    return [Sheet(name, rows, delimiter=delimiter)]


def has_header(text: str) -> bool:
    return any(_fit(text[:_SAMPLE_CHARACTERS], delimiter)[1] for delimiter in _DELIMITERS)


def _fit(sample: str, delimiter: str) -> tuple[bool, bool, int]:
    """Whether this delimiter reveals an export or a header, then how many rows it splits alike."""
    rows = list(islice(filter(any, _records(sample, delimiter)), _SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    headed = any(is_header([tidy(cell) for cell in row[:MAX_COLUMNS]]) for row in rows)
    return any(map(is_export, rows[:1])), headed, max(widths.values(), default=0)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """The rows, where a stray quotation mark spoils only its own line."""
    pending: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            pending.append(line)
            yield line

    def parse(source: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)

    reader = parse(lines(), strict=True)
    while True:
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            for line in pending:
                yield from parse([line], strict=False)
        pending.clear()
