"""Rows waiting to be written, and the one statement that writes them all."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from bot.catalog.item import Kit
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.character import Character, Member
from bot.model.entry import Entry, Request
from bot.model.holdings import Container
from bot.model.post import Post, Redraw
from bot.model.shop import Cart, Listing
from bot.store import tables
from bot.store.budget import ROW_WRITTEN, Meter
from bot.store.tables import TABLES, Receipt, TableMap
from bot.text import clip, fold, plain

Key = tuple[Any, ...]
PART_ROWS = 250
PART_BYTES = 128 * 1024

# Deletions come first, so that a row can take the name or place of one that goes.
_STATEMENTS = {f"delete_{table.name}": table.delete_sql for table in TABLES} | {
    f"put_{table.name}": table.put_sql for table in TABLES
}
DISCARD = f"delete_{tables.CAMPAIGNS.name}"
# Each awaited aiosqlite call is a trip to its thread, which costs more than the SQL does. A
# view with a trigger turns the writes to every table into a single atomic statement.
SETUP_SQL = f"""
    CREATE TEMP VIEW writes AS SELECT {", ".join(f"NULL AS {name}" for name in _STATEMENTS)};
    CREATE TEMP TRIGGER write INSTEAD OF INSERT ON writes BEGIN
        {"; ".join(sql(f"NEW.{name}") for name, sql in _STATEMENTS.items())};
    END;
"""
WRITE_SQL = f"INSERT INTO writes VALUES ({', '.join('?' * len(_STATEMENTS))})"


class Encoded(NamedTuple):
    """One part of a large change: a few rows for one statement."""

    statement: str
    packed: bytes  # Compressed, so that a worker's result is quick to take in and small to hold.
    rows: int = 0
    size: int = 0  # Unpacked.


def unpack(part: Encoded) -> tuple[str, list[str]]:
    """The SQL and the values that write a part."""
    return _STATEMENTS[part.statement]("?1"), [zlib.decompress(part.packed).decode()]


class Writes:
    """Each row's new contents, or None to delete it. A later write replaces an earlier one."""

    def __init__(self, meter: Meter | None = None) -> None:
        self.rows: defaultdict[TableMap[Any], dict[Key, bytes | None]] = defaultdict(dict)
        self.bulk: Sequence[Encoded] = ()
        self._meter = meter

    def __bool__(self) -> bool:
        return bool(self.rows or self.bulk)

    @property
    def is_large(self) -> bool:
        """Whether it deletes a campaign, which takes longer than its one row suggests."""
        campaigns = self.rows.get(tables.CAMPAIGNS, {})
        return None in campaigns.values() or any(p.statement == DISCARD for p in self.bulk)

    def may_affect(self, sql: str) -> bool:
        """Whether a query could read any of this."""
        return bool(self.bulk) or any(table.name in sql for table in self.rows)

    def add_bulk(self, parts: Sequence[Encoded]) -> None:
        """Rows that a worker has prepared. They are written before the others that wait."""
        for part in parts:
            self._spend(part.size, part.rows)
        self.bulk = parts

    def clear(self) -> None:
        self.rows.clear()
        self.bulk = ()

    def absorb(self, later: "Writes") -> None:
        self.bulk = (*self.bulk, *later.bulk)
        for table, rows in later.rows.items():
            self.rows[table].update(rows)

    def _by_statement(self) -> dict[str, list[bytes]]:
        found = {}
        for table, rows in self.rows.items():
            found[f"delete_{table.name}"] = [_row(k) for k, row in rows.items() if row is None]
            found[f"put_{table.name}"] = [row for row in rows.values() if row is not None]
        return found

    def encode(self) -> list[str | None]:
        """The parameters of WRITE_SQL."""
        found = map(self._by_statement().get, _STATEMENTS)
        return [_joined(rows).decode() if rows else None for rows in found]

    def encode_in_parts(self) -> list[Encoded]:
        """For very many rows. In the order of their keys, each part touches only a few pages."""
        for table, rows in self.rows.items():
            self.rows[table] = {key: rows[key] for key in sorted(rows)}
        found = self._by_statement()
        return [
            Encoded(name, zlib.compress(text := _joined(some), 1), len(some), len(text))
            for name in _STATEMENTS
            for some in _few_at_a_time(found.get(name, []))
        ]

    def _spend(self, size: int, rows: int = 1) -> None:
        if self._meter:
            self._meter.spend(rows * ROW_WRITTEN, size)

    def _put(self, table: TableMap[Any], key: Key, record: object) -> None:
        """Every row passes through here, so nothing is stored that cannot be read back."""
        if record is None:
            self._spend(0)
            self.rows[table][key] = None
            return
        try:
            self._spend(len(encoded := msgspec.json.encode(record)))
            table.decode(encoded)
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = plain(clip(str(error), 200))
            raise Refusal(f"That passes a limit on what I can store ({cause}).") from None
        lead = (*key, *[lookup(record) for lookup in table.lookups]) if table.lookups else key
        self.rows[table][key] = _row(lead, encoded)

    def campaign(self, campaign_id: int, campaign: Campaign | None) -> None:
        self._put(tables.CAMPAIGNS, (campaign_id,), campaign)

    def character(self, campaign_id: int, character_id: int, character: Character | None) -> None:
        self._put(tables.CHARACTERS, (campaign_id, character_id), character)
        if character is None:  # The journal does not follow references.
            self._put(tables.CARTS, (campaign_id, character_id), None)

    def member(self, campaign_id: int, member: Member) -> None:
        self._put(tables.MEMBERS, (campaign_id, member.user_id), member)

    def listing(self, campaign_id: int, listing: Listing, *, delete: bool = False) -> None:
        key = (campaign_id, listing.shop_id, fold(listing.name), listing.edits)
        self._put(tables.LISTINGS, key, None if delete else listing)

    def kit(self, campaign_id: int, name: str, kit: Kit | None) -> None:
        self._put(tables.KITS, (campaign_id, fold(name)), kit)

    def container(self, campaign_id: int, container: Container) -> None:
        kept = container if container.items else None
        self._put(tables.CONTAINERS, (campaign_id, container.id), kept)

    def cart(self, campaign_id: int, character_id: int, cart: Cart) -> None:
        self._put(tables.CARTS, (campaign_id, character_id), cart if cart.lines else None)

    def entry(self, campaign_id: int, entry: Entry) -> None:
        self._put(tables.LEDGER, (campaign_id, entry.number), entry)

    def request(self, campaign_id: int, entry: int, request: Request | None) -> None:
        self._put(tables.REQUESTS, (campaign_id, entry), request)

    def post(self, campaign_id: int, entry: int, post: Post | None) -> None:
        self._put(tables.POSTS, (campaign_id, entry), post)

    def redraw(self, campaign_id: int, entry: int, redraw: Redraw | None) -> None:
        self._put(tables.REDRAWS, (campaign_id, entry), redraw)

    def receipt(self, interaction_id: int, *, delete: bool = False) -> None:
        self._put(tables.RECEIPTS, (interaction_id,), None if delete else Receipt(interaction_id))


def _row(lead: Key, record: bytes = b"null") -> bytes:
    return b"%b:%b" % (msgspec.json.encode(msgspec.json.encode(lead).decode()), record)


def _joined(rows: list[bytes]) -> bytes:
    return b"{%b}" % b",".join(rows)


def _few_at_a_time(rows: list[bytes]) -> Iterator[list[bytes]]:
    some, size = list[bytes](), 0
    for row in rows:
        some.append(row)
        size += len(row)
        if len(some) == PART_ROWS or size >= PART_BYTES:
            yield some
            some, size = [], 0
    if some:
        yield some
