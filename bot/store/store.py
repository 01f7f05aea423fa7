"""The open database: one connection that reads, and one that writes in batches."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bot import limits
from bot.store import backups, schema
from bot.store.batch import Batch, Decision, Job
from bot.store.caller_state import Address
from bot.store.connection import claim, connect, explained, host_problems
from bot.store.writes import SETUP_SQL, Writes

log = logging.getLogger(__name__)

BATCH_SIZE = 256
# Reading a larger file through would slow every start. Each backup checks it instead.
CHECKED_AT_START = 32 * limits.MIB
# How long a note that a post was sent waits for a change whose commit it can share.
NOTE_DELAY = 0.02


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._resources = AsyncExitStack()
        self._jobs: list[Job] = []
        self._notes = Writes()
        self._notes_failed = False
        self._note_timer: asyncio.TimerHandle | None = None
        self._writing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        with host_problems():
            async with AsyncExitStack() as resources:
                resources.callback((await asyncio.to_thread(claim, self.path)).release)
                self._writer = await resources.enter_async_context(connect(self.path, "rw"))
                await self._prepare()
                self._reader = await resources.enter_async_context(connect(self.path, "ro"))
                resources.push_async_callback(self.settle)
                self._resources = resources.pop_all()

    async def _prepare(self) -> None:
        version = await schema.version(self._writer)
        if self.path.stat().st_size <= CHECKED_AT_START:
            await schema.require_sound(self._writer)
        if 0 < version < len(schema.MIGRATIONS):
            await backups.take(self.path, "migration", datetime.now(UTC))
        # Without fullfsync, macOS leaves a commit in the disk's own cache.
        await self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; "
            "PRAGMA secure_delete = ON;"
        )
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

    async def close(self) -> None:
        await self._resources.aclose()

    async def fetch(self, sql: str, values: Sequence[Any]) -> Any:
        """Read what is committed. This never waits for a write."""
        with host_problems():
            return await self._reader.execute_fetchall(sql, values)

    def commit(self, address: Address, decide: Decision) -> asyncio.Future[Any]:
        """Run `decide` with nothing else writing. Its answer comes once its writes are on disk."""
        job = Job(address, decide, asyncio.get_running_loop().create_future())
        self._jobs.append(job)
        self._start_writing()
        return job.answer

    def notes(self) -> Writes:
        """Where to record how a delivery went. It gets no commit of its own if one is near."""
        if self._note_timer is None:
            self._note_timer = asyncio.get_running_loop().call_later(NOTE_DELAY, self._notes_due)
        return self._notes

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the database, so that it keeps nothing that was erased.

        False if a reader still needs it.
        """
        with host_problems():
            async with connect(self.path, "rw") as connection:
                await connection.execute("PRAGMA busy_timeout = 20")  # It holds up writes.
                ((busy, _, _),) = await connection.execute_fetchall(
                    "PRAGMA wal_checkpoint(TRUNCATE)"
                )
        return not busy

    def _stop_note_timer(self) -> None:
        if self._note_timer:
            self._note_timer.cancel()
            self._note_timer = None

    def _notes_due(self) -> None:
        self._stop_note_timer()
        if self._notes:
            self._start_writing()

    async def settle(self) -> bool:
        """Write all that waits. False if the disk would not take it."""
        self._notes_due()
        if self._writing:
            await asyncio.shield(self._writing)
        return not self._notes_failed

    def _start_writing(self) -> None:
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_all())

    async def _write_all(self) -> None:
        try:
            while True:
                jobs, self._jobs = self._jobs[:BATCH_SIZE], self._jobs[BATCH_SIZE:]
                await self._write(jobs)
                if not self._jobs and (self._note_timer or self._notes_failed or not self._notes):
                    return
        finally:
            self._writing = None

    async def _write(self, jobs: list[Job]) -> None:
        self._stop_note_timer()
        notes, self._notes = self._notes, Writes()
        try:
            answers = await Batch(self._writer, notes).run(jobs)
            self._notes_failed = False
        except Exception as error:
            with suppress(sqlite3.Error):
                await self._writer.rollback()
            notes.absorb(self._notes)
            self._notes, self._notes_failed = notes, bool(notes)
            if len(jobs) > 1 and explained(error) is error:
                # One job is at fault, not the disk. Nobody has seen their dice; run each alone.
                for job in jobs:
                    await self._write([job])
                return
            if not jobs:
                log.error("Could not record which posts were sent: %s", explained(error))
            answers = [explained(error) for _ in jobs]
        for job, answer in zip(jobs, answers, strict=True):
            if job.answer.cancelled():
                continue
            if isinstance(answer, Exception):
                job.answer.set_exception(answer)
            else:
                job.answer.set_result(answer)
