"""Opening the database file safely, and naming the cause when the host fails us."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.errors import HostProblem
from bot.store.schema import APPLICATION_ID, DAMAGED

OWNER_ONLY = 0o600
SIDE_FILES = ("-wal", "-shm")
OLDEST_SQLITE = (3, 37)  # For STRICT tables.
# Without fullfsync, macOS leaves a commit in the disk's own cache.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"

_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Let the bot write to it and its folder.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check its path and permissions.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is failing or full.",
    sqlite3.SQLITE_BUSY: "Another program has the database locked. Close that program.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
# Damage that comes with no error code of its own.
_GARBLED = ("malformed JSON", "Could not decode to UTF-8", "unsupported file format")


def explained(error: Exception) -> Exception:
    """A HostProblem if the host is the cause, else the error as it is.

    Members may read the message, so a file's folder is only in a note, for the command line.
    """
    if isinstance(error, OSError):
        name = Path(str(error.filename)).name if error.filename else "the disk"
        problem = HostProblem(f"Cannot use {name}: {error.strerror}.")
        if error.filename:
            problem.add_note(f"Its path is {error.filename}")
    elif isinstance(error, sqlite3.Error) and str(error).startswith(_GARBLED):
        problem = HostProblem(DAMAGED)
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
    try:
        lock.acquire()
    except Timeout:
        raise HostProblem("Another Tabkeeper is running on this database. Stop it first.") from None
    try:
        _keep_private(resolved)
    except OSError:
        lock.release()
        raise
    return lock


def _keep_private(path: Path) -> None:
    if not path.exists():
        path.touch(OWNER_ONLY)  # SQLite gives its side files the same mode.
    with path.open("rb") as file:
        header = file.read(72)
    if header and int.from_bytes(header[68:]) != APPLICATION_ID:
        return  # It may be another program's, which needs it as it is.
    # Side files made while the database was read-only would otherwise stay so for good.
    mode = path.stat().st_mode & OWNER_ONLY
    for part in (Path(f"{path}{suffix}") for suffix in ("", *SIDE_FILES)):
        if part.exists() and part.stat().st_mode & 0o777 != mode:
            part.chmod(mode)


def uri(path: Path, mode: str) -> str:
    return f"{path.absolute().as_uri()}?mode={mode}"


@asynccontextmanager
async def connect(path: Path, mode: str) -> AsyncIterator[aiosqlite.Connection]:
    """A connection to an existing file, `ro` or `rw`, on which transactions are explicit."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise HostProblem(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Tabkeeper needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install it with a newer Python."
        )
    async with aiosqlite.connect(uri(path, mode), uri=True, isolation_level=None) as connection:
        yield connection


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The database as it is at one moment, even while a bot writes to it."""
    with host_problems():
        async with connect(path, "ro") as connection:
            await connection.execute("BEGIN")
            yield connection
