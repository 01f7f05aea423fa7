"""Jobs that share one transaction: one read for all, each decided in order, then one write."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import aiosqlite

from bot.store import tables
from bot.store.budget import ALLOWANCE, QUERY, READ_AGAIN, Budget, TooLarge
from bot.store.caller_state import Address, CallerState, Fetch, read_states
from bot.store.writes import WRITE_SQL, Writes, unpack

Decision = Callable[[CallerState, Fetch, Writes], Awaitable[Any]]


@dataclass(slots=True)
class Job:
    address: Address
    decide: Decision
    answer: asyncio.Future[Any]
    alone: bool = False  # It was in a batch that failed.


class Batch:
    """Runs its jobs one after another. Each sees what earlier jobs wrote, and its own writes.

    Writes are staged in memory until a job reads one of their tables. They then go to SQLite, the
    job's own inside a savepoint, so that a refusal can still take them back.
    """

    def __init__(self, connection: aiosqlite.Connection, budget: Budget, first: Writes) -> None:
        self._connection = connection
        self._execute = connection.execute_fetchall
        self._budget = budget
        self._earlier = Writes()  # Staged by jobs that are done.
        self._earlier.absorb(first)
        self._staged = Writes()  # By the job in hand.
        self._saved: Writes | None = None  # What it has written inside its savepoint.
        # What has changed since the callers' states were read.
        self._guilds: set[int] = set()
        self._characters: set[tuple[int, int]] = set()
        self._interactions: set[int | None] = set()
        self._last_entry: dict[int, int] = {}

    async def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Commit the first few jobs, and return each one's value or the exception that it raised.

        A job that is too large is the last.
        """
        answers: list[Any] = []
        try:
            states = await self._states(jobs)
        except TooLarge as error:
            states, answers = [], [error]
        enough = self._budget.spent + ALLOWANCE
        for job, state in zip(jobs, states, strict=False):
            answers.append(answer := await self._decide(job, state))
            if self._budget.spent > enough or isinstance(answer, TooLarge):
                break
        if self._earlier:
            # Outside a transaction, this statement is one, and commits itself.
            await self._execute(WRITE_SQL, self._earlier.encode())
        if self._connection.in_transaction:
            await self._connection.commit()
        return answers

    async def _states(self, jobs: Sequence[Job]) -> list[CallerState]:
        """Those of as many of the first jobs as are quick to read."""
        while jobs:
            self._budget.allow()
            try:
                return await read_states(self._read, [job.address for job in jobs])
            except TooLarge:
                if not (jobs := jobs[: (len(jobs) + 2) // 4]):
                    raise
        return []

    async def _decide(self, job: Job, state: CallerState) -> Any:
        writes = self._staged = Writes(self._budget)
        self._saved = None
        self._budget.allow()
        try:
            if self._is_stale(job.address, state):
                self._budget.spend(READ_AGAIN)
                (state,) = await read_states(self._fetch, [job.address])
            elif state.campaign:
                state.last_entry = self._last_entry.get(state.campaign.id, state.last_entry)
            answer = await job.decide(state, self._fetch, writes)
            if writes.is_large:
                raise TooLarge
            if writes.bulk:
                await self._flush()
        except aiosqlite.Error:
            raise  # The transaction is in doubt, and with it the whole batch.
        except Exception as error:
            if self._saved is not None:
                await self._execute("ROLLBACK TO job")
            return error
        if self._saved is not None:
            self._note(job.address, self._saved)
        self._note(job.address, writes)
        self._earlier.absorb(writes)
        return answer

    def _is_stale(self, address: Address, state: CallerState) -> bool:
        if address.guild_id in self._guilds or address.interaction_id in self._interactions:
            return True
        if state.campaign is None or state.character is None:
            return False
        return (state.campaign.id, state.character.id) in self._characters

    def _note(self, address: Address, writes: Writes) -> None:
        rows = writes.rows
        if tables.CAMPAIGNS in rows or tables.MEMBERS in rows or writes.bulk:
            self._guilds.add(address.guild_id)
        self._characters.update(rows.get(tables.CHARACTERS, ()))
        self._interactions.update(key for (key,) in rows.get(tables.RECEIPTS, ()))
        for campaign_id, number in rows.get(tables.LEDGER, ()):
            self._last_entry[campaign_id] = max(number, self._last_entry.get(campaign_id, 0))

    async def _read(self, sql: str, values: Sequence[Any]) -> Any:
        self._budget.spend(QUERY)
        self._budget.may_interrupt = True
        try:
            return await self._execute(sql, values)
        except aiosqlite.OperationalError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
                raise TooLarge from None
            raise
        finally:
            self._budget.may_interrupt = False

    async def _fetch(self, sql: str, values: Sequence[Any]) -> Any:
        if self._earlier.may_affect(sql) or self._staged.may_affect(sql):
            await self._flush()
        return await self._read(sql, values)

    async def _flush(self) -> None:
        execute, staged = self._execute, self._staged
        if staged.is_large:
            raise TooLarge
        if self._earlier:
            if not self._connection.in_transaction:
                await execute("BEGIN IMMEDIATE")
            await execute(WRITE_SQL, self._earlier.encode())
            self._earlier = Writes()
        if staged:
            if self._saved is None:
                self._saved = Writes()
                await execute("SAVEPOINT job")  # It begins a transaction if need be.
            for part in staged.bulk:
                await execute(*unpack(part))
            await execute(WRITE_SQL, staged.encode())
            self._saved.absorb(staged)
            staged.clear()
