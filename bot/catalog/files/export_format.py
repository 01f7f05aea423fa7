"""What writing an export and reading it back agree on."""

import re
from collections.abc import Sequence

from bot.catalog.files.headers import is_bookkeeping, is_gms, meaning
from bot.catalog.prices import WrittenPrice, read_cost
from bot.rules.scale import HIGHEST_PRICE, Price

COLUMNS = ("name", "cost", "category", "description", "stock", "hidden", "index")
LATER_COLUMNS = ("price", "service", "scale", "restock_to")  # Which older exports lack.
TOTAL = re.compile(r"(?i:(?:sub|sub-|grand )?totals?:?$)")  # The name of a row that is no item.
# Formulas, numbers and dates; an apostrophe of the text's own; and what could be taken for the
# second half of a price such as 1,500, or for a total.
_NOT_PLAINLY_TEXT = re.compile(
    r"[-=+@＝＋－＠']|\d{3}(?!\d)|[\d$.][\d.,:/%eE+-]*$|" + TOTAL.pattern
)
_DETAIL = re.compile(r"(GM detail|Detail): (.+)")
_EXACT_PRICE = re.compile(r"(?:(.{1,100}) = )?([0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?) (dollars|gold)")


def is_export(header: Sequence[str]) -> bool:
    return tuple(header[: len(COLUMNS)]) == COLUMNS


def escape(text: str) -> str:
    """Add the apostrophe that keeps a cell as text in a spreadsheet."""
    return f"'{text}" if _NOT_PLAINLY_TEXT.match(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_PLAINLY_TEXT.match(cell, 1) else cell


def detail_header(label: str, gm_only: bool) -> str:
    """The label alone, unless it would be read as something else."""
    taken = meaning(label) or is_bookkeeping(label) or label in LATER_COLUMNS
    if taken or escape(label) != label or read_detail_header(label) != (label, gm_only):
        return f"GM detail: {label}" if gm_only else f"Detail: {label}"
    return label


def read_detail_header(header: str) -> tuple[str, bool]:
    """A detail's label, and whether it is the GM's."""
    marked = _DETAIL.fullmatch(header)
    return (marked[2], marked[1] == "GM detail") if marked else (header, is_gms(header))


def price_cell(price: Price) -> str:
    """The price as its list wrote it, with its worth if that would not be clear: `8p = 8 gold`."""
    if read_price_cell(price.text) == price:
        return price.text
    exact = f"{repr(price.amount).removesuffix('.0')} {price.currency}"
    return f"{price.text} = {exact}" if price.text else exact


def read_price_cell(cell: str) -> Price | None:
    if exact := _EXACT_PRICE.fullmatch(cell):
        amount = min(float(exact[2]), HIGHEST_PRICE)
        return Price(amount, "gold" if exact[3] == "gold" else "dollars", exact[1] or "")
    written = read_cost(cell)
    if isinstance(written, WrittenPrice) and written.currency:
        return written.as_price(written.currency, cell)
    return None
