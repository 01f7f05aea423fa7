"""JSON: lists of objects, objects keyed by name, and either of them in groups."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

from bot import limits
from bot.catalog.files.guards import check_depth
from bot.catalog.files.headers import field_of
from bot.catalog.files.sheets import MAX_COLUMNS, RowCollector, Sheet, check_row_count, number_text
from bot.catalog.money import UNITS
from bot.errors import Refusal
from bot.text import tidy

# An object is kept as a tuple of pairs, so that a name given twice can be reported.
_Object: TypeAlias = tuple[tuple[str, "_Value"], ...]
_Value: TypeAlias = "str | bool | list[_Value] | _Object | None"
_Rows: TypeAlias = Iterator[tuple[int, list[str]]]

_WRAPPERS = {"items", "item", "data", "results", "records", "rows", "entries", "list", "catalog"}
_AMOUNT_KEYS = ("quantity", "amount", "value")
_UNIT_KEYS = ("unit", "currency", "denomination")


def read_json(name: str, text: str, *, one_per_line: bool = False) -> list[Sheet]:
    if one_per_line:
        text = "[" + ",\n".join(line for line in text.split("\n") if line.strip()) + "]"
    check_depth(text)
    try:
        document = json.loads(
            text,
            object_pairs_hook=tuple,
            parse_int=str,
            parse_float=lambda digits: number_text(float(digits)),
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is not valid JSON at line {error.lineno:,}, column {error.colno:,}. "
            "Look there for a missing or extra comma, quotation mark or bracket."
        ) from None
    collector = RowCollector()
    currency = dict(document).get("currency") if isinstance(document, tuple) else None
    title = [(0, [f"Prices in {currency}"])] if isinstance(currency, str) else []
    return [
        Sheet(group or name, collector.collect(chain(title, rows)), category=group)
        for group, rows in _lists(document, "")
    ]


def _lists(value: _Value, group: str) -> Iterator[tuple[str, _Rows]]:
    """Each list of items in `value`, with the name of the group that holds it."""
    if isinstance(value, list | tuple):
        check_row_count(len(value))
    if isinstance(value, list):
        objects = [entry for entry in value if isinstance(entry, tuple)]
        if objects and all(map(_is_group, objects)):
            for entry in objects:
                yield from _lists(entry, _group_name(entry) or group)
        elif objects:
            yield group, _records([("", entry) for entry in value])
        elif value and all(isinstance(entry, list) for entry in value):
            yield group, enumerate(map(_array_cells, value), 1)
    elif isinstance(value, tuple) and value:
        if _is_keyed_by_name(value):
            yield group, _records(list(value))
        elif not any(isinstance(inner, list | tuple) for _, inner in value):
            fields = {field_of(key) for key, _ in value}
            pairs = enumerate(([key, _text(inner)] for key, inner in value), 1)
            yield group, _records([("", value)]) if {"name", "cost"} <= fields else pairs
        else:
            for key, inner in value:
                yield from _lists(inner, group if key.lower() in _WRAPPERS else tidy(key))


def _has_cost(entry: _Object) -> bool:
    return any(field_of(key) == "cost" and not isinstance(inner, list) for key, inner in entry)


def _is_group(entry: _Object) -> bool:
    """Whether this holds a list of items, instead of being an item."""
    firsts = (inner[0] for _, inner in entry if isinstance(inner, list) and inner)
    return not _has_cost(entry) and any(
        isinstance(first, tuple) and _has_cost(first) for first in firsts
    )


def _group_name(entry: _Object) -> str:
    names = (inner for key, inner in entry if field_of(key) in ("name", "category"))
    return tidy(next((name for name in names if isinstance(name, str)), ""))


def _is_keyed_by_name(value: _Object) -> bool:
    objects = [inner for _, inner in value if isinstance(inner, tuple) and not _is_group(inner)]
    if len(objects) * 2 < len(value) or _is_group(value):
        return False
    if any(map(_has_cost, objects)):
        return True
    # With no key that we know, items still show by having the same keys.
    return len(objects) > 1 and dict(objects[0]).keys() == dict(objects[1]).keys()


def _records(entries: list[tuple[str, _Value]]) -> _Rows:
    """A header made of the entries' keys, then a row for each entry."""
    records = []
    for key, entry in entries:
        fields = dict(_flatten(entry)) if isinstance(entry, tuple) else {}
        if key and not fields.get("name"):
            fields["name"] = key
        records.append(fields or {"name": _text(entry)})
    labels = list(dict.fromkeys(label for record in records for label in record))
    if len(labels) > MAX_COLUMNS:
        labels = sorted(labels, key=lambda label: field_of(label) is None)[:MAX_COLUMNS]
    yield 0, labels
    for number, record in enumerate(records, 1):
        yield number, [record.get(label, "") for label in labels]


def _flatten(entry: _Object, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in entry:
        label = (prefix + key)[-limits.NAME_LENGTH :]
        if not isinstance(value, tuple):
            yield label, _text(value)
        elif field_of(key) == "cost" and (money := _money(value)):
            yield label, money
        elif field_of(key) and (inner := dict(value).get("name") or dict(value).get("value")):
            yield label, _text(inner)
        else:
            yield from _flatten(value, f"{label}.")


def _money(value: _Object) -> str:
    """A price in parts: `{"quantity": 5, "unit": "gp"}` or `{"gp": 2, "sp": 5}`."""
    parts = {key.lower(): inner for key, inner in value}
    if parts.keys() <= UNITS.keys():
        return " ".join(f"{_text(amount)} {coin}" for coin, amount in parts.items())
    amount = next((parts[key] for key in _AMOUNT_KEYS if key in parts), None)
    if isinstance(amount, tuple):
        return _money(amount)
    unit = next((parts[key] for key in _UNIT_KEYS if key in parts), None)
    return f"{_text(amount)} {_text(unit)}".strip()


def _array_cells(row: _Value) -> list[str]:
    return [_text(cell) for cell in row] if isinstance(row, list) else []


def _text(value: _Value) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_text, value)))
    return "" if value is None or isinstance(value, tuple) else str(value)
