"""Telling which kind of file this is, and turning it into sheets."""

import re
from collections import Counter
from pathlib import PurePosixPath

from msgspec.structs import replace

from bot import limits
from bot.catalog.files.delimited import has_header, read_delimited
from bot.catalog.files.guards import check_size, decode_text
from bot.catalog.files.html_tables import read_html
from bot.catalog.files.json_lists import read_json
from bot.catalog.files.kits import KitLine
from bot.catalog.files.lines import is_typed_list
from bot.catalog.files.markdown import has_table, read_markdown
from bot.catalog.files.sheets import RowCollector, Sheet
from bot.catalog.files.workbooks import read_workbook
from bot.errors import Refusal
from bot.text import clip, tidy

_NEXT_STEP = "Put the list in a spreadsheet and save it as CSV, XLSX or ODS."
_UNREADABLE = {
    "a PDF": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:heic|avif)",
    "an old or password-protected Office file": rb"\xd0\xcf\x11\xe0",
    "a compressed archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
    "XML": rb"(?i)(?:\xef\xbb\xbf)?\s*+<\?xml(?!.{0,500}<html)",
    "a rich text document": rb"\{\\rtf",
}
_HTML_START = re.compile(r"\s*+<(?:!doctype|html|\?xml)", re.IGNORECASE)
_JSON_START = re.compile(r'\s*+(?:\[\s*+[\[{]|\{\s*+")')


def read_sheets(filename: str, data: bytes) -> tuple[list[Sheet], list[KitLine]]:
    check_size(len(data))
    for kind, signature in _UNREADABLE.items():
        if re.match(signature, data, re.DOTALL):
            raise Refusal(f"That file is {kind}, which I cannot read as a list. {_NEXT_STEP}")
    if data.startswith(b"PK\x03\x04"):
        return _named_apart(read_workbook(data)), []
    sheets, kits = _read_text(tidy(filename), decode_text(data))
    return _named_apart(sheets), kits


def _read_text(filename: str, text: str) -> tuple[list[Sheet], list[KitLine]]:
    suffix = PurePosixPath(filename).suffix.lower()
    if text.startswith("```"):  # Copied from a chat. The fence's line stays, to keep the numbering.
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    if not text.strip():
        raise Refusal("That file is empty. Check that it was saved, and upload it again.")
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        return read_json(filename, text), []
    if suffix in (".html", ".htm") or _HTML_START.match(text):
        return read_html(text, RowCollector()), []
    if suffix in (".md", ".markdown") or (suffix not in (".csv", ".tsv") and has_table(text)):
        return read_markdown(text)
    if suffix not in (".csv", ".tsv") and not has_header(text) and is_typed_list(text):
        return read_markdown(text, typed=True)
    return read_delimited(filename, text), []


def _named_apart(sheets: list[Sheet]) -> list[Sheet]:
    """Give each sheet a short name of its own, for the GM to choose it by."""
    seen: Counter[str] = Counter()
    named = []
    for sheet in sheets:
        name = clip(sheet.name, limits.NAME_LENGTH - 10) or "Sheet"
        seen[name] += 1
        named.append(replace(sheet, name=f"{name} #{seen[name]}" if seen[name] > 1 else name))
    return named
