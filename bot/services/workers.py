"""Other processes for heavy work, so that a big file or a chart never holds up a command.

Threads would not do: they share the interpreter lock, and cannot be stopped.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, ParamSpec, TypeVar

from bot.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

PROCESSES = 2
IDLE_SECONDS = 120
JOB_SECONDS = 300


def _pool() -> Any:
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(max_workers=1, timeout=IDLE_SECONDS, env={"DISCORD_TOKEN": ""})


class Workers:
    """A pool for each process, so that stopping one job never stops another."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(PROCESSES)
        self._idle: list[Any] = []

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._turns:
            pool = self._idle.pop() if self._idle else await asyncio.to_thread(_pool)
            future = await asyncio.to_thread(pool.submit, job, *args, **kwargs)
            try:
                async with asyncio.timeout(JOB_SECONDS):
                    result: T = await asyncio.wrap_future(future)
            except (TimeoutError, BrokenExecutor, MemoryError):
                pool.shutdown(wait=False, kill_workers=True)
                pool = None
                raise Refusal(
                    f"That needed more than {JOB_SECONDS // 60} minutes or too much memory, so it "
                    "was stopped. If it was a file, save it afresh or split it, and try again."
                ) from None
            finally:
                if pool:
                    self._idle.append(pool)
            return result

    async def close(self) -> None:
        while self._idle:
            await asyncio.to_thread(self._idle.pop().shutdown, kill_workers=True)
