"""Rows waiting to be written, and the one statement that writes them all."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any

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
from bot.store.tables import TABLES, Receipt, TableMap
from bot.text import clip, fold, plain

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
    """Each row's new contents, or None to delete it. A later write replaces an earlier one."""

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

    def _put(self, table: TableMap[Any], key: Key, record: object) -> None:
        """Every row passes through here, so nothing is stored that cannot be read back."""
        if record is None:
            self.rows[table][key] = None
            return
        try:
            table.decode(encoded := msgspec.json.encode(record))
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = plain(clip(str(error), 200))
            raise Refusal(f"That passes a limit on what I can store ({cause}).") from None
        lead = (*key, *[lookup(record) for lookup in table.lookups]) if table.lookups else key
        self.rows[table][key] = lead, msgspec.Raw(encoded)

    def campaign(self, campaign_id: int, campaign: Campaign | None) -> None:
        self._put(tables.CAMPAIGNS, (campaign_id,), campaign)

    def character(self, campaign_id: int, character_id: int, character: Character | None) -> None:
        self._put(tables.CHARACTERS, (campaign_id, character_id), character)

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


def _json(rows: list[Any]) -> str | None:
    return msgspec.json.encode(rows).decode() if rows else None
