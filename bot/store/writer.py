"""The queue for the one connection that writes. Servers take turns at it."""

import asyncio
import logging
import sqlite3
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiosqlite

from bot.errors import Refusal
from bot.store.batch import Batch, Job
from bot.store.budget import Budget, TooLarge
from bot.store.connection import explained
from bot.store.large_jobs import LargeJobs
from bot.store.writes import Writes

log = logging.getLogger(__name__)

BATCH_SIZE = 256
# How long a note that a post was sent waits for a change whose commit it can share.
NOTE_DELAY = 0.02
NOTE_RETRY = 30  # After the disk refused them.


def _in_turns(jobs: list[Job]) -> list[Job]:
    """Every server's first job, then every server's second, and so on."""
    ahead = Counter[int]()

    def place(job: Job) -> int:
        ahead[job.address.guild_id] += 1
        return ahead[job.address.guild_id]

    return sorted(jobs, key=place) if len(jobs) > 1 else jobs


def _answer(job: Job, answer: Any) -> None:
    if job.answer.cancelled():
        return
    if isinstance(answer, Refusal):
        # Its frames lead back to the job, and that circle would keep an upload in memory.
        answer.__context__ = None
        job.answer.set_exception(answer.with_traceback(None))
    elif isinstance(answer, Exception):
        job.answer.set_exception(answer)
    else:
        job.answer.set_result(answer)


class Writer:
    def __init__(
        self, connection: aiosqlite.Connection, budget: Budget, turn: asyncio.Lock, large: LargeJobs
    ) -> None:
        self._connection = connection
        self._budget = budget
        self._turn = turn
        self._large = large
        self._jobs: list[Job] = []
        self._held: dict[int, list[Job]] = {}  # By server, behind a large job.
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_writing = False
        self._notes = Writes()
        self._notes_failed = False
        self._note_timer: asyncio.TimerHandle | None = None

    def add(self, job: Job) -> None:
        guild_id = job.address.guild_id
        if guild_id in self._held:
            self._held[guild_id].append(job)
        elif guild_id in self._large.unfinished:
            self._set_apart(job)
        else:
            self._jobs.append(job)
            self._start_writing()

    def notes(self) -> Writes:
        self._start_note_timer(NOTE_DELAY)
        return self._notes

    async def settle(self) -> bool:
        await asyncio.shield(self._start(self._write_notes()))
        return not self._notes_failed

    async def drain(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
        await self.settle()
        self._stop_note_timer()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def _start_note_timer(self, delay: float) -> None:
        if self._note_timer is None:
            self._note_timer = asyncio.get_running_loop().call_later(delay, self._notes_due)

    def _stop_note_timer(self) -> None:
        if self._note_timer:
            self._note_timer.cancel()
            self._note_timer = None

    def _notes_due(self) -> None:
        self._stop_note_timer()
        if self._notes:
            self._start(self._write_notes())

    async def _write_notes(self) -> None:
        async with self._turn:
            await self._write([])

    def _start_writing(self) -> None:
        if not self._is_writing:
            self._is_writing = True
            self._start(self._write_all())

    async def _write_all(self) -> None:
        try:
            while self._jobs:
                async with self._turn:
                    queue = _in_turns(self._jobs)
                    size = 1 if queue[0].alone else BATCH_SIZE
                    jobs, self._jobs = queue[:size], queue[size:]
                    await self._write(jobs)
        finally:
            self._is_writing = False

    async def _write(self, jobs: list[Job]) -> None:
        """Write as many of the jobs as make one short transaction, and put the rest back."""
        self._stop_note_timer()
        notes, self._notes = self._notes, Writes()
        try:
            answers = await Batch(self._connection, self._budget, notes).run(jobs)
            self._notes_failed = False
        except Exception as error:
            with suppress(sqlite3.Error):
                await self._connection.rollback()
            notes.absorb(self._notes)
            self._notes, self._notes_failed = notes, bool(notes)
            if notes:
                self._start_note_timer(NOTE_RETRY)
            if len(jobs) > 1 and explained(error) is error:
                # One job is at fault, not the disk. Nobody has seen their dice; run each alone.
                for job in jobs:
                    job.alone = True
                self._jobs[:0] = jobs
                return
            if not jobs:
                log.error("Could not record which posts were sent: %s", explained(error))
            answers = [explained(error) for _ in jobs]
        self._jobs[:0] = jobs[len(answers) :]
        for job, answer in zip(jobs, answers, strict=False):
            if isinstance(answer, TooLarge):
                answer.__traceback__ = answer.__context__ = None
                self._set_apart(job)
            else:
                _answer(job, answer)

    def _set_apart(self, job: Job) -> None:
        guild_id = job.address.guild_id
        self._held[guild_id] = [each for each in self._jobs if each.address.guild_id == guild_id]
        self._jobs = [each for each in self._jobs if each.address.guild_id != guild_id]
        self._start(self._run_apart(job))

    async def _run_apart(self, job: Job) -> None:
        try:
            _answer(job, await self._large.run(job))
        except Exception as error:
            _answer(job, error)
        for waiting in self._held.pop(job.address.guild_id):
            self.add(waiting)
