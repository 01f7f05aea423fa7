"""Copies of the database: taking them while the bot runs, rotating them, bringing one back."""

import asyncio
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from bot.errors import HostProblem
from bot.store import schema
from bot.store.connection import OWNER_ONLY, claim, connect, host_problems, snapshot

Occasion = Literal["daily", "migration", "manual", "replaced"]

KEPT: dict[Occasion, int] = {"daily": 14, "migration": 5}  # The host deletes the others.
_STAMP = "%Y%m%dT%H%M%S.%fZ"


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def listed(database: Path, occasion: Occasion) -> list[Path]:
    """Oldest first."""
    return sorted(folder(database).glob(f"{occasion}-*.db"))


def taken_at(backup: Path) -> datetime:
    return datetime.strptime(backup.stem.partition("-")[2], _STAMP).replace(tzinfo=UTC)


def _new_path(database: Path, occasion: Occasion, now: datetime) -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    return folder(database) / f"{occasion}-{now:{_STAMP}}.db"


def _start(partial: Path) -> None:
    partial.unlink(missing_ok=True)
    partial.touch(OWNER_ONLY)


def _finish(partial: Path, target: Path) -> None:
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    partial.replace(target)


async def copy(source: Path, target: Path) -> None:
    """Write a sound copy of `source` to `target`, or leave `target` as it was."""
    partial = target.with_name(f"{target.name}.partial")
    with host_problems():
        await asyncio.to_thread(_start, partial)
        try:
            async with connect(source, "ro") as connection:
                if not await schema.version(connection):
                    raise HostProblem(f"{source} is empty.")
                await connection.execute("VACUUM INTO ?", [str(partial)])
            async with snapshot(partial) as connection:
                if problems := await schema.damage(connection.execute_fetchall):
                    raise HostProblem(f"{source} is damaged: {problems[0]}")
            await asyncio.to_thread(_finish, partial, target)
        finally:
            await asyncio.to_thread(partial.unlink, missing_ok=True)


def _rotate(database: Path, occasion: Occasion) -> None:
    if occasion in KEPT:
        cut_short = folder(database).glob(f"{occasion}-*.partial*")
        for old in [*listed(database, occasion)[: -KEPT[occasion]], *cut_short]:
            old.unlink()


async def take(database: Path, occasion: Occasion, now: datetime) -> Path:
    with host_problems():
        target = await asyncio.to_thread(_new_path, database, occasion, now)
        await copy(database, target)
        await asyncio.to_thread(_rotate, database, occasion)
    return target


def _swap(database: Path, incoming: Path, replaced: Path) -> None:
    # The old file may be too damaged for SQLite to copy, so it is set aside with its log.
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{replaced}{suffix}")
    incoming.replace(database)


async def restore(database: Path, backup: Path, now: datetime) -> Path:
    """Put a backup in the database's place. Returns where the replaced file now is."""
    incoming = database.with_name(f"{database.name}.incoming")
    with host_problems():
        lock = await asyncio.to_thread(claim, database)
        try:
            await copy(backup, incoming)
            replaced = await asyncio.to_thread(_new_path, database, "replaced", now)
            await asyncio.to_thread(_swap, database, incoming, replaced)
        finally:
            lock.release()
    return replaced
