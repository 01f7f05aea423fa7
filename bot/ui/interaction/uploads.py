"""How many uploaded files are in memory at once."""

import asyncio
from typing import Any

from bot import limits
from bot.fair import FairShare


class Uploads:
    def __init__(self) -> None:
        self._share = FairShare(limits.UPLOADS_AT_ONCE)
        self._holders: dict[asyncio.Task[Any], asyncio.Lock] = {}

    async def wait_for_room(self, guild_id: int) -> None:
        """The room is kept until the command ends, as what is made from a file is as large."""
        command = asyncio.current_task()
        assert command is not None
        if command in self._holders:
            return
        await (queue := self._share.queue(guild_id)).acquire()
        try:
            await self._share.places.acquire()
        except BaseException:
            queue.release()
            raise
        self._holders[command] = queue
        command.add_done_callback(self._release)

    def _release(self, command: asyncio.Task[Any]) -> None:
        self._share.places.release()
        self._holders.pop(command).release()
