"""The daily backup."""

import asyncio
from datetime import UTC, datetime

from bot.services.core.backend import Backend
from bot.store import backups
from bot.store.connection import host_problems

DAY = 24 * 3600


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
