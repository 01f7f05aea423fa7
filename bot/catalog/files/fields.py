"""What becomes of the columns beside the name and the cost: fields, details or nothing."""

import re
from typing import NamedTuple

from msgspec import Struct

from bot import limits
from bot.catalog.files import headers
from bot.catalog.files.export_format import COLUMNS, LATER_COLUMNS, read_detail_header
from bot.catalog.files.tables import Table
from bot.catalog.files.vocabulary import BLANK, NO, YES
from bot.text import clip, fold

INDEXES = {str(index): index for index in range(1, 7)}
_KEY = re.compile(r"[a-z]\w*(?:\.\w+)*")  # As programs name a field: "damage_dice".


class DetailColumn(NamedTuple):
    column: int
    label: str
    gm_only: bool


class Fields(Struct, frozen=True):
    columns: dict[str, int]
    details: list[DetailColumn]
    left_out: list[str]


def choose_fields(table: Table, taken: set[int | None]) -> Fields:
    free = [column for column in table.labels if column not in taken]
    columns = _exported_fields(table) if table.export_header else _fields(table, free)
    fields = Fields(columns, [], [])
    for column in free:
        label = table.export_header[column] if table.export_header else table.labels[column]
        if column in columns.values() or not (table.export_header or table.sample(column)):
            continue
        name, gm_only = read_detail_header(label)
        if not label or (name == label and headers.is_bookkeeping(label) and not gm_only):
            fields.left_out.append(table.labels[column])
            continue
        if not table.export_header and _KEY.fullmatch(name):
            name = re.sub(r"[._]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().capitalize()
        gm_only = gm_only or column in table.sheet.hidden_columns
        fields.details.append(DetailColumn(column, clip(name, limits.NAME_LENGTH), gm_only))
    return fields


def _exported_fields(table: Table) -> dict[str, int]:
    header = list(table.export_header)
    return {it: header.index(it) for it in (*COLUMNS[2:], *LATER_COLUMNS) if it in header}


def _fields(table: Table, free: list[int]) -> dict[str, int]:
    columns = {}
    for field in ("category", "description", "stock", "hidden", "visible", "index"):
        named = (column for column in table.named(field) if column in free)
        if (column := next((c for c in named if _can_hold(table, c, field)), None)) is not None:
            columns[field] = column
    for column in free:
        says_service = headers.phrase_of(table.labels[column]) in ("service", "is service")
        if says_service and _holds_flags(table, column):
            columns["service"] = column
    return columns


def _can_hold(table: Table, column: int, field: str) -> bool:
    if field == "category" and 0 < max(map(len, table.sample(column)), default=0) < 2:
        return False  # A code, such as a type of damage.
    if field in ("category", "description"):
        return column not in table.sheet.hidden_columns
    if field == "hidden":  # Under "Secret" may stand the secret itself.
        return "hidden" in headers.words_of(table.labels[column]) or _holds_flags(table, column)
    return field != "index" or _holds_indexes(table, column)


def _holds_flags(table: Table, column: int) -> bool:
    cells = table.sample(column)
    flags = YES | NO | BLANK | {"hidden", "secret", "visible", "shown"}
    return 2 * sum(fold(cell) in flags for cell in cells) >= len(cells)


def _holds_indexes(table: Table, column: int) -> bool:
    """Whether "index" is 20 Below's Index, and not a column that numbers the rows."""
    cells = table.sample(column)
    counts = len(cells) > 3 and cells in (
        [str(number) for number in range(first, first + len(cells))] for first in (0, 1)
    )
    valid = sum(cell in INDEXES for cell in cells)
    after_name = column > min(table.named("name"), default=0)
    return after_name and (valid == len(cells) or (not counts and 2 * valid >= len(cells)))
