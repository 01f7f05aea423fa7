"""Rows waiting to be written, and the one statement that writes them all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.catalog.item import Item
from bot.model.campaign import Campaign, Member, Removal
from bot.model.character import Character, Holding
from bot.model.entry import Entry, Post, Request
from bot.store import tables
from bot.store.tables import TABLES, Receipt, TableMap
from bot.text import fold

Key = tuple[Any, ...]
Encoded = tuple[str | None, ...]

PART_ROWS = 2_000

# Each awaited aiosqlite call is a trip to its thread, which costs more than the SQL does. A
# view with a trigger turns the writes to every table into a single atomic statement.
_COLUMNS = [f"delete_{t.name}" for t in TABLES] + [f"put_{t.name}" for t in TABLES]
_STATEMENTS = [t.delete_sql(f"NEW.delete_{t.name}") for t in TABLES] + [
    t.put_sql(f"NEW.put_{t.name}") for t in TABLES
]
SETUP_SQL = f"""
    CREATE TEMP VIEW writes AS SELECT {", ".join(f"NULL AS {column}" for column in _COLUMNS)};
    CREATE TEMP TRIGGER write INSTEAD OF INSERT ON writes BEGIN {"; ".join(_STATEMENTS)}; END;
"""
WRITE_SQL = f"INSERT INTO writes VALUES ({', '.join('?' * len(_COLUMNS))})"


class Writes:
    """The last word on each row: its new contents, or None to delete it."""

    def __init__(self) -> None:
        self.rows: defaultdict[TableMap[Any], dict[Key, Any]] = defaultdict(dict)
        self.bulk: Sequence[Encoded] = ()  # Prepared in a worker, and written first.

    def __bool__(self) -> bool:
        return bool(self.rows or self.bulk)

    def absorb(self, later: "Writes") -> None:
        for table, rows in later.rows.items():
            self.rows[table].update(rows)

    def encode(self) -> Encoded:
        """The parameters of WRITE_SQL."""
        deletes: list[str | None] = [None] * len(TABLES)
        puts = deletes.copy()
        for table, rows in self.rows.items():
            position = TABLES.index(table)
            deletes[position] = _json([key for key, row in rows.items() if row is None])
            puts[position] = _json([row for row in rows.values() if row is not None])
        return (*deletes, *puts)

    def encode_in_parts(self) -> list[Encoded]:
        """For very many rows, since SQLite needs several times a statement's size in memory."""
        parts = []
        for table in TABLES:
            rows = iter(self.rows.get(table, {}).items())
            while some := dict(islice(rows, PART_ROWS)):
                part = Writes()
                part.rows[table] = some
                parts.append(part.encode())
        return parts

    def _put(self, table: TableMap[Any], key: Key, record: object, *extra: object) -> None:
        self.rows[table][key] = None if record is None else (key + extra, record)

    def campaign(self, campaign_id: int, campaign: Campaign | None) -> None:
        self._put(tables.CAMPAIGNS, (campaign_id,), campaign)

    def character(self, campaign_id: int, character: Character, moved: Iterable[Holding]) -> None:
        """Write a character, and those of their stacks that have `moved`."""
        key = (campaign_id, character.id)
        self._put(tables.CHARACTERS, key, replace(character, items=()), fold(character.name))
        stacks = {holding.stack: holding for holding in character.items} if moved else {}
        for holding in moved:
            self._put(tables.HOLDINGS, key + holding.stack, stacks.get(holding.stack))

    def erase_character(self, campaign_id: int, character_id: int) -> None:
        self._put(tables.CHARACTERS, (campaign_id, character_id), None)

    def member(self, campaign_id: int, member: Member) -> None:
        self._put(tables.MEMBERS, (campaign_id, member.user_id), member)

    def item(self, campaign_id: int, folded: str, item: Item | None) -> None:
        self._put(tables.ITEMS, (campaign_id, folded), item)

    def removal(self, campaign_id: int, folded: str, removal: Removal | None) -> None:
        self._put(tables.REMOVALS, (campaign_id, folded), removal)

    def entry(self, campaign_id: int, entry: Entry) -> None:
        self._put(tables.LEDGER, (campaign_id, entry.number), entry)

    def request(self, campaign_id: int, entry: int, request: Request | None) -> None:
        self._put(tables.REQUESTS, (campaign_id, entry), request)

    def post(self, campaign_id: int, entry: int, post: Post | None) -> None:
        self._put(tables.POSTS, (campaign_id, entry), post)

    def receipt(self, interaction_id: int) -> None:
        self._put(tables.RECEIPTS, (interaction_id,), Receipt(interaction_id))


def _json(rows: list[Any]) -> str | None:
    return msgspec.json.encode(rows).decode() if rows else None
