"""Markdown tables, each under the heading above it."""

import io
import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt

from bot import limits
from bot.catalog.files.sheets import MAX_COLUMNS, RowCollector, Sheet
from bot.text import tidy

# Tables are split here, since a Markdown parser drops the extra cells that betray a stray pipe.
_RULE = re.compile(r"\|? *+:?-++:? *+(?:[|+] *+:?-++:? *+)*+\|?")
_HEADING = re.compile(r"#{1,6}\s(.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_PIPE = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[\\*_`\[<&~]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_ASIDE = re.compile(r"\[\^\w+\]|<sup>[^<]*</sup>|~~[^~]+~~")  # Footnotes and struck-out text.
_LONGEST_MARKED_UP = 4 * limits.DESCRIPTION_LENGTH
_INLINE = MarkdownIt("commonmark", {"maxNesting": 5})


def has_table(text: str) -> bool:
    return any(_is_rule(line) for _, line in _lines(text))


def read_markdown(text: str) -> list[Sheet]:
    sheets: list[Sheet] = []
    collector = RowCollector()
    heading = previous = ""
    for piped, lines in groupby(_lines(text), key=lambda numbered: "|" in numbered[1]):
        if piped:
            rows = collector.collect(
                (number, _cells(line)) for number, line in lines if not _is_rule(line)
            )
            if len(rows) > 1:  # One line alone is prose with a pipe in it.
                name = heading or f"Table {len(sheets) + 1}"
                sheets.append(Sheet(name, rows, category=heading, delimiter="|"))
            continue
        for _, line in lines:
            if marked := _HEADING.match(line):
                heading = tidy(_shown(marked[1].rstrip("# ")))
            elif previous and _UNDERLINE.fullmatch(line):
                heading = tidy(_shown(previous))
            previous = line
    return sheets


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        yield number, line.strip().lstrip("> ")


def _is_rule(line: str) -> bool:
    return "|" in line and bool(_RULE.fullmatch(line))


def _cells(line: str) -> list[str]:
    cells = _PIPE.split(line.removeprefix("|"), MAX_COLUMNS)
    if not cells[-1]:
        cells.pop()
    return [_shown(cell.strip().replace("\\|", "|")) for cell in cells]


def _shown(source: str) -> str:
    """The text that a reader sees, without links, emphasis or HTML."""
    if len(source) > _LONGEST_MARKED_UP or not _MARKUP.search(source):
        return source
    (line,) = _INLINE.parseInline(_WIKI_LINK.sub(r"\1", _ASIDE.sub("", source)))
    return "".join(
        " " if token.type in ("html_inline", "image") else token.content
        for token in line.children or ()
    )
