"""Jobs that are too large for the shared writer. Only their own server waits for them."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.errors import HostProblem, InDoubt
from bot.fair import FairShare
from bot.store import journal
from bot.store.batch import Job
from bot.store.connection import explained, host_problems
from bot.store.journal import Journal
from bot.store.rehearsal import rehearse
from bot.store.writes import Encoded

log = logging.getLogger(__name__)

REHEARSALS = 2


class _Turn:
    """The writer's lock. Slices queue for it one at a time, so a batch waits for at most one."""

    def __init__(self, writer: asyncio.Lock) -> None:
        self._among_slices, self._writer = asyncio.Lock(), writer

    async def __aenter__(self) -> None:
        async with self._among_slices:
            await self._writer.acquire()

    async def __aexit__(self, *error: object) -> None:
        self._writer.release()


class LargeJobs:
    def __init__(self, path: Path, writer: asyncio.Lock, readers: FairShare) -> None:
        self._path = path
        self._turn = _Turn(writer)
        self._readers = readers
        self._threads = ThreadPoolExecutor(REHEARSALS, "rehearsal")
        # Servers with a change that may be decided, but that the disk has not taken all of.
        self.unfinished: set[int] = set()

    async def run(self, job: Job) -> Any:
        """Nothing else may write for the job's server meanwhile."""
        guild_id = job.address.guild_id
        async with self._readers.queue(guild_id):
            await self.finish(guild_id)
        with host_problems():
            answer, parts = await asyncio.get_running_loop().run_in_executor(
                self._threads, rehearse, self._path, job
            )
        if not parts:
            return answer
        with host_problems():
            async with journal.opened(self._path, self._turn) as changes:
                await self._decide(changes, guild_id, parts)
        await self.try_to_finish(guild_id)
        return answer

    async def _decide(self, changes: Journal, guild_id: int, parts: list[Encoded]) -> None:
        try:
            await changes.decide(guild_id, parts)
        except Exception as error:
            with suppress(Exception):  # Free the space that its parts take, if we can.
                await changes.drop(guild_id)
            try:  # If its last row is still there, the next start would apply it, so it stands.
                stands = await changes.is_decided(guild_id)
            except Exception:
                self.unfinished.add(guild_id)  # Nothing may be written on top of it.
                raise InDoubt(str(explained(error))) from error
            if not stands:
                raise
        self.unfinished.add(guild_id)

    async def try_to_finish(self, guild_id: int) -> bool:
        async with self._readers.queue(guild_id):
            try:
                await self.finish(guild_id)
            except HostProblem as problem:
                log.error("A large change is saved, but its server must wait: %s", problem)
                return False
        return True

    async def finish(self, guild_id: int) -> None:
        """Call it before the server's rows are read, at the head of its queue of readers."""
        if guild_id in self.unfinished:
            with host_problems():
                async with journal.opened(self._path, self._turn) as changes:
                    await changes.finish(guild_id)
            self.unfinished.remove(guild_id)

    def close(self) -> None:
        self._threads.shutdown()
