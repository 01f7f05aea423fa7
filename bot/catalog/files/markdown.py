"""Markdown and typed text: tables, lists and kits, each under the heading above it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby

from msgspec.structs import replace

from bot.catalog import typed_lists
from bot.catalog.files import kits
from bot.catalog.files.headers import stated_unit
from bot.catalog.files.html_tables import read_html
from bot.catalog.files.kits import KitLine
from bot.catalog.files.lines import HEADER, Entry, is_price, read_entry
from bot.catalog.files.markup import without_markdown
from bot.catalog.files.sheets import MAX_COLUMNS, RowCollector, Sheet, check_row_count
from bot.text import tidy

# Tables are split here, since a Markdown parser drops the extra cells that betray a stray pipe.
_RULE = re.compile(r"\|? *+:?-++:? *+(?:[|+] *+:?-++:? *+)*+\|?")
_HEADING = re.compile(r"#{1,6}\s(.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_BULLET = re.compile(r"(?:[-*+•]|[0-9]{1,5}[.)])\s+(.*)")
_BOLD_NAME = re.compile(r"^(\*\*[^*]+(?<![:.,])\*\*) (?![-–—:(])")
_PIPE = re.compile(r"(?<!\\)\|")
_HTML_TABLE = re.compile(r"<table\b", re.IGNORECASE)

_Line = tuple[int, str]


@dataclass
class _Section:
    heading: str
    unit: str
    number: int = 0
    bullets: list[_Line] = field(default_factory=list)
    prose: list[_Line] = field(default_factory=list)


def has_table(text: str) -> bool:
    return bool(_HTML_TABLE.search(text)) or any(_is_rule(line) for _, line in _lines(text))


def read_markdown(text: str, *, typed: bool = False) -> tuple[list[Sheet], list[KitLine]]:
    """In a `typed` list, every line is meant as an item, and semicolons divide items too."""
    page = _Page(typed)
    for kind, lines in groupby(_kinds(text), key=lambda line: line[0]):
        page.add(kind, (line for _, line in lines))
    lists = [] if typed else page.item_headings() or page.lists(prose=False)
    if not page.tables and not lists:
        lists = page.lists(prose=True)
    return [*page.tables, *lists], page.kits


class _Page:
    def __init__(self, typed: bool) -> None:
        self._typed = typed
        self.tables: list[Sheet] = []
        self.sections = [_Section("", "")]
        self.kits: list[KitLine] = []
        self._collector = RowCollector()
        self._kit_heading = ""
        self._kit_level: int | None = None
        self._lines_of_text = 0

    def add(self, kind: str, lines: Iterator[_Line]) -> None:
        heading, unit = self.sections[-1].heading, self.sections[-1].unit
        if kind == "html":
            html = "\n".join(line for _, line in lines)
            self.tables += read_html(html, self._collector, heading, unit)
        elif kind == "pipes":
            cells = ((number, _cells(line)) for number, line in lines if not _is_rule(line))
            if len(rows := self._collector.collect(cells)) > 1:  # One line alone is prose.
                name = heading or f"Table {len(self.tables) + 1}"
                self.tables.append(Sheet(name, rows, heading, "|", unit=unit))
        else:
            for number, line in lines:
                if line:
                    self._add_line(number, line)

    def _add_line(self, number: int, line: str) -> None:
        self._lines_of_text += 1
        check_row_count(self._lines_of_text)
        section = self.sections[-1]
        heading, bullet = _HEADING.match(line), _BULLET.match(line)
        source = heading[1].rstrip("# ") if heading else bullet[1] if bullet else line
        text = tidy(without_markdown(source if heading else _BOLD_NAME.sub(r"\1: ", source)))
        unit = stated_unit(text)
        section.unit = unit or section.unit
        if self._kit_heading and not bullet and (level := kits.LEVEL.match(text)):
            self._kit_level = int(level[1])
        elif heading:
            self._start_section(number, text)
        elif self._typed and text.endswith(":") and not unit:
            self._start_section(number, text.removesuffix(":"))
        elif _UNDERLINE.fullmatch(line):
            if section.prose and section.prose[-1][0] == number - 1:
                self._start_section(*section.prose.pop())
        elif bullet and self._kit_level is not None and not read_entry(text, typed=False).cost:
            self.kits.append(KitLine(self._kit_heading, number, self._kit_level, text))
        elif not unit:
            (section.bullets if bullet else section.prose).append((number, text))

    def _start_section(self, number: int, heading: str) -> None:
        self.sections.append(_Section(heading, self.sections[-1].unit, number))
        self._kit_heading = heading if kits.HEADING.search(heading) else ""
        self._kit_level = None

    def item_headings(self) -> list[Sheet]:
        """A page that gives each item a heading, `Ladle (2 gp)`, with its description below."""
        entries = []
        for section in self.sections:
            if is_price((entry := read_entry(section.heading, typed=False)).cost):
                text = " ".join(line for _, line in sorted(section.prose + section.bullets))
                entries.append((section.number, entry._replace(description=text)))
        is_list = len(entries) > 1 and 2 * len(entries) >= len(self.sections) - 1
        return [self._sheet(_Section("", ""), entries)] if is_list else []

    def lists(self, *, prose: bool) -> list[Sheet]:
        """A sheet for each section whose lines hold costs."""
        sheets, typed = [], self._typed
        for section in self.sections:
            entries = [
                (number, read_entry(part, typed=typed))
                for number, line in sorted(section.bullets + (section.prose if prose else []))
                for part in (typed_lists.split(line) if typed else [line])
            ]
            costed = [entry for _, entry in entries if entry.cost]
            if not typed and (prose or self.tables):  # Here a bare number is no sign of a list.
                costed = [entry for entry in costed if entry.typed_cost or is_price(entry.cost)]
            few = 2 * len(costed) < len(entries) or (len(costed) < 2 and bool(self.tables))
            if entries if typed else costed:
                why = "text that mentions prices" if few and not typed else ""
                sheets.append(replace(self._sheet(section, entries), passed_over=why))
        return sheets

    def _sheet(self, section: _Section, entries: list[tuple[int, Entry]]) -> Sheet:
        rows = chain([(0, HEADER)], ((number, entry.cells) for number, entry in entries))
        return Sheet(
            section.heading or "List",
            self._collector.collect(rows),
            section.heading,
            unit=section.unit,
            from_lines=True,
            typed_costs=any(entry.typed_cost for _, entry in entries),
        )


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        yield number, line.strip().lstrip("> ")


def _kinds(text: str) -> Iterator[tuple[str, _Line]]:
    in_html = False
    for number, line in _lines(text):
        in_html = in_html or bool(_HTML_TABLE.search(line))
        yield "html" if in_html else "pipes" if "|" in line else "text", (number, line)
        in_html = in_html and "</table>" not in line.lower()


def _is_rule(line: str) -> bool:
    return "|" in line and bool(_RULE.fullmatch(line))


def _cells(line: str) -> list[str]:
    cells = _PIPE.split(line.removeprefix("|"), MAX_COLUMNS)
    if not cells[-1]:
        cells.pop()
    return [without_markdown(cell.strip().replace("\\|", "|")) for cell in cells]
