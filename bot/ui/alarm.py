"""A job that runs when woken, and says when to wake it next."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.errors import HostProblem

log = logging.getLogger(__name__)

AFTER_FAILURE = 300


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Alarm:
    """Runs `job` one at a time. The job returns when it is next due, or None for never."""

    def __init__(self, name: str, job: Callable[[], Awaitable[int | None]]) -> None:
        self._name = name
        self._job = job
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None
        self._woken = False
        self._stopped = False

    def wake(self) -> None:
        self._woken = True
        if self._timer:
            self._timer.cancel()
        if self._running is None and not self._stopped:
            self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        due = None
        while self._woken and not self._stopped:
            self._woken = False
            try:
                due = await self._job()
            except Exception as error:
                traceback = not isinstance(error, HostProblem)
                log.error("Could not %s: %s", self._name, error, exc_info=traceback)
                due = now() + AFTER_FAILURE
        self._running = None
        if due is not None and not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(max(1, due - now()), self.wake)

    async def stop(self) -> None:
        """Let a run that has begun finish."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        if self._running:
            await asyncio.wait([self._running])
