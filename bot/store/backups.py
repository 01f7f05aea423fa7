"""Copies of the database: taking them while the bot runs, rotating them, bringing one back."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from bot.errors import HostProblem
from bot.store import journal, schema
from bot.store.connection import OWNER_ONLY, SIDE_FILES, claim, connect, host_problems, snapshot

Occasion = Literal["daily", "migration", "manual", "replaced"]

KEPT: dict[Occasion, int] = {"daily": 14, "migration": 5}  # The host deletes the others.
_STAMP = "%Y%m%dT%H%M%S.%fZ"


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def listed(database: Path, occasion: Occasion) -> list[Path]:
    """Oldest first. A file that the host has named is not ours to count or delete."""
    moments = {}
    for backup in folder(database).glob(f"{occasion}-*.db"):
        with suppress(ValueError):
            moments[backup] = taken_at(backup)
    return sorted(moments, key=moments.__getitem__)


def taken_at(backup: Path) -> datetime:
    return datetime.strptime(backup.stem.partition("-")[2], _STAMP).replace(tzinfo=UTC)


def _new_path(database: Path, occasion: Occasion, now: datetime) -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    return folder(database) / f"{occasion}-{now:{_STAMP}}.db"


def _finish(partial: Path, target: Path) -> None:
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    partial.replace(target)
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot sync one.
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def whole_or_not(target: Path) -> Iterator[Path]:
    """A private file to fill, which becomes `target` only once all of it is on disk."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(OWNER_ONLY)
    try:
        yield partial
        _finish(partial, target)
    finally:
        partial.unlink(missing_ok=True)


async def _fill(source: Path, empty: Path) -> None:
    async with connect(source, "ro") as connection:
        if not await schema.version(connection):
            raise HostProblem(f"{source.name} is empty.")
        ((size,),) = await connection.execute_fetchall(
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        # Trying anyway would fill the disk, and fail the bot's own writes meanwhile.
        if shutil.disk_usage(empty.parent).free < size:
            raise HostProblem(f"The disk is too full for a copy of {source.name}. Free some space.")
        await connection.execute("VACUUM INTO ?", [str(empty)])
    await journal.recover(empty)
    async with snapshot(empty) as connection:
        if problems := await schema.damage(connection.execute_fetchall):
            raise HostProblem(f"{source.name} is damaged: {problems[0]}")


def copy(source: Path, target: Path) -> None:
    """Write a sound copy of `source` to `target`, or leave `target` as it was."""
    with host_problems(), whole_or_not(target.absolute()) as partial:
        asyncio.run(_fill(source, partial))


def _sweep(database: Path, occasion: Occasion) -> None:
    """Delete the copies that a crash cut short, which may be what fills the disk."""
    for cut_short in folder(database).glob(f"{occasion}-*.partial*"):
        cut_short.unlink()


def _rotate(database: Path, occasion: Occasion, newest: Path) -> None:
    # If the clock was once wrong, others are dated later than the newest.
    others = [backup for backup in listed(database, occasion) if backup != newest]
    for old in others[::-1][KEPT[occasion] - 1 :]:
        old.unlink()


async def take(database: Path, occasion: Occasion, now: datetime) -> Path:
    def work() -> Path:
        target = _new_path(database, occasion, now)
        if occasion in KEPT:
            _sweep(database, occasion)
        copy(database, target)
        if occasion in KEPT:
            _rotate(database, occasion, target)
        return target

    with host_problems():
        return await asyncio.to_thread(work)


def _set_aside(database: Path, now: datetime) -> Path | None:
    """Copy the bytes and their log, since the file may be too damaged for SQLite to read."""
    if not database.stat().st_size:
        return None
    replaced = _new_path(database, "replaced", now)
    for suffix in ("-wal", ""):
        if (part := Path(f"{database}{suffix}")).exists():
            with whole_or_not(Path(f"{replaced}{suffix}")) as partial:
                shutil.copyfile(part, partial)
    return replaced


def _swap(database: Path, incoming: Path) -> None:
    # The database is never absent: a bot started after a crash here would make an empty one.
    for suffix in SIDE_FILES:
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    _finish(incoming, database)


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced file, if any, now is."""
    incoming = database.with_name(f"{database.name}.incoming")
    with host_problems():
        lock = claim(database)
        try:
            copy(backup, incoming)
            replaced = _set_aside(database, now)
            _swap(database, incoming)
        finally:
            incoming.unlink(missing_ok=True)
            lock.release()
    return replaced
