"""Writing a large change in short transactions, and yet wholly or not at all.

Its parts are first added to the journal table, with a last row that decides the change. They are
then applied in order, each leaving the journal as it is applied. After a crash, a change with that
last row is finished, and any other is dropped.
"""

import time
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path

import aiosqlite

from bot.store.caller_state import Fetch
from bot.store.connection import DURABLE, connect
from bot.store.tables import TABLES
from bot.store.writes import DISCARD, Encoded, unpack

SLICE_SECONDS = 0.005
SWEPT_AT_ONCE = 50
DECIDED = "decided"

Steps = AsyncIterator[None]  # Yields wherever a transaction may end.

_SWEEPS = [
    f"DELETE FROM {table.name} WHERE ({key}) IN (SELECT {key} FROM {table.name} "
    f"WHERE campaign_id IN (SELECT json_extract(key, '$[0]') FROM json_each(?)) "
    f"LIMIT {SWEPT_AT_ONCE})"
    for table in TABLES
    if table.in_campaign and (key := ", ".join(table.key))
]


async def unfinished(fetch: Fetch) -> list[int]:
    """The servers whose rows are part of the way through a change."""
    rows = await fetch("SELECT guild_id FROM journal WHERE statement = ?", [DECIDED])
    return [guild_id for (guild_id,) in rows]


class Journal:
    """Its connection checks no references: those hold only once a whole change is applied."""

    def __init__(
        self, connection: aiosqlite.Connection, turn: AbstractAsyncContextManager[object]
    ) -> None:
        self._connection = connection
        self._execute = connection.execute_fetchall
        self._turn = turn

    async def decide(self, guild_id: int, parts: Iterable[Encoded]) -> None:
        """Once this returns, the change will happen, so it must be known to break no constraint."""
        await self.drop(guild_id)
        await self._in_slices(self._adding(guild_id, [*parts, Encoded(DECIDED, b"")]))

    async def is_decided(self, guild_id: int) -> bool:
        return guild_id in await unfinished(self._execute)

    async def drop(self, guild_id: int) -> None:
        """Forget a change that was never decided."""
        await self._in_slices(self._removing(guild_id, apply=False))

    async def finish(self, guild_id: int) -> None:
        """Apply the rest of a change that was decided, or drop one that was not."""
        await self._in_slices(self._removing(guild_id, apply=await self.is_decided(guild_id)))

    async def recover(self) -> None:
        """Empty the journal of a database that nothing else is using."""
        if not await self._execute("SELECT 1 FROM sqlite_schema WHERE name = 'journal'"):
            return  # Format 1 has none.
        for (guild_id,) in await self._execute("SELECT DISTINCT guild_id FROM journal"):
            await self.finish(guild_id)

    async def _adding(self, guild_id: int, parts: list[Encoded]) -> Steps:
        for part in parts:
            yield
            row = [guild_id, part.statement, part.packed]
            await self._execute("INSERT INTO journal VALUES (NULL, ?, ?, ?)", row)

    async def _removing(self, guild_id: int, *, apply: bool) -> Steps:
        # Dropped from the end, so that what is left never looks like a decided change.
        first = (
            "SELECT id, statement, packed FROM journal WHERE guild_id = ? "
            f"ORDER BY id {'ASC' if apply else 'DESC'} LIMIT 1"
        )
        while found := await self._execute(first, [guild_id]):
            ((number, statement, packed),) = found
            if apply and statement != DECIDED:
                sql, values = unpack(Encoded(statement, packed))
                await self._execute(sql, values)
                for sweep in _SWEEPS if statement == DISCARD else ():
                    while (await self._connection.execute(sweep, values)).rowcount:
                        yield
            await self._execute("DELETE FROM journal WHERE id = ?", [number])
            yield

    async def _in_slices(self, steps: Steps) -> None:
        more = True
        while more:
            async with self._turn:
                try:
                    more = await self._slice(steps)
                finally:
                    await self._connection.rollback()  # Does nothing if the slice committed.

    async def _slice(self, steps: Steps) -> bool:
        await self._execute("BEGIN IMMEDIATE")
        more, end = False, time.perf_counter() + SLICE_SECONDS
        async for _ in steps:
            if more := time.perf_counter() > end:
                break
        await self._connection.commit()
        return more


@asynccontextmanager
async def opened(
    path: Path, turn: AbstractAsyncContextManager[object] | None = None
) -> AsyncIterator[Journal]:
    """`turn` is entered for each transaction, where others write too."""
    async with connect(path, "rw") as connection:
        await connection.executescript(f"{DURABLE} PRAGMA foreign_keys = OFF;")
        yield Journal(connection, turn or nullcontext())


async def recover(path: Path) -> None:
    async with opened(path) as journal:
        await journal.recover()
