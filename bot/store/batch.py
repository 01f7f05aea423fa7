"""Changes that share one transaction: read once, decide in turn, write once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import aiosqlite

from bot.store import tables
from bot.store.caller_state import Address, CallerState, Fetch, read_states
from bot.store.writes import WRITE_SQL, Writes

Decision = Callable[[CallerState, Fetch, Writes], Awaitable[Any]]


@dataclass(slots=True)
class Job:
    address: Address
    decide: Decision
    answer: asyncio.Future[Any]


class Batch:
    """Runs its jobs one after another, so each sees all that those before it wrote."""

    def __init__(self, connection: aiosqlite.Connection, first: Writes) -> None:
        self._connection = connection
        self._pending = Writes()
        self._pending.absorb(first)
        # What has changed since the seats were read.
        self._guilds: set[int] = set()
        self._characters: set[tuple[int, int]] = set()
        self._interactions: set[int | None] = set()
        self._last_entry: dict[int, int] = {}

    async def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Commit every job, and return each one's value or the exception that it raised."""
        states = await read_states(self._connection.execute_fetchall, [job.address for job in jobs])
        answers = [await self._decide(job, state) for job, state in zip(jobs, states, strict=True)]
        if self._pending:
            # Outside a transaction, this statement is one, and commits itself.
            await self._connection.execute_fetchall(WRITE_SQL, self._pending.encode())
        if self._connection.in_transaction:
            await self._connection.commit()
        return answers

    async def _decide(self, job: Job, state: CallerState) -> Any:
        if self._is_stale(job.address, state):
            (state,) = await read_states(self._fetch, [job.address])
        elif state.campaign:
            state.last_entry = self._last_entry.get(state.campaign.id, state.last_entry)
        writes = Writes()
        try:
            answer = await job.decide(state, self._fetch, writes)
        except aiosqlite.Error:
            raise  # The transaction is in doubt, and with it the whole batch.
        except Exception as error:
            return error
        if writes.bulk:
            await self._flush()
            for part in writes.bulk:
                await self._write(part)
        self._note(job.address, writes)
        self._pending.absorb(writes)
        return answer

    def _is_stale(self, address: Address, state: CallerState) -> bool:
        if address.guild_id in self._guilds or address.interaction_id in self._interactions:
            return True
        if state.campaign is None or state.character is None:
            return False
        return (state.campaign.id, state.character.id) in self._characters

    def _note(self, address: Address, writes: Writes) -> None:
        rows = writes.rows
        if writes.bulk or tables.CAMPAIGNS in rows or tables.MEMBERS in rows:
            self._guilds.add(address.guild_id)
        self._characters.update(rows.get(tables.CHARACTERS, ()))
        self._interactions.update(key for (key,) in rows.get(tables.RECEIPTS, ()))
        for campaign_id, number in rows.get(tables.LEDGER, ()):
            self._last_entry[campaign_id] = max(number, self._last_entry.get(campaign_id, 0))

    async def _fetch(self, sql: str, values: Sequence[Any]) -> Any:
        await self._flush()
        return await self._connection.execute_fetchall(sql, values)

    async def _flush(self) -> None:
        if self._pending:
            await self._write(self._pending.encode())
            self._pending = Writes()

    async def _write(self, values: Sequence[Any]) -> None:
        if not self._connection.in_transaction:
            await self._connection.execute_fetchall("BEGIN IMMEDIATE")
        await self._connection.execute_fetchall(WRITE_SQL, values)
