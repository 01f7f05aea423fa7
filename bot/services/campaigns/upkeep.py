"""Looking after the database file: the daily backup, old receipts, and what was erased."""

import asyncio
from datetime import UTC, datetime

from bot.services.core.backend import Backend
from bot.store import backups
from bot.store.connection import host_problems

DAY = 24 * 3600
LOG_RETRY = 60
RECEIPTS_AT_ONCE = 1_000


async def daily_backup(backend: Backend, now: int) -> int:
    """Take one if the last is a day old. Returns when the next is due."""
    path = backend.store.path
    with host_problems():
        taken = await asyncio.to_thread(backups.listed, path, "daily")
    moments = [int(backups.taken_at(backup).timestamp()) for backup in taken]
    if recent := [moment for moment in moments if 0 <= now - moment < DAY]:
        return recent[-1] + DAY
    await backups.take(path, "daily", datetime.fromtimestamp(now, UTC))
    return now + DAY


async def forget_receipts(backend: Backend) -> None:
    """A few at a time, so that no command waits long."""
    while old := await backend.directory.old_receipts(RECEIPTS_AT_ONCE):
        for interaction_id in old:
            backend.store.notes().receipt(interaction_id, delete=True)
        if not await backend.store.settle():
            return


async def daily(backend: Backend, now: int) -> int:
    await forget_receipts(backend)
    return await daily_backup(backend, now)


async def empty_log(backend: Backend, now: int) -> int | None:
    """After an erasure. Returns when to try again, if an export was still reading."""
    await backend.store.settle()
    return None if await backend.store.empty_log() else now + LOG_RETRY
