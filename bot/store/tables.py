"""How each record maps to its table.

Records cross to and from the database thread as JSON, which msgspec and SQLite both handle in C.
That lets one statement carry any number of rows.
"""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct, inspect

from bot.catalog.item import Item
from bot.model.campaign import Campaign, Member, Removal
from bot.model.character import Character, Holding
from bot.model.entry import Entry, Post, Request

R = TypeVar("R", bound=Struct)

_NESTED = (inspect.StructType, inspect.CollectionType, inspect.TupleType, inspect.DictType)


def _holds_json(kind: inspect.Type) -> bool:
    options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return any(isinstance(option, _NESTED) for option in options)


class TableMap(Generic[R]):
    """A table with a column for each field of `record`.

    A row to write is `[lead, record]`. `lead` holds the primary key, then any `extra` columns.
    Fields in `joined` have no column, and are read with the SQL given there.
    """

    def __init__(
        self,
        name: str,
        record: type[R],
        key: str,
        extra: str = "",
        joined: Mapping[str, str] | None = None,
        only_if: str = "true",
    ) -> None:
        self.name = name
        self.key = key.split()
        self._decoder = msgspec.json.Decoder(record, strict=False)  # SQLite's true is 1.
        described = inspect.type_info(record)
        assert isinstance(described, inspect.StructType)
        joined = joined or {}
        fields = {f.name: _holds_json(f.type) for f in described.fields if f.name not in joined}

        read = {
            f: f'json({name}."{f}")' if nested else f'{name}."{f}"' for f, nested in fields.items()
        }
        self.json = "json_object({})".format(
            ", ".join(f"'{field}', {sql}" for field, sql in {**read, **joined}.items())
        )
        lead = {column: f"$[0][{n}]" for n, column in enumerate(self.key + extra.split())}
        self._paths = lead | {field: f"$[1].{field}" for field in fields if field not in lead}
        self._only_if = only_if

    def decode(self, row: Any) -> R:
        return self._decoder.decode(row)

    def put_sql(self, rows: str) -> str:
        columns = ", ".join(f'"{column}"' for column in self._paths)
        values = ", ".join(f"json_extract(value, '{path}')" for path in self._paths.values())
        updates = ", ".join(f'"{c}" = excluded."{c}"' for c in self._paths if c not in self.key)
        return (
            f"INSERT INTO {self.name} ({columns}) SELECT {values} FROM json_each({rows}) "
            f"WHERE {self._only_if} ON CONFLICT ({', '.join(self.key)}) "
            + (f"DO UPDATE SET {updates}" if updates else "DO NOTHING")
        )

    def delete_sql(self, keys: str) -> str:
        values = ", ".join(f"json_extract(value, '$[{n}]')" for n in range(len(self.key)))
        return (
            f"DELETE FROM {self.name} WHERE {keys} IS NOT NULL "
            f"AND ({', '.join(self.key)}) IN (SELECT {values} FROM json_each({keys}))"
        )


class Receipt(Struct, frozen=True):
    interaction_id: int


CAMPAIGNS = TableMap("campaigns", Campaign, "id")
HOLDINGS = TableMap("holdings", Holding, "campaign_id character_id name cost found")
CHARACTERS = TableMap(
    "characters",
    Character,
    "campaign_id id",
    extra="folded",
    joined={
        "items": f"""json((
            SELECT json_group_array({HOLDINGS.json}) FROM holdings
            WHERE campaign_id = characters.campaign_id AND character_id = characters.id))"""
    },
)
MEMBERS = TableMap("members", Member, "campaign_id user_id")
ITEMS = TableMap(
    "items",
    Item,
    "campaign_id folded",
    joined={"price": "NULL", "details": "json('[]')", "service": "0"},
)
REMOVALS = TableMap("removals", Removal, "campaign_id folded")
LEDGER = TableMap("ledger", Entry, "campaign_id number")
REQUESTS = TableMap("requests", Request, "campaign_id entry")
POSTS = TableMap(
    "posts",
    Post,
    "campaign_id entry",
    # A campaign can be deleted while one of its posts is on the way to Discord.
    only_if="json_extract(value, '$[0][0]') IN (SELECT id FROM campaigns)",
)
RECEIPTS = TableMap("receipts", Receipt, "interaction_id")

# Parents before children.
TABLES: tuple[TableMap[Any], ...] = (
    CAMPAIGNS,
    CHARACTERS,
    MEMBERS,
    HOLDINGS,
    ITEMS,
    REMOVALS,
    LEDGER,
    REQUESTS,
    POSTS,
    RECEIPTS,
)
