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


def retry_by(due: int | None) -> int:
    """When to run a job again that partly failed, and whose other work is next `due` then."""
    retry = now() + AFTER_FAILURE
    return retry if due is None else min(due, retry)


def report(what: str, error: Exception) -> None:
    """Log a failure that no member is waiting to hear of."""
    log.error("Could not %s: %s", what, error, exc_info=not isinstance(error, HostProblem))


class Timer:
    """Runs `job` one at a time. The job returns when it is next due, or None for never."""

    def __init__(self, name: str, job: Callable[[], Awaitable[int | None]]) -> None:
        self._name = name
        self._job = job
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None
        self._woken = False
        self.stopped = False

    def wake(self) -> None:
        self._woken = True
        if self._timer:
            self._timer.cancel()
        if self._running is None and not self.stopped:
            self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._woken and not self.stopped:
            self._woken = False
            try:
                due = await self._job()
            except Exception as error:
                report(self._name, error)
                due = now() + AFTER_FAILURE
            if due is not None:
                self.wake_at(due)
        self._running = None

    def wake_at(self, moment: int) -> None:
        if self._timer:
            self._timer.cancel()
        if not self.stopped:
            self._timer = asyncio.get_running_loop().call_later(max(1, moment - now()), self.wake)

    async def stop(self) -> None:
        """Let a run that has begun finish."""
        self.stopped = True
        if self._timer:
            self._timer.cancel()
        if self._running:
            await asyncio.wait([self._running])
