"""The open database: a few connections that read, and one that writes in batches."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bot import limits
from bot.fair import FairShare
from bot.store import backups, journal, rehearsal, schema
from bot.store.batch import Decision, Job
from bot.store.budget import STEPS_AT_A_TIME, Budget
from bot.store.caller_state import Address
from bot.store.connection import DURABLE, claim, connect, host_problems
from bot.store.large_jobs import LargeJobs
from bot.store.writer import Writer
from bot.store.writes import SETUP_SQL, Writes

READERS = 3
EVERY_SERVER = -1
# Reading a larger file through would slow every start. Each backup checks it instead.
CHECKED_AT_START = 32 * limits.MIB


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._resources = AsyncExitStack()
        self._reading = FairShare(READERS)
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        with host_problems():
            async with AsyncExitStack() as resources:
                resources.callback((await asyncio.to_thread(claim, self.path)).release)
                self._writer = await resources.enter_async_context(connect(self.path, "rw"))
                await self._prepare()
                self._idle_readers = [
                    await resources.enter_async_context(connect(self.path, "ro"))
                    for _ in range(READERS)
                ]
                for reader in self._idle_readers:  # Any commit empties a reader's cache.
                    await reader.executescript("PRAGMA cache_size = -256")
                self._large = LargeJobs(self.path, self._writing, self._reading)
                resources.callback(self._large.close)
                self._queue = Writer(self._writer, await self._meter(), self._writing, self._large)
                resources.push_async_callback(self._queue.drain)
                self._resources = resources.pop_all()

    async def _prepare(self) -> None:
        version = await schema.version(self._writer)
        if self.path.stat().st_size <= CHECKED_AT_START:
            await schema.require_sound(self._writer)
        if 0 < version < len(schema.MIGRATIONS):
            await backups.take(self.path, "migration", datetime.now(UTC))
        await self._writer.executescript(f"PRAGMA journal_mode = WAL; {DURABLE}")
        rehearsal.sweep(self.path)
        await journal.recover(self.path)
        await schema.migrate(self._writer, version)
        await self._writer.executescript(
            f"""
            PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
            {SETUP_SQL}
            -- Whatever the last run left unsent is due now.
            UPDATE posts SET retry_at = 0 WHERE retry_at IS NOT NULL;
            UPDATE redraws SET retry_at = 0, document = json_set(document, '$.retry_at', 0);
            """
        )

    async def _meter(self) -> Budget:
        budget = Budget()
        self._writer.row_factory = budget.count_row  # type: ignore[assignment]
        await self._writer.set_progress_handler(budget.count_steps, STEPS_AT_A_TIME)
        return budget

    async def close(self) -> None:
        await self._resources.aclose()

    async def fetch(self, sql: str, values: Sequence[Any], guild_id: int = EVERY_SERVER) -> Any:
        """Read what is committed. The only write that this waits for is the server's large one."""
        async with self._reading.queue(guild_id):
            await self._large.finish(guild_id)
            async with self._reading.places:
                reader = self._idle_readers.pop()
                try:
                    with host_problems():
                        return await reader.execute_fetchall(sql, values)
                finally:
                    self._idle_readers.append(reader)

    @property
    def unfinished(self) -> set[int]:
        """The servers with a large change that is saved, but not yet all in its tables."""
        return self._large.unfinished

    async def finish(self, guild_id: int) -> bool:
        """Apply the rest of the server's large change. False if the disk would not take it."""
        return await self._large.try_to_finish(guild_id)

    def commit(self, address: Address, decide: Decision) -> asyncio.Future[Any]:
        """Run `decide` with nothing else writing for its server, and answer once that is on disk.

        It may be run more than once, and in another thread. Only the last run counts.
        """
        job = Job(address, decide, asyncio.get_running_loop().create_future())
        self._queue.add(job)
        return job.answer

    def notes(self) -> Writes:
        """Where to record how a delivery went. It gets no commit of its own if one is near."""
        return self._queue.notes()

    async def settle(self) -> bool:
        """Write the notes that wait. False if the disk would not take them."""
        return await self._queue.settle()

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the database, so that it keeps nothing that was erased.

        False if a reader still needs it.
        """
        with host_problems():
            async with connect(self.path, "rw") as connection:
                # Every write waits behind the second checkpoint, so it soon gives up on a reader.
                await connection.executescript(f"{DURABLE} PRAGMA busy_timeout = 20;")
                await connection.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")
                async with self._writing:
                    ((busy, _, _),) = await connection.execute_fetchall(
                        "PRAGMA wal_checkpoint(TRUNCATE)"
                    )
        return not busy
