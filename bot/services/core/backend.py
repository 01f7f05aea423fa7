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
from bot.services.core.catalog_cache import Catalogs
from bot.services.core.context import Caller, Scene
from bot.services.core.unit_of_work import Change
from bot.services.core.workers import Workers
from bot.services.posts.snapshots import News, read_news
from bot.store.caller_state import Fetch, Seat, read_seats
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
    change: Change


class Keeper:
    def __init__(self, database: Path, die: Die) -> None:
        self._die = die
        self._catalogs = Catalogs()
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

    async def scene(self, caller: Caller) -> Scene:
        (seat,) = await read_seats(self.store.fetch, [caller.address])
        return Scene(caller, seat, self.store.fetch, self._catalogs)

    async def change(self, caller: Caller, service: Callable[[Change], Awaitable[T]]) -> Done[T]:
        async def decide(seat: Seat, fetch: Fetch, writes: Writes) -> Done[T]:
            if seat.repeated:
                raise Refusal("That has already been done, so it was not done again.")
            change = Change(caller, seat, fetch, self._catalogs, writes, self._die)
            try:
                value = await service(change)
            except Barred as barred:
                raise Refusal(str(barred)) from None
            if writes and not change.is_saved:
                change.save(change.campaign)
            if writes and caller.interaction_id is not None:
                writes.receipt(caller.interaction_id)
            return Done(value, change)

        done: Done[T] = await self.store.change(caller.address, decide)
        return done

    async def news(self, change: Change) -> list[News]:
        """What a committed change has to tell. Only a prompt needs more than it has in hand."""
        return [
            await read_news(self.records(change.campaign), change.campaign, post)
            if entry.kind in PROMPTS
            else News(change.campaign, post, entry, change.characters)
            for post, entry in change.posts
        ]
