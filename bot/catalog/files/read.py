"""From an uploaded file to items, with an account of everything in doubt or left out."""

import re

from bot import limits
from bot.catalog.files.columns import Layout, choose_columns, is_proper, is_waiting
from bot.catalog.files.formats import read_sheets
from bot.catalog.files.kits import add_kits
from bot.catalog.files.pricing import CostColumns, ExportPricing, Pricing
from bot.catalog.files.reading import Doubts, Hints, Listed, Reading, Skipped, TableRead, Unreadable
from bot.catalog.files.rows import RowReader
from bot.catalog.files.sheets import MAX_COLUMNS, Sheet, check_row_count, too_many
from bot.catalog.files.shifts import mend_shifts
from bot.catalog.files.tables import Table, find_tables
from bot.catalog.prices import read_cost
from bot.errors import Refusal
from bot.rules.rulesets import SCALES
from bot.rules.scale import Scale
from bot.text import clip, fold

_UNNAMED_SHEET = re.compile(
    r"(?:sheet|table|tabelle|feuille?|feuil|hoja|planilha|foglio|list) ?\d*", re.IGNORECASE
)


def read_catalog(filename: str, data: bytes, hints: Hints) -> Reading:
    sheets, kit_lines = read_sheets(filename, data)
    found = [(sheet, list(find_tables(sheet, hints))) for sheet in sheets]
    tables = [table for _, in_sheet in found for table in in_sheet]
    check_row_count(sum(len(table.rows) for table in tables))
    if not kit_lines:
        _check_for_prices(tables, SCALES[hints.scale])

    labels = dict.fromkeys(label for table in tables for label in table.labels.values())
    reading = Reading([], [], [], [], [], list(labels), [sheet.name for sheet in sheets])
    doubts = Doubts(hints)
    _read_tables(_choose_layouts(found, doubts, reading), doubts, reading)
    add_kits(kit_lines, reading)
    reading.questions.extend(doubts.questions.values())
    reading.warnings.extend(doubts.warnings.values())
    if not (reading.items or reading.kits or reading.unanswered):
        cause = "No row has a name and a cost" if reading.tables else "No columns are known by name"
        reading.warnings.append(f"{cause}. Choose the sheets and columns to read.")
    return reading


def _check_for_prices(tables: list[Table], scale: Scale) -> None:
    if not tables:
        raise Refusal(
            "I found no table of items and prices in that file. "
            "It needs a column of names and a column of costs, such as `name` and `cost`, "
            "or lines such as `Rope: 5 gp`."
        )
    cells = (cell for table in tables for row in table.rows for cell in row.cells)
    is_empty_catalog = all(table.headed and not table.rows for table in tables)
    if not is_empty_catalog and all(read_cost(cell) is None for cell in cells):
        raise Refusal(
            f"That list has no prices. Add a `cost` column with {scale.cost_word}s from 0 to "
            f"{scale.costs[-1]}, or prices such as `$1,200` or `35 gp`."
        )


def _choose_layouts(
    found: list[tuple[Sheet, list[Table]]], doubts: Doubts, reading: Reading
) -> list[Layout]:
    chosen = doubts.hints.sheets
    tables = []
    for sheet, in_sheet in found:
        cause = sheet.passed_over
        if chosen is not None:
            cause = "" if sheet.name in chosen else "not chosen"
        if cause or not in_sheet:
            reading.ignored.append(f"{sheet.name}: {cause or 'no table'}")
        else:
            tables += in_sheet
    all_wanted = chosen is not None or not any(map(is_proper, tables))
    # Of the rest, those that name a cost column have the better claim.
    any_headed = chosen is None and any(table.headed for table in tables)
    layouts = []
    for table in tables:
        wanted = is_proper(table) or (all_wanted and (table.headed or not any_headed))
        if layout := choose_columns(table, doubts, wanted=wanted):
            layouts.append(layout)
        elif not is_waiting(table, doubts):
            reading.ignored.append(f"{table.sheet.name}: no columns of names and costs")
    return layouts


def _read_tables(layouts: list[Layout], doubts: Doubts, reading: Reading) -> None:
    for layout in layouts:
        mend_shifts(layout, doubts, reading.skipped)
    cost_columns = CostColumns(layouts, doubts)
    several_sheets = len({layout.table.sheet.name for layout in layouts}) > 1
    first_seen: dict[str, tuple[str, Listed]] = {}
    left_out: list[str] = []
    for layout in layouts:
        table, sheet = layout.table, layout.table.sheet
        pricing = (ExportPricing if table.export_header else Pricing)(layout, cost_columns, doubts)
        category = sheet.category or (_sheet_category(sheet) if several_sheets else "")
        reader = RowReader(layout, pricing, category, doubts)
        if table.width >= MAX_COLUMNS and not table.export_header:
            doubts.warn(f"Only the first {MAX_COLUMNS} columns are read. Delete any that you can.")
        before = len(reading.items)
        _read_rows(table, reader, first_seen, reading)
        columns = {"name": layout.name, "cost": layout.cost.column} | reader.fields.columns
        labels = {field: table.labels[column] for field, column in columns.items()}
        ways = " and ".join(sorted(pricing.ways)) or "not read"
        details = {detail.label: detail.gm_only for detail in reader.fields.details}
        items = len(reading.items) - before
        reading.tables.append(TableRead(sheet.name, labels, ways, items, details))
        left_out += [*reader.fields.left_out, *sheet.left_out]
    reading.left_out.extend(dict.fromkeys(left_out))
    order = {name: place for place, name in enumerate(reading.sheets)}
    reading.skipped.sort(key=lambda skipped: (order[skipped.sheet], skipped.row))


def _sheet_category(sheet: Sheet) -> str:
    return "" if _UNNAMED_SHEET.fullmatch(sheet.name) else sheet.name


def _read_rows(
    table: Table, reader: RowReader, first_seen: dict[str, tuple[str, Listed]], reading: Reading
) -> None:
    sheet = table.sheet.name
    start, end = min(table.labels), max(table.labels) + 1
    for row in table.rows:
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
