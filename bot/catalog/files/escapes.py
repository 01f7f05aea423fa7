"""The apostrophe that keeps a cell as text in a spreadsheet."""

import re

TOTAL = re.compile(r"(?i:(?:sub|sub-|grand )?totals?:?$)")  # The name of a row that is no item.
# Formulas, numbers and dates; an apostrophe of the text's own; and what could be taken for the
# second half of a price such as 1,500, or for a total.
_NOT_PLAINLY_TEXT = re.compile(
    r"[-=+@＝＋－＠']|\d{3}(?!\d)|[\d$.][\d.,:/%eE+-]*$|" + TOTAL.pattern
)


def escape(text: str) -> str:
    return f"'{text}" if _NOT_PLAINLY_TEXT.match(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_PLAINLY_TEXT.match(cell, 1) else cell
