"""Resident memory, with a process's workers counted apart from it."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import psutil

T = TypeVar("T")


def resident(pid: int) -> tuple[int, int]:
    """The process's own bytes, and those of its descendants."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        workers = process.children(recursive=True)
        return process.memory_info().rss, sum(each.memory_info().rss for each in workers)
    return 0, 0


async def peak(pid: int, work: Awaitable[T]) -> tuple[T, int]:
    """The work's result, and the most that the process and its workers held meanwhile."""
    task, most = asyncio.ensure_future(work), sum(resident(pid))
    while not task.done():
        await asyncio.wait([task], timeout=0.02)
        most = max(most, sum(resident(pid)))
    return task.result(), most
