"""HTML tables, each under its caption or the heading above it."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from bot.catalog.files.headers import stated_unit
from bot.catalog.files.markup import parse_html
from bot.catalog.files.sheets import MAX_COLUMNS, Merge, RowCollector, Sheet, fill_merged
from bot.text import tidy


def read_html(html: str, collector: RowCollector, heading: str = "", unit: str = "") -> list[Sheet]:
    sheets: list[Sheet] = []
    for node in parse_html(html).css("h1, h2, h3, h4, h5, h6, p, table"):
        if node.tag == "p":
            unit = stated_unit(node.text()) or unit
        elif node.tag != "table":
            heading = tidy(node.text())
        elif len(node.css("table")) == 1:  # One that holds others only lays out the page.
            merges: list[Merge] = []
            rows = fill_merged(collector.collect(_rows(node, merges)), merges)
            caption = tidy("".join(part.text() for part in node.css("caption")))
            name = caption or heading or f"Table {len(sheets) + 1}"
            category = heading or caption
            sheets.append(Sheet(name, rows, category, unit=stated_unit(caption) or unit))
    return sheets


def _rows(table: LexborNode, merges: list[Merge]) -> Iterator[tuple[int, list[str]]]:
    """Each row's texts, in their columns. Cells that span rows are added to `merges`."""
    covered: dict[int, int] = {}  # Down to which row, by column.
    for number, row in enumerate(table.css("tr"), 1):
        cells: list[str] = []
        for cell in row.css("th, td")[:MAX_COLUMNS]:
            while covered.get(len(cells), 0) >= number:
                cells.append("")
            width, last = _span(cell, "colspan"), number + _span(cell, "rowspan") - 1
            if last > number:
                merges.append(Merge(len(cells), number, last))
                covered |= dict.fromkeys(range(len(cells), len(cells) + width), last)
            cells += [cell.text(), *[""] * (width - 1)]
        yield number, cells


def _span(cell: LexborNode, attribute: str) -> int:
    text = (cell.attributes.get(attribute) or "")[:5]
    span = max(1, int(text)) if text.isdecimal() else 1
    return min(span, MAX_COLUMNS) if attribute == "colspan" else span
