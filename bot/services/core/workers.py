"""Other processes for heavy work, so that a big file or a chart never holds up a command.

Threads would not do: they share the interpreter lock, and cannot be stopped.
"""

import asyncio
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from bot import limits
from bot.errors import HostProblem, Refusal
from bot.fair import FairShare

P = ParamSpec("P")
T = TypeVar("T")

IDLE_SECONDS = 120
START_SECONDS = 30
JOB_SECONDS = 300
JOB_BYTES = 2048 * limits.MIB

# Ctrl-C reaches every process of the bot's, but only the bot knows when a job is done with.
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# NumPy, under the charts, would otherwise reserve memory for a thread on every core.
_ENVIRONMENT = {"DISCORD_TOKEN": "", "OPENBLAS_NUM_THREADS": "1"}


def _prepare_worker(lifeline: Any, memory: int) -> None:
    def end_with_the_bot() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    threading.Thread(target=end_with_the_bot, daemon=True).start()
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The host's own cap is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _pickled(job: Callable[[], object]) -> bytes:
    return pickle.dumps(job())


class _Unhurried(io.BytesIO):
    """Unpickling keeps the interpreter lock until Python code runs, as this does every 64 KiB."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size)


def _submit(pool: Any, job: Callable[[], T]) -> Future[T]:
    with ExitStack() as stack:
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            # A new worker inherits this thread's mask, which shields it while it starts.
            resource_tracker.ensure_running()  # Starting this later would lift the mask.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        future: Future[T] = pool.submit(job)
        return future


def _answers(pool: Any) -> bool:
    """A process that died while idle must not be blamed on the next job."""
    try:
        return _submit(pool, bool).exception(START_SECONDS) is None
    except (RuntimeError, TimeoutError):
        return False


class Workers:
    """A pool for each process, so that stopping one job never stops another."""

    def __init__(self) -> None:
        self._turns = FairShare(limits.WORKERS)
        self._pools: set[Any] = set()
        self._idle: list[Any] = []
        self._closed = False
        # Nothing is sent on it: it breaks when the bot is killed, which ends the workers too.
        self._lifeline = multiprocessing.Pipe(duplex=False)

    async def run(self, guild_id: int, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A server's jobs run one at a time, which leaves a worker for the others."""
        async with self._turns.turn(guild_id):
            self._require_open()
            pool, future = await self._start(partial(_pickled, partial(job, *args, **kwargs)))
            reusable = False
            try:
                self._require_open()
                async with asyncio.timeout(JOB_SECONDS):
                    pickled = await asyncio.wrap_future(future)
                reusable = True
                result: T = await asyncio.to_thread(pickle.load, _Unhurried(pickled))
                return result
            except (TimeoutError, BrokenExecutor, MemoryError):
                raise Refusal(
                    f"That needed more than {JOB_SECONDS // 60} minutes or too much memory, so it "
                    "was stopped. If it was a file, save it afresh or split it, and try again."
                ) from None
            except Exception:
                self._require_open()
                reusable = True
                raise
            finally:
                del future  # It holds the job's error, whose traceback holds this frame's upload.
                if reusable:
                    self._idle.append(pool)
                else:
                    await self._stop(pool)

    def _require_open(self) -> None:
        if self._closed:
            raise Refusal("I am restarting, so that was stopped. Try again in a minute.") from None

    async def _start(self, job: Callable[[], T]) -> tuple[Any, Future[T]]:
        try:
            while self._idle:
                pool = self._idle.pop()
                if await asyncio.to_thread(_answers, pool):
                    return pool, await asyncio.to_thread(_submit, pool, job)
                await self._stop(pool)
            pool = await asyncio.to_thread(self._new_pool)
            future = await asyncio.to_thread(_submit, pool, job)
        except OSError as error:
            raise HostProblem(f"Cannot start a worker process: {error.strerror}.") from error
        self._pools.add(pool)
        return pool, future

    def _new_pool(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(
            max_workers=1,
            timeout=IDLE_SECONDS,
            initializer=_prepare_worker,
            initargs=(self._lifeline[0], JOB_BYTES),
            env=_ENVIRONMENT,
        )

    async def _stop(self, pool: Any) -> None:
        if pool in self._pools:
            self._pools.remove(pool)
            await asyncio.to_thread(pool.shutdown, kill_workers=True)

    async def close(self) -> None:
        """Stop every worker. A job that is still running gets a refusal."""
        self._closed = True
        for pool in list(self._pools):
            await self._stop(pool)
