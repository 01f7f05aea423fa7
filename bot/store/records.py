"""Every read within one campaign. None of them can reach another's rows."""

from collections.abc import AsyncIterator, Iterable
from typing import Any

import msgspec

from bot.catalog.item import Item
from bot.model.campaign import Campaign, Member, Removal
from bot.model.character import Character
from bot.model.entry import Entry, Kind, Post, Request
from bot.store import tables
from bot.store.caller_state import Fetch
from bot.store.tables import R, TableMap

_ONE_OF = "IN (SELECT value FROM json_each(?))"


def _list(values: Iterable[object]) -> str:
    return msgspec.json.encode(list(values)).decode()


class Records:
    def __init__(self, fetch: Fetch, campaign_id: int) -> None:
        self.fetch = fetch
        self.campaign_id = campaign_id

    async def _all(
        self, table: TableMap[R], rest: str = "", *values: object, by: str = ""
    ) -> list[R]:
        """`by` names an index, where SQLite would rather walk all of the campaign's rows."""
        index = f"INDEXED BY {by}" if by else ""
        sql = f"SELECT {table.json} FROM {table.name} {index} WHERE campaign_id = ? {rest}"
        return [table.decode(row) for (row,) in await self.fetch(sql, [self.campaign_id, *values])]

    async def _one(self, table: TableMap[R], rest: str, *values: object) -> R | None:
        return next(iter(await self._all(table, f"{rest} LIMIT 1", *values)), None)

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        return list(await self.fetch(sql, [self.campaign_id, *values]))

    async def campaign(self) -> Campaign | None:
        rows = await self._rows(f"SELECT {tables.CAMPAIGNS.json} FROM campaigns WHERE id = ?")
        return tables.CAMPAIGNS.decode(rows[0][0]) if rows else None

    # Characters

    async def character(self, character_id: int | None) -> Character | None:
        return await self._one(tables.CHARACTERS, "AND id = ?", character_id)

    async def character_named(self, folded: str) -> Character | None:
        return await self._one(tables.CHARACTERS, "AND folded = ? AND NOT retired", folded)

    async def namesakes(self, folded: str) -> list[Character]:
        """Retired ones too, oldest first."""
        return await self._all(tables.CHARACTERS, "AND folded = ? ORDER BY id", folded)

    async def characters(self, ids: Iterable[int | None]) -> dict[int, Character]:
        return {
            c.id: c for c in await self._all(tables.CHARACTERS, f"AND id {_ONE_OF}", _list(ids))
        }

    async def party(self) -> list[Character]:
        return await self._all(tables.CHARACTERS, "AND NOT retired ORDER BY folded")

    async def everyone(self) -> list[Character]:
        return await self._all(tables.CHARACTERS, "ORDER BY id")

    async def unsettled(self) -> list[Character]:
        """Those in debt, with a payment to choose, or still in creation."""
        return await self._all(
            tables.CHARACTERS,
            "AND NOT retired AND coalesce(debt, unpaid, pool) IS NOT NULL ORDER BY folded",
        )

    async def owned_by(self, user_id: int | None) -> list[Character]:
        """Retired characters too."""
        owned = await self._all(
            tables.CHARACTERS, "AND owner_id = ?", user_id, by="characters_by_owner"
        )
        return sorted(owned, key=lambda character: character.id)

    async def names(self, owner_id: int | None, *, retired: bool = False) -> list[str]:
        rows = await self._rows(
            "SELECT name FROM characters WHERE campaign_id = ?1 "
            f"{'' if owner_id is None else 'AND owner_id = ?2'} AND retired <= ?3",
            owner_id,
            retired,
        )
        return [name for (name,) in rows]

    async def member(self, user_id: int) -> Member | None:
        return await self._one(tables.MEMBERS, "AND user_id = ?", user_id)

    async def members(self) -> list[Member]:
        return await self._all(tables.MEMBERS)

    # The catalog

    async def item(self, folded: str) -> Item | None:
        return await self._one(tables.ITEMS, "AND folded = ?", folded)

    async def stocks(self, folded: Iterable[str]) -> dict[str, int | None]:
        sql = f"SELECT folded, stock FROM items WHERE campaign_id = ? AND folded {_ONE_OF}"
        return dict(await self._rows(sql, _list(folded)))

    async def sold_out(self) -> set[str]:
        sql = "SELECT name FROM items INDEXED BY items_sold_out WHERE campaign_id = ? AND stock = 0"
        return {name for (name,) in await self._rows(sql)}

    async def items(self) -> dict[str, Item]:
        # One row, since SQLite hands the interpreter lock back and forth for each.
        ((rows,),) = await self._rows(
            f"SELECT json_group_object(folded, {tables.ITEMS.json}) FROM items "
            "WHERE campaign_id = ?"
        )
        return msgspec.json.decode(rows, type=dict[str, Item], strict=False)

    async def removals(self) -> list[Removal]:
        return await self._all(tables.REMOVALS)

    # The ledger

    async def entry(self, number: int | None) -> Entry | None:
        return await self._one(tables.LEDGER, "AND number = ?", number)

    async def entries(self) -> AsyncIterator[Entry]:
        """The whole ledger, oldest first, without holding it all."""
        page: list[Entry] = await self._after(0)
        while page:
            for entry in page:
                yield entry
            page = await self._after(page[-1].number)

    async def _after(self, after: int, limit: int = 2_000) -> list[Entry]:
        return await self._all(
            tables.LEDGER, "AND number > ? ORDER BY number LIMIT ?", after, limit
        )

    async def sequels(self, number: int | None) -> list[Entry]:
        return await self._all(tables.LEDGER, "AND about = ? ORDER BY number", number)

    async def latest(
        self,
        character_id: int | None,
        limit: int,
        *,
        before: int | None = None,
        standing: Iterable[Kind] | None = None,
    ) -> list[Entry]:
        """Newest first. With `standing`, only entries of those kinds that are not undone."""
        condition = "number < ?2 AND (?3 IS NULL OR undone_by IS NULL AND kind IN {})".format(
            "(SELECT value FROM json_each(?3))"
        )
        newest = f"{condition} ORDER BY number DESC LIMIT ?4"
        values = (before or 2**62, None if standing is None else _list(standing), limit)
        if character_id is None:
            return await self._all(tables.LEDGER, f"AND {newest}", *values)
        numbers = " UNION ALL ".join(
            f"SELECT * FROM (SELECT number FROM ledger INDEXED BY ledger_by_{role} "
            f"WHERE campaign_id = ?1 AND {role}_id = ?5 AND {newest})"
            for role in ("character", "other")
        )
        rest = f"AND number IN ({numbers}) ORDER BY number DESC LIMIT ?4"
        return await self._all(tables.LEDGER, rest, *values, character_id)

    async def naming(self, user_id: int, character_ids: Iterable[int]) -> list[Entry]:
        """Entries that a member made, or that are about these characters."""
        ids = _list(character_ids)
        rest = f"AND (actor_id = ? OR character_id {_ONE_OF} OR other_id {_ONE_OF})"
        return await self._all(tables.LEDGER, rest, user_id, ids, ids)

    async def deeds(self, first: int, last: int) -> list[tuple[int, str, str, int]]:
        """Character, what they did, with which item, and how many, between two entries."""
        return await self._rows(
            """
            WITH span AS (
                SELECT * FROM ledger WHERE campaign_id = ?1 AND number BETWEEN ?2 AND ?3
                AND undone_by IS NULL AND character_id IS NOT NULL AND kind != 'undone')
            SELECT character_id, kind, json_extract(detail, '$.name'),
                sum(coalesce(json_extract(detail, '$.quantity'), 1))
            FROM span WHERE kind IN ('bought', 'sold') GROUP BY 1, 2, 3
            UNION ALL
            SELECT DISTINCT character_id,
                iif(json_type(effects, '$[0].after.debt') = 'null', 'out of debt', 'into debt'),
                '', 1
            FROM span
            WHERE json_type(effects, '$[0].after.debt') != json_type(effects, '$[0].before.debt')
            """,
            first,
            last,
        )

    async def last_channel(self) -> int | None:
        """Where the campaign was last played. A GM's chores count only if nothing else does."""
        chores = _list([Kind.CAMPAIGN, Kind.ADJUSTED, Kind.UNDONE, Kind.FROZEN, Kind.UNFROZEN])
        rest = f"AND channel_id IS NOT NULL AND kind NOT {_ONE_OF} ORDER BY number DESC"
        entry = await self._one(tables.LEDGER, rest, chores) or await self._one(
            tables.LEDGER, rest, "[]"
        )
        return entry.channel_id if entry else None

    # What is waiting

    async def request(self, entry: int) -> Request | None:
        return await self._one(tables.REQUESTS, "AND entry = ?", entry)

    async def requests(self) -> list[Request]:
        return await self._all(tables.REQUESTS)

    async def waiting(self, user_id: int | None = None) -> list[Entry]:
        return await self._all(
            tables.LEDGER,
            "AND number IN (SELECT entry FROM requests WHERE campaign_id = ?1 "
            "AND user_id = coalesce(?2, user_id)) ORDER BY number",
            user_id,
        )

    async def posted(self, topic: int) -> list[Post]:
        return await self._all(
            tables.POSTS, "AND topic = ? AND retry_at IS NULL", topic, by="posts_by_topic"
        )

    async def unsent(self) -> list[Post]:
        return await self._all(
            tables.POSTS, "AND retry_at IS NOT NULL ORDER BY entry", by="posts_unsent"
        )
