"""JSON: lists of objects, objects keyed by name, and either of them in groups."""

import json
import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.catalog.files.guards import check_depth
from bot.catalog.files.headers import field_of, stated_unit
from bot.catalog.files.json_records import Entries, Object, Value, read_records, text_of, unwrapped
from bot.catalog.files.sheets import RowCollector, Sheet, check_row_count, number_text
from bot.errors import Refusal
from bot.text import tidy

_WRAPPERS = {"items", "item", "data", "results", "records", "rows", "entries", "list", "catalog"}
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple,
    parse_int=str,
    parse_float=lambda digits: number_text(float(digits)),
    parse_constant=str,
)


def read_json(name: str, text: str) -> list[Sheet]:
    check_depth(text)
    documents = _documents(text)
    document = documents[0] if len(documents) == 1 else documents
    currency = dict(document).get("currency") if isinstance(document, tuple) else None
    unit = stated_unit(f"Prices in {text_of(currency)}")
    collector, sheets = RowCollector(), []
    for key, group, entries in _lists(document, "", ""):
        if all(isinstance(entry, list) for _, entry in entries):
            rows = enumerate((_cells(entry) for _, entry in entries), 1)
            sheet = Sheet("", collector.collect(rows), group)
        else:
            sheet = read_records(key, group, entries, collector)
        sheets.append(replace(sheet, name=group or name, unit=unit))
    return sheets


def _documents(text: str) -> list[Value]:
    """The one value of a JSON file, or each of those in JSON Lines or a Foundry pack."""
    documents, place = [], len(text) - len(text.lstrip())
    try:
        while place < len(text):
            document, place = _DECODER.raw_decode(text, place)
            documents.append(document)
            check_row_count(len(documents))
            place = space.end() if (space := _SPACE.match(text, place)) else place
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is not valid JSON at line {error.lineno:,}, column {error.colno:,}. "
            "Look there for a missing or extra comma, quotation mark or bracket."
        ) from None
    return documents


def _lists(value: Value, key: str, group: str) -> Iterator[tuple[str, str, Entries]]:
    """Each list of items in `value`, with the key above it and the group that holds it."""
    if isinstance(value, list | tuple):
        check_row_count(len(value))
    if isinstance(value, list):
        objects = [entry for entry in value if isinstance(entry, tuple)]
        if objects and all(map(_is_group, objects)):
            for entry in objects:
                yield from _lists(entry, key, _group_name(entry) or group)
        elif objects or (value and all(isinstance(entry, list) for entry in value)):
            yield key, group, [("", entry) for entry in value]
    elif isinstance(value, tuple) and value:
        if _is_item(value):
            yield key, group, [("", value)]
        elif _is_keyed_by_name(value):
            yield key, group, list(value)
        elif not any(isinstance(inner, list | tuple) for _, inner in value):
            yield key, group, [("", [name, inner]) for name, inner in value]
        else:
            for name, inner in value:
                yield from _lists(inner, name, group if name.lower() in _WRAPPERS else tidy(name))


def _cells(row: Value) -> list[str]:
    return [text_of(cell) for cell in row] if isinstance(row, list) else []


def _is_item(entry: Object) -> bool:
    named = any(field_of(key) == "name" and isinstance(inner, str) for key, inner in entry)
    return named and _has_cost(entry) and not _holds_items(entry)


def _has_cost(entry: Object) -> bool:
    fields = unwrapped(entry)
    return any(field_of(key) == "cost" and not isinstance(inner, list) for key, inner in fields)


def _holds_items(entry: Object) -> bool:
    lists = (inner for _, inner in entry if isinstance(inner, list))
    return any(isinstance(it, tuple) and _has_cost(it) for inner in lists for it in inner[:50])


def _is_group(entry: Object) -> bool:
    """Whether this holds a list of items, instead of being an item."""
    return not _has_cost(entry) and _holds_items(entry)


def _group_name(entry: Object) -> str:
    names = (inner for key, inner in entry if field_of(key) in ("name", "category"))
    return tidy(next((name for name in names if isinstance(name, str)), ""))


def _is_keyed_by_name(value: Object) -> bool:
    objects = [inner for _, inner in value if isinstance(inner, tuple) and not _is_group(inner)]
    if len(objects) * 2 < len(value) or _is_group(value):
        return False
    if any(map(_has_cost, objects)):
        return True
    # With no key that we know, items still show by having the same keys.
    return len(objects) > 1 and dict(objects[0]).keys() == dict(objects[1]).keys()
