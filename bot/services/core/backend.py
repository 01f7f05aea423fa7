"""Runs every service: it finds the campaign, calls the service and commits."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.rules.checks import Die
from bot.rules.procedure import Barred
from bot.services.core.caller import Caller
from bot.services.core.catalog_cache import CatalogCache
from bot.services.core.context import Context
from bot.services.core.unit_of_work import SlowRefusal, UnitOfWork
from bot.services.core.workers import Workers
from bot.store.caller_state import CallerState, Fetch, read_states
from bot.store.directory import Directory
from bot.store.records import Records
from bot.store.store import Store
from bot.store.writes import Writes

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class Done(Generic[T]):
    """A unit of work that is on disk, and what its service returned."""

    value: T
    work: UnitOfWork


class Backend:
    def __init__(self, database: Path, die: Die) -> None:
        self._die = die
        self._catalogs = CatalogCache()
        self.store = Store(database)
        self.directory = Directory(self.store.fetch)
        self.workers = Workers()

    async def open(self) -> None:
        await self.store.open()

    async def close(self) -> None:
        await self.workers.close()
        await self.store.close()

    def _reader(self, guild_id: int) -> Fetch:
        return partial(self.store.fetch, guild_id=guild_id)

    def records(self, campaign: Campaign) -> Records:
        return Records(self._reader(campaign.guild_id), campaign.id)

    async def in_worker(
        self,
        job: Callable[Concatenate[Path, Campaign, P], T],
        campaign: Campaign,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run a job that opens the database itself, in another process."""
        return await self.workers.run(
            campaign.guild_id, job, self.store.path, campaign, *args, **kwargs
        )

    async def context(self, caller: Caller) -> Context:
        fetch = self._reader(caller.guild_id)
        (state,) = await read_states(fetch, [caller.address])
        return Context(caller, state, fetch, self._catalogs)

    def _roll(self, rolled: list[tuple[int, int]], numbers: Iterator[int], sides: int) -> int:
        """A service that the store runs again gets the dice that it had the first time."""
        number = next(numbers)
        if number == len(rolled) or rolled[number][0] != sides:
            rolled[number:] = [(sides, self._die(sides))]
        return rolled[number][1]

    async def commit(
        self, caller: Caller, service: Callable[[UnitOfWork], Awaitable[T]]
    ) -> Done[T]:
        rolled: list[tuple[int, int]] = []

        async def decide(state: CallerState, fetch: Fetch, writes: Writes) -> Done[T]:
            if state.repeated:
                raise Refusal("That has already been done, so it was not done again.")
            die = partial(self._roll, rolled, count())
            work = UnitOfWork(caller, state, fetch, self._catalogs, writes, die)
            value = await service(work)
            await work.finish()
            return Done(value, work)

        try:
            done: Done[T] = await self.store.commit(caller.address, decide)
        except Barred as barred:
            raise Refusal(str(barred)) from None
        except SlowRefusal as slow:
            raise await slow.explain(await self.context(caller)) from None
        return done
