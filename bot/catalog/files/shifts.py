"""Spotting rows whose cells were shifted by a delimiter that should have been quoted."""

import re
from statistics import median_low

from bot.catalog.files.columns import Layout
from bot.catalog.files.headers import field_of
from bot.catalog.files.reading import Choice, Doubts, Skipped
from bot.catalog.files.sheets import Row
from bot.catalog.prices import WrittenPrice, is_money, read_cost
from bot.text import clip

_MANY_ROWS = 10
_HEAD = re.compile(r"(?<![\d.,])[1-9]\d{0,2}$")  # The "1" of "1,500 gp".
_TAIL = re.compile(r"\d{3}(?!\d)")  # And its "500 gp".
_THOUSANDS = re.compile(r"\d,?\d{3}")


def mend_shifts(layout: Layout, doubts: Doubts, skipped: list[Skipped]) -> None:
    """Move the shifted rows of a table to `skipped`, and ask about those in doubt."""
    table, cost = layout.table, layout.cost.column
    if not (delimiter := table.sheet.delimiter):
        return
    # Some programs end every row but the header with a delimiter.
    widths = [len(row.cells) for row in table.rows]
    longest = max(table.width, median_low([table.width, *widths]))
    next_field = field_of(table.labels.get(cost + 1, ""))
    split = [row for row in table.rows if delimiter == "," and _could_be_split(row, cost)]
    following = table.sample(cost + 1)
    numbers_follow = next_field in ("cost", "stock") or (
        next_field not in ("category", "description")
        and 2 * sum(cell[0].isdigit() for cell in following) > len(following)
    )

    causes = {}
    for row in split:
        tail = row.cell(cost + 1)
        if tail[0] == "0" or (next_field != "cost" and is_money(tail)) or not numbers_follow:
            advice = "if so, put it in quotation marks"
            causes[row.number] = f"the price may be “{clip(_joined(row, cost), 60)}”; {advice}"
    mark = "tab" if delimiter == "\t" else f"“{delimiter}”"
    for row in table.rows if max(widths, default=0) > table.width else ():
        if len(row.cells) > longest or any(row.cells[table.width :]):
            causes[row.number] = f"more cells than columns; a name or price may hold a stray {mark}"

    # A row that is whole with its comma would be short without it. Few lists have short rows,
    # but many leave out the last cell. And one that writes thousands well does so throughout.
    has_short_rows = min(widths, default=0) < table.width
    doubtful = [
        row
        for row in split
        if row.number not in causes and (has_short_rows or not any(row.cells[cost + 2 :]))
    ]
    joined: set[int] = set()
    if doubtful and next_field not in ("cost", "stock"):
        writes_thousands = any(_THOUSANDS.search(row.cell(cost)) for row in table.rows)
        # Nor is one row likely to lack the cell that many others all have.
        all_filled = len(table.rows) >= _MANY_ROWS and all(it.cell(cost + 1) for it in table.rows)
        if not (writes_thousands or all_filled) and _is_one_price(doubtful[0], layout, doubts):
            joined = {row.number for row in doubtful}

    if causes or joined:
        for row in (row for row in table.rows if row.number in causes):
            name = clip(row.cell(layout.name), 100)
            skipped.append(Skipped(table.sheet.name, row.number, name, causes[row.number]))
        table.rows[:] = [
            Row(row.number, [*row.cells[:cost], _joined(row, cost), *row.cells[cost + 2 :]])
            if row.number in joined
            else row
            for row in table.rows
            if row.number not in causes
        ]


def _is_one_price(row: Row, layout: Layout, doubts: Doubts) -> bool:
    cost = layout.cost.column
    head, tail, whole = (clip(it, 30) for it in (*row.cells[cost : cost + 2], _joined(row, cost)))
    after = layout.table.labels.get(cost + 1, "the next column")
    answer = doubts.ask(
        "comma",
        f"Does “{clip(row.cell(layout.name), 40)}” in row {row.number} cost {head} or {whole}? "
        "The answer goes for every row like it.",
        Choice("two cells", f"It costs {head}", f"{tail} is under {after}"),
        Choice("one price", f"It costs {whole}", "The comma marks thousands"),
    )
    return answer == "one price"


def _joined(row: Row, cost: int) -> str:
    return f"{row.cell(cost)},{row.cell(cost + 1)}"


def _could_be_split(row: Row, cost: int) -> bool:
    if not (_TAIL.match(tail := row.cell(cost + 1)) and _HEAD.search(row.cell(cost))):
        return False
    return isinstance(number := read_cost(tail), WrittenPrice) and not number.unknown_units
