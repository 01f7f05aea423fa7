"""Opening the database file safely, and naming the cause when the host fails us."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.errors import HostProblem

OWNER_ONLY = 0o600

_DAMAGED = "The database file is damaged. Bring back a copy with `tabkeeper restore`."
_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Let the bot write to it and its folder.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check its path and permissions.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is failing or full.",
    sqlite3.SQLITE_BUSY: "Another program has the database locked. Close that program.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def explained(error: Exception) -> Exception:
    """A HostProblem if the host is the cause, else the error as it is."""
    if isinstance(error, OSError):
        problem = HostProblem(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.")
    elif cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        problem = HostProblem(cause)
    else:
        return error
    problem.__cause__ = error
    return problem


@contextmanager
def host_problems() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise explained(error)  # noqa: B904 - `explained` keeps the cause.


def claim(path: Path) -> FileLock:
    """Make the file if need be, and keep every other Tabkeeper from writing to it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    resolved = path.resolve()
    lock = FileLock(f"{resolved}.lock", timeout=0, mode=OWNER_ONLY, thread_local=False)
    if not path.exists():
        path.touch(OWNER_ONLY)  # SQLite gives its -wal and -shm files the same mode.
    elif path.is_file() and (mode := path.stat().st_mode) & 0o077:
        path.chmod(mode & OWNER_ONLY)
    try:
        lock.acquire()
    except Timeout:
        raise HostProblem("Another Tabkeeper is running on this database. Stop it first.") from None
    return lock


@asynccontextmanager
async def connect(path: Path, mode: str) -> AsyncIterator[aiosqlite.Connection]:
    """A connection to an existing file, `ro` or `rw`, on which transactions are explicit."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"  # noqa: ASYNC240 - touches no disk.
    async with aiosqlite.connect(uri, uri=True, isolation_level=None) as connection:
        yield connection


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The database as it is at one moment, even while a bot writes to it."""
    with host_problems():
        async with connect(path, "ro") as connection:
            await connection.execute("BEGIN")
            yield connection
