"""The door to every service: it finds the campaign, runs the service and commits."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.entry import PROMPTS
from bot.rules.checks import Die
from bot.rules.procedure import Barred
from bot.services.core.catalog_cache import CatalogCache
from bot.services.core.context import Caller, Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.core.workers import Workers
from bot.services.posts.snapshots import PostSnapshot, read_snapshot
from bot.store.caller_state import CallerState, Fetch, read_states
from bot.store.directory import Directory
from bot.store.records import Records
from bot.store.store import Store
from bot.store.writes import Writes

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class Done(Generic[T]):
    """A change that is on disk, and what the table has yet to be told of it."""

    value: T
    work: UnitOfWork


class Backend:
    def __init__(self, database: Path, die: Die) -> None:
        self._die = die
        self._catalogs = CatalogCache()
        self.store = Store(database, on_rollback=self._catalogs.forget)
        self.directory = Directory(self.store.fetch)
        self.workers = Workers()

    async def open(self) -> None:
        await self.store.open()

    async def close(self) -> None:
        await self.workers.close()
        await self.store.close()

    def records(self, campaign: Campaign) -> Records:
        return Records(self.store.fetch, campaign.id)

    async def in_worker(
        self, job: Callable[Concatenate[Path, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job that opens the database itself, in another process."""
        return await self.workers.run(job, self.store.path, *args, **kwargs)

    async def context(self, caller: Caller) -> Context:
        (state,) = await read_states(self.store.fetch, [caller.address])
        return Context(caller, state, self.store.fetch, self._catalogs)

    async def commit(
        self, caller: Caller, service: Callable[[UnitOfWork], Awaitable[T]]
    ) -> Done[T]:
        async def decide(state: CallerState, fetch: Fetch, writes: Writes) -> Done[T]:
            if state.repeated:
                raise Refusal("That has already been done, so it was not done again.")
            work = UnitOfWork(caller, state, fetch, self._catalogs, writes, self._die)
            try:
                value = await service(work)
            except Barred as barred:
                raise Refusal(str(barred)) from None
            if writes and not work.is_saved:
                work.save(work.campaign)
            if writes and caller.interaction_id is not None:
                writes.receipt(caller.interaction_id)
            return Done(value, work)

        done: Done[T] = await self.store.commit(caller.address, decide)
        return done

    async def snapshot(self, work: UnitOfWork) -> list[PostSnapshot]:
        """What a committed change has to tell. Only a prompt needs more than it has in hand."""
        return [
            await read_snapshot(self.records(work.campaign), work.campaign, post)
            if entry.kind in PROMPTS
            else PostSnapshot(work.campaign, post, entry, work.characters)
            for post, entry in work.posts
        ]
