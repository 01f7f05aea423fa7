"""How each record maps to its table.

Records cross to and from the database thread as JSON, which msgspec and SQLite both handle in C.
That lets one statement carry any number of rows.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct, inspect

from bot.catalog.catalog import Line
from bot.catalog.item import Kit
from bot.model.campaign import Campaign
from bot.model.character import Character, Member
from bot.model.entry import Entry, Request
from bot.model.holdings import Container
from bot.model.post import Post, Redraw
from bot.model.shop import Cart, Listing
from bot.rules.scale import Price
from bot.text import fold

R = TypeVar("R", bound=Struct)

_NESTED = (inspect.StructType, inspect.CollectionType, inspect.TupleType, inspect.DictType)
# A campaign can be deleted while one of its posts is on the way to Discord.
_CAMPAIGN_EXISTS = "json_extract(key, '$[0]') IN (SELECT id FROM campaigns)"
# Notes on posts share every server's batches, so one that broke a reference would fail them all.
_ENTRY_EXISTS = (
    f"{_CAMPAIGN_EXISTS} AND EXISTS (SELECT 1 FROM ledger "
    "WHERE campaign_id = json_extract(key, '$[0]') AND number = json_extract(key, '$[1]'))"
)


def _fields(record: type[Struct]) -> dict[str, bool]:
    """Each field's name, and whether its column holds JSON."""

    def holds_json(kind: inspect.Type) -> bool:
        options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
        return any(isinstance(option, _NESTED) for option in options)

    described = inspect.type_info(record)
    assert isinstance(described, inspect.StructType)
    return {field.name: holds_json(field.type) for field in described.fields}


class TableMap(Generic[R]):
    """Rows to write are one JSON object. Each value is a record, and its name is a JSON array
    of the key and any `lookups`, so that SQLite need not parse a long record to find them.

    With `lookups`, the record is stored whole in a column called `document`, and each lookup is a
    column worked out from it. Without, each field of the record has a column.
    """

    def __init__(
        self,
        name: str,
        record: type[R],
        key: str,
        lookups: dict[str, Callable[[R], object]] | None = None,
        only_if: str = "true",
    ) -> None:
        self.name = name
        self.key = key.split()
        self.in_campaign = self.key[0] == "campaign_id"
        self.decode = msgspec.json.Decoder(record, strict=False).decode  # SQLite's true is 1.
        self.lookups = tuple((lookups or {}).values())
        self._only_if = only_if
        lead = enumerate([*self.key, *(lookups or ())])
        self._columns = {column: f"json_extract(key, '$[{n}]')" for n, column in lead}
        if lookups is not None:
            self.json = f"{name}.document"
            self._columns["document"] = "value"
        else:
            fields = _fields(record)
            columns = (
                f"'{field}', " + (f"json({name}.{field})" if nested else f"{name}.{field}")
                for field, nested in fields.items()
            )
            self.json = f"json_object({', '.join(columns)})"
            self._columns |= {
                f: f"json_extract(value, '$.{f}')" for f in fields if f not in self.key
            }

    def put_sql(self, rows: str) -> str:
        values = ", ".join(self._columns.values())
        updates = ", ".join(f"{c} = excluded.{c}" for c in self._columns if c not in self.key)
        return (
            f"INSERT INTO {self.name} ({', '.join(self._columns)}) "
            f"SELECT {values} FROM json_each({rows}) "
            f"WHERE {self._only_if} ON CONFLICT ({', '.join(self.key)}) "
            + (f"DO UPDATE SET {updates}" if updates else "DO NOTHING")
        )

    def delete_sql(self, keys: str) -> str:
        values = ", ".join(f"json_extract(key, '$[{n}]')" for n in range(len(self.key)))
        return (
            f"DELETE FROM {self.name} WHERE {keys} IS NOT NULL "
            f"AND ({', '.join(self.key)}) IN (SELECT {values} FROM json_each({keys}))"
        )


class Receipt(Struct, frozen=True):
    interaction_id: int


class ShelfLine(Line, frozen=True, gc=False, omit_defaults=True):
    """What it takes to find a listing. An index holds these, so a whole shop is quick to read."""

    removed: bool = False
    scale: str = "levels"
    price: Price | None = None


def _shelf_line(listing: Listing) -> ShelfLine:
    return ShelfLine(*(getattr(listing, field) for field in ShelfLine.__struct_fields__))


CAMPAIGNS = TableMap(
    "campaigns",
    Campaign,
    "id",
    {
        "guild_id": lambda campaign: campaign.guild_id,
        "place_id": lambda campaign: campaign.place_id,
        "wake_at": lambda campaign: campaign.wake_at,
        "in_event": lambda campaign: any(s.is_open and s.event for s in campaign.sessions),
    },
)
CHARACTERS = TableMap(
    "characters",
    Character,
    "campaign_id id",
    {
        "owner_id": lambda character: character.owner_id,
        "name": lambda character: character.name,
        "folded": lambda character: fold(character.name),
        "retired": lambda character: character.retired,
        "secret": lambda character: character.secret,
        "unsettled": lambda c: bool(c.debt or c.unpaid or c.in_creation),
    },
)
MEMBERS = TableMap("members", Member, "campaign_id user_id")
LISTINGS = TableMap(
    "listings",
    Listing,
    "campaign_id shop_id folded edits",
    {
        "serial": lambda listing: listing.serial,
        "sold_out_at": lambda listing: listing.stocked if listing.stock == 0 else None,
        "line": _shelf_line,
    },
)
KITS = TableMap("kits", Kit, "campaign_id folded", {})
CONTAINERS = TableMap("containers", Container, "campaign_id id", {})
CARTS = TableMap("carts", Cart, "campaign_id character_id", {})
LEDGER = TableMap("ledger", Entry, "campaign_id number")
REQUESTS = TableMap("requests", Request, "campaign_id entry")
POSTS = TableMap("posts", Post, "campaign_id entry", only_if=_ENTRY_EXISTS)
REDRAWS = TableMap(
    "redraws",
    Redraw,
    "campaign_id entry",
    {"retry_at": lambda redraw: redraw.retry_at},
    only_if=_CAMPAIGN_EXISTS,
)
RECEIPTS = TableMap("receipts", Receipt, "interaction_id")

# Parents before children.
TABLES: tuple[TableMap[Any], ...] = (
    *(CAMPAIGNS, CHARACTERS, MEMBERS, LISTINGS, KITS, CONTAINERS, CARTS),
    *(LEDGER, REQUESTS, POSTS, REDRAWS, RECEIPTS),
)
