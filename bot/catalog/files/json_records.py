"""Turning a list of JSON objects into rows under a header."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

from bot import limits
from bot.catalog.files.dialects import DIALECTS, Record
from bot.catalog.files.headers import coin_of, field_of
from bot.catalog.files.sheets import MAX_COLUMNS, RowCollector, Sheet
from bot.catalog.money import UNITS

# An object is kept as a tuple of pairs, so that a name given twice can be reported.
Object: TypeAlias = tuple[tuple[str, "Value"], ...]
Value: TypeAlias = "str | bool | list[Value] | Object | None"
Entries: TypeAlias = list[tuple[str, Value]]  # Each with its key, if the list is keyed by name.

_ENVELOPES = ("fields", "system", "data")  # Programs put an item's own fields in one of these.
_AMOUNT_KEYS = ("quantity", "amount", "value")
_UNIT_KEYS = ("unit", "units", "currency", "denomination")
_LINK_KEYS = ("index", "key", "url", "label")  # Beside a name, these only point to the same thing.
_PROSE_KEYS = ("name", "item", "entry", "entries", "items", "quantity")
_SAMPLE_ENTRIES = 100


def read_records(key: str, group: str, entries: Entries, collector: RowCollector) -> Sheet:
    records = [_record(name, entry) for name, entry in entries]
    keys = {f"in:{key}", *(path for _, it in entries[:_SAMPLE_ENTRIES] for path in _paths(it))}
    dialect = next((each for each in DIALECTS.values() if each.fits(keys)), None)
    left_out: list[str] = []
    if dialect:
        columns = {path: dialect.label(path) for path in _labels(records)}
        kept = {path.partition(".")[0] for path, label in columns.items() if label}
        left_out = [key for path in columns if (key := path.partition(".")[0]) not in kept]
        records = [dialect.translate(record, columns) for record in _current(records)]
    labels = _labels(records)
    if len(labels) > MAX_COLUMNS:
        labels.sort(key=lambda label: field_of(label) is None)
        labels, left_out = labels[:MAX_COLUMNS], left_out + labels[MAX_COLUMNS:]
    rows = ([record.get(label, "") for label in labels] for record in records)
    return Sheet(
        "",
        collector.collect(enumerate(chain([labels], rows))),
        group,
        left_out=tuple(dict.fromkeys(left_out)),
        from_game=bool(dialect and dialect.from_game),
    )


def unwrapped(entry: Object) -> Iterator[tuple[str, Value]]:
    for key, value in entry:
        if key in _ENVELOPES and isinstance(value, tuple):
            yield from value
        else:
            yield key, value


def text_of(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        parts = list(filter(None, map(text_of, value)))
        return (" " if any(part.endswith(".") for part in parts) else "; ").join(parts)
    if isinstance(value, tuple):
        return ": ".join(filter(None, (text_of(it) for key, it in value if key in _PROSE_KEYS)))
    return "" if value is None else "yes" if value else "no"


def _labels(records: list[Record]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(records)))


def _paths(entry: Value) -> Iterator[str]:
    """An entry's keys, two deep."""
    for key, value in entry if isinstance(entry, tuple) else ():
        yield key
        if isinstance(value, tuple):
            yield from (f"{key}.{inner}" for inner, _ in value)


def _current(records: list[Record]) -> list[Record]:
    """A Foundry pack is a log: a later line replaces or deletes an earlier one with its id."""
    latest = {record.get("_id") or place: record for place, record in enumerate(records)}
    return [record for record in latest.values() if "$$deleted" not in record]


def _record(name: str, entry: Value) -> Record:
    record: Record = {}
    if isinstance(entry, tuple):
        _flatten(entry, "", record)
    if name and not record.get("name"):
        record["name"] = name
    return record or {"name": text_of(entry)}


def _flatten(entry: Object, prefix: str, record: Record) -> None:
    for key, value in entry:
        label = (prefix + key)[-limits.NAME_LENGTH :]
        if not isinstance(value, tuple):
            record.setdefault(label, text_of(value))
        elif not prefix and key in _ENVELOPES:
            _flatten(value, "", record)
        elif field_of(key) == "cost" and (money := _money(value)):
            record.setdefault(label, money)
        elif main := next((key for key in ("name", "value") if key in dict(value)), None):
            fields = dict(value)
            unit = next((text_of(fields[key]) for key in _UNIT_KEYS if key in fields), "")
            record.setdefault(label, (text := text_of(fields[main])) and f"{text} {unit}".strip())
            rest = (it for it in value if it[0] not in (main, *_UNIT_KEYS, *_LINK_KEYS))
            _flatten(tuple(rest), f"{label}.", record)
        else:
            _flatten(value, f"{label}.", record)


def _money(value: Object) -> str:
    """A price in parts: `{"quantity": 5, "unit": "gp"}` or `{"gp": 2, "sp": 5}`."""
    parts = {key.lower(): inner for key, inner in value}
    amount = next((parts[key] for key in _AMOUNT_KEYS if key in parts), None)
    if isinstance(amount, tuple):
        return _money(amount)
    if amount is None and any(coin in UNITS or coin_of(coin) for coin in parts):
        coins = {coin: text_of(it) for coin, it in parts.items() if isinstance(it, str)}
        return " ".join(f"{it} {coin}" for coin, it in coins.items() if it not in ("", "0")) or "0"
    unit = next((parts[key] for key in _UNIT_KEYS if key in parts), None)
    return f"{text_of(amount)} {text_of(unit)}".strip() if amount else ""
