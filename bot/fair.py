"""Sharing something scarce between servers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairShare:
    """A few places, of which a server holds one at a time.

    Only the first in each server's own queue waits for a place, so servers take turns however
    much one of them asks for.
    """

    def __init__(self, places: int) -> None:
        self.places = asyncio.Semaphore(places)
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def queue(self, guild_id: int) -> asyncio.Lock:
        """Whoever holds this keeps the server from getting a place."""
        return self._queues.setdefault(guild_id, asyncio.Lock())

    @asynccontextmanager
    async def turn(self, guild_id: int) -> AsyncIterator[None]:
        async with self.queue(guild_id), self.places:
            yield
