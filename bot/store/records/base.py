"""What every read within a campaign is built from."""

import asyncio
from collections.abc import Iterable
from typing import Any

import msgspec

from bot.model.campaign import Campaign
from bot.store import tables
from bot.store.caller_state import Fetch
from bot.store.tables import R, TableMap

ONE_OF = "IN (SELECT value FROM json_each(?))"
DECODED_AT_ONCE = 64 * 1024


def as_json(values: Iterable[object]) -> str:
    return msgspec.json.encode(list(values)).decode()


class BaseRecords:
    def __init__(self, fetch: Fetch, campaign_id: int) -> None:
        self.fetch = fetch
        self.campaign_id = campaign_id

    async def _all(
        self, table: TableMap[R], rest: str = "", *values: object, by: str = ""
    ) -> list[R]:
        """`by` names an index, where SQLite would rather walk all of the campaign's rows."""
        index = f"INDEXED BY {by}" if by else ""
        sql = f"SELECT {table.json} FROM {table.name} {index} WHERE campaign_id = ? {rest}"
        found, decoded = [], 0
        for (row,) in await self.fetch(sql, [self.campaign_id, *values]):
            if decoded > DECODED_AT_ONCE:
                decoded = 0
                await asyncio.sleep(0)  # Other commands get a turn.
            found.append(table.decode(row))
            decoded += len(row)
        return found

    async def _one(self, table: TableMap[R], rest: str, *values: object, by: str = "") -> R | None:
        return next(iter(await self._all(table, f"{rest} LIMIT 1", *values, by=by)), None)

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        return list(await self.fetch(sql, [self.campaign_id, *values]))

    async def campaign(self) -> Campaign | None:
        rows = await self._rows("SELECT document FROM campaigns WHERE id = ?")
        return tables.CAMPAIGNS.decode(rows[0][0]) if rows else None
