"""Finding the tables in a sheet: below a title, one above another, or side by side."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from statistics import median_low

from msgspec import Struct

from bot import limits
from bot.catalog.files.export_format import is_export
from bot.catalog.files.headers import (
    UNLABELLED,
    field_of,
    is_header,
    meaning,
    stated_unit,
    unit_of,
    words_of,
)
from bot.catalog.files.reading import Hints
from bot.catalog.files.sheets import Row, Sheet
from bot.catalog.prices import is_money, read_cost
from bot.rules.rulesets import SCALES
from bot.text import clip

_SAMPLE_ROWS = 200


class Table(Struct, frozen=True):
    sheet: Sheet
    rows: list[Row]
    labels: dict[int, str]  # By the column's place in the sheet; no two are alike.
    width: int  # Of the header's row, which tables side by side share.
    headed: bool  # Whether it has a header that names a cost column.
    unit: str = ""  # Of prices that name none, if a title states it.
    export_header: Sequence[str] = ()  # As written, if this is one of our exports.
    scale: str = ""  # And the scale of its costs.

    def named(self, field: str) -> list[int]:
        """The columns whose label names a field, the likeliest first."""
        known = ((meaning(label), column) for column, label in self.labels.items())
        return [column for _, column in sorted((it, c) for it, c in known if it and it[0] == field)]

    def sample(self, column: int) -> list[str]:
        """Some cells that are not empty."""
        cells = (cell for row in self.rows if (cell := row.cell(column)))
        return list(islice(cells, _SAMPLE_ROWS))


def find_tables(sheet: Sheet, hints: Hints) -> Iterator[Table]:
    rows = sheet.rows
    if rows and is_export(first := rows[0].cells):
        labels = _labels(first, range(len(first)))
        stated = (row.cell(first.index("scale")) for row in rows[1:] if "scale" in first)
        scale = next((name for name in stated if name in SCALES), "levels")
        yield Table(sheet, rows[1:], labels, len(first), True, "", first, scale)
        return
    starts = [0] if sheet.from_lines else list(_header_places(rows))
    above = rows[: starts[0]] if starts else rows
    titles = (cell for row in above[:5] for cell in row.cells)
    unit = next(filter(None, map(stated_unit, titles)), sheet.unit)
    wide = [row for row in above if sum(map(bool, row.cells)) > 1]
    # Above a header there is usually just a title, but there may be a list without one.
    if wide and (not starts or sum(map(_has_price, wide)) > 1):
        yield from _tables_without_known_header(sheet, above, unit)
    for start, end in pairwise([*starts, len(rows)]):
        body = rows[start + 1 : end]
        header = _with_units(rows[start].cells, body[:1])
        blocks = _side_by_side(header, max(len(row.cells) for row in rows[start:end]))
        tables = [Table(sheet, body, _labels(header, b), len(header), True, unit) for b in blocks]
        whole = _labels(header, range(blocks[-1].stop))
        chosen = {hints.name_column, hints.cost_column}
        together = any(chosen <= set(table.labels.values()) for table in tables)
        if not together and chosen <= set(whole.values()):
            tables = [Table(sheet, body, whole, len(header), True, unit)]
        yield from tables


def _header_places(rows: list[Row]) -> Iterator[int]:
    costs: dict[int, str] = {}  # The cost columns of the latest header.
    for place, row in enumerate(rows):
        if costs:
            # Items can be called anything, so a later header must also be free of prices.
            if _has_price(row, list(costs)):
                continue
            repeated = any(row.cell(column) == label for column, label in costs.items())
            starts_as_one = field_of(next(filter(None, row.cells))) is not None
            found = repeated or (starts_as_one and is_header(row.cells) and not _has_price(row))
        else:
            found = is_header(row.cells) or _names_only_the_cost(row, rows[place + 1 : place + 4])
        if found:
            costs = {c: cell for c, cell in enumerate(row.cells) if field_of(cell) == "cost"}
            yield place


def _names_only_the_cost(row: Row, below: list[Row]) -> bool:
    costs = [column for column, cell in enumerate(row.cells) if field_of(cell) == "cost"]
    if not costs or _has_price(row) or (costs == [0] and sum(map(bool, row.cells)) == 1):
        return False  # No header, or a title such as "Price list".
    return any(_has_price(r, costs) for r in below) and not any(is_header(r.cells) for r in below)


def _has_price(row: Row, columns: Sequence[int] | None = None) -> bool:
    cells = row.cells if columns is None else map(row.cell, columns)
    return any(read_cost(cell) is not None for cell in cells)


def _with_units(header: Sequence[str], below: list[Row]) -> list[str]:
    """Add to each cost label the unit given in the row below it."""
    names = [column for column, label in enumerate(header) if field_of(label) == "name"]
    nameless = [row for row in below if not any(map(row.cell, names)) and not _has_price(row)]
    labels = list(header)
    for column, label in enumerate(header):
        if field_of(label) == "cost" and not unit_of(label):
            under = [row.cell(column) for row in nameless]
            notes = [cell for cell in under if len(words_of(cell[:100])) <= 2]
            if unit := next(filter(None, (unit_of(note[:100]) for note in notes)), ""):
                labels[column] = f"{label} ({unit})"
    return labels


def _side_by_side(header: Sequence[str], width: int) -> list[range]:
    """The columns of each table under one header row."""
    fields = [field_of(label) for label in header]
    costs = [column for column, field in enumerate(fields) if field == "cost"]
    starts = [0]
    for left, right in pairwise(costs):
        names = [column for column in range(left, right) if fields[column] == "name"]
        alike = words_of(header[left]) == words_of(header[right]) and right - left > 1
        if names and "name" not in fields[starts[-1] : left] and "name" in fields[right:]:
            starts.append(right)  # Costs come before names.
        elif names and (alike or "name" in fields[starts[-1] : left]):
            starts.append(names[0])
        elif alike:
            labelled = (column for column in range(left + 1, right) if header[column])
            starts.append(next(labelled, right - 1))
    return [range(start, end) for start, end in pairwise([*starts, width])]


def _tables_without_known_header(sheet: Sheet, rows: list[Row], unit: str) -> list[Table]:
    filled = [sum(map(bool, row.cells)) for row in rows]
    usual = median_low(count for count in filled if count > 1)
    start = next(place for place, count in enumerate(filled) if count >= max(2, usual - 1))
    header, body, width = rows[start].cells, rows[start + 1 :], len(rows[start].cells)
    sample = body[0] if body else rows[start]
    if _has_price(rows[start]):
        header, body, sample = (), rows, rows[start]
        width = max(width, median_low(len(row.cells) for row in rows[start:]))
    edges = [0, *_pair_starts(sample)[1:], max(len(row.cells) for row in rows)]
    return [
        Table(sheet, body, _labels(header, range(*block)), width, False, unit)
        for block in pairwise(edges)
    ]


def _pair_starts(row: Row) -> list[int]:
    """Where each name stands, if the row is nothing but name, price, name, price."""
    filled = [column for column, cell in enumerate(row.cells) if cell]
    priced = [_has_price(row, [column]) for column in filled]
    alike = len({is_money(row.cell(column)) for column in filled[1::2]}) == 1
    return filled[::2] if alike and priced == [False, True] * (len(filled) // 2) else []


def _labels(header: Sequence[str], columns: range) -> dict[int, str]:
    labels: dict[str, int] = {}
    for column in columns:
        label = clip(header[column], limits.NAME_LENGTH - 20) if column < len(header) else ""
        if label in labels:
            label = f"{label} #{column + 1}"
        labels[label or UNLABELLED + _letters(column)] = column
    return {column: label for label, column in labels.items()}


def _letters(column: int) -> str:
    first, last = divmod(column, 26)
    return (_letters(first - 1) if first else "") + chr(ord("A") + last)
