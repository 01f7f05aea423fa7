"""From an uploaded file to items, with an account of everything guessed or left out."""

import re

from bot import limits
from bot.catalog.files.columns import Layout, choose_columns
from bot.catalog.files.costs import CostColumn, Unreadable
from bot.catalog.files.formats import read_sheets
from bot.catalog.files.reading import Hints, Listed, Reading, Skipped, TableRead
from bot.catalog.files.rows import RowReader
from bot.catalog.files.sheets import Sheet, check_row_count, too_many
from bot.catalog.files.tables import Table, find_tables
from bot.catalog.prices import read_cost
from bot.errors import Refusal
from bot.text import clip, fold

_UNNAMED_SHEET = re.compile(r"(?:sheet|table|tabelle|feuil|hoja) ?\d*", re.IGNORECASE)


def read_catalog(filename: str, data: bytes, hints: Hints) -> Reading:
    sheets = read_sheets(filename, data)
    found = [(sheet, list(find_tables(sheet, hints))) for sheet in sheets]
    tables = [table for _, in_sheet in found for table in in_sheet]
    check_row_count(sum(len(table.rows) for table in tables))
    _check_for_prices(tables)

    labels = dict.fromkeys(label for table in tables for label in table.labels.values())
    reading = Reading([], [], [], [], [], list(labels), [sheet.name for sheet in sheets])
    # Beside a proper list, a column of bare numbers is more likely to be notes.
    guess_freely = hints.sheets is not None or not any(table.headed for table in tables)
    layouts = []
    for sheet, in_sheet in found:
        if cause := _why_passed_over(sheet, in_sheet, hints):
            reading.ignored.append(f"{sheet.name}: {cause}")
            continue
        for table in in_sheet:
            if layout := choose_columns(table, hints, guess_freely=guess_freely):
                layouts.append(layout)
            else:
                reading.ignored.append(f"{sheet.name}: no columns of names and costs")

    _read_tables(layouts, hints, reading)
    if not reading.items:
        cause = "No row has a name and a cost" if layouts else "No columns are known by name"
        reading.warnings.append(f"{cause}. Choose the sheets and columns to read.")
    return reading


def _check_for_prices(tables: list[Table]) -> None:
    if not tables:
        raise Refusal(
            "I found no table of items and prices in that file. "
            "It needs a column of names and a column of costs, such as `name` and `cost`."
        )
    cells = (cell for table in tables for row in table.rows for cell in row.cells)
    is_empty_catalog = all(table.headed and not table.rows for table in tables)
    if not is_empty_catalog and all(read_cost(cell) is None for cell in cells):
        raise Refusal(
            "That list has no prices. Add a `cost` column with levels from 0 to 6, "
            "or prices such as `$1,200` or `35 gp`."
        )


def _why_passed_over(sheet: Sheet, tables: list[Table], hints: Hints) -> str:
    if hints.sheets is not None and sheet.name not in hints.sheets:
        return "not chosen"
    if sheet.hidden and hints.sheets is None:
        return "hidden in the workbook"
    return "" if tables else "no table"


def _read_tables(layouts: list[Layout], hints: Hints, reading: Reading) -> None:
    alike: dict[str, list[Layout]] = {}
    for layout in layouts:
        alike.setdefault(layout.label("cost"), []).append(layout)
    costs = {label: CostColumn(label, group, hints) for label, group in alike.items()}
    several_sheets = len({layout.table.sheet.name for layout in layouts}) > 1

    first_seen: dict[str, tuple[str, Listed]] = {}
    warnings = []
    for layout in layouts:
        sheet = layout.table.sheet
        category = sheet.category or (_sheet_category(sheet) if several_sheets else "")
        reader = RowReader(layout, costs[layout.label("cost")], category)
        before = len(reading.items)
        _read_rows(layout, reader, first_seen, reading)
        labels = {field: layout.label(field) for field in layout.columns}
        ways = " and ".join(sorted(reader.ways)) or "no costs"
        reading.tables.append(TableRead(sheet.name, labels, ways, len(reading.items) - before))
        where = f"{sheet.name}: " if several_sheets else ""
        warnings += [where + text for text in (*layout.warnings, *reader.warnings.values())]
    warnings += [text for column in costs.values() for text in column.warnings.values()]
    reading.warnings.extend(dict.fromkeys(warnings))


def _sheet_category(sheet: Sheet) -> str:
    return "" if _UNNAMED_SHEET.fullmatch(sheet.name) else sheet.name


def _read_rows(
    layout: Layout, reader: RowReader, first_seen: dict[str, tuple[str, Listed]], reading: Reading
) -> None:
    sheet = layout.table.sheet.name
    start, end = min(layout.table.labels), max(layout.table.labels) + 1
    for row in layout.table.rows:
        if not any(row.cells[start:end]):  # The table beside this one is longer.
            continue
        try:
            listed = reader.read(row)
            first_sheet, first = first_seen.setdefault(fold(listed.item.name), (sheet, listed))
            if first is not listed:
                where = "" if first_sheet == sheet else f" of {first_sheet}"
                raise Unreadable(f"same name as row {first.row}{where}, kept at {first.price}")
        except Unreadable as cause:
            name = clip(reader.name(row), limits.NAME_LENGTH)
            reading.skipped.append(Skipped(sheet, row.number, name, str(cause)))
            continue
        reading.items.append(listed)
        if len(reading.items) > limits.CATALOG_ITEMS:
            raise too_many("too many items")
