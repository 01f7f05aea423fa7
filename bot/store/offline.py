"""Using the database from outside the running bot: in a worker, or on the command line."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import aiosqlite
import msgspec

from bot.errors import HostProblem, Refusal
from bot.store import schema
from bot.store.caller_state import Fetch
from bot.store.connection import connect, host_problems, snapshot
from bot.store.writes import SETUP_SQL, WRITE_SQL, Encoded
from bot.text import clip, plain

T = TypeVar("T")


@asynccontextmanager
async def _migrated_copy(database: Path, version: int) -> AsyncIterator[aiosqlite.Connection]:
    """A file in an older format, such as a backup, is read without being changed."""
    with host_problems(), TemporaryDirectory() as folder:
        async with connect(database, "ro") as source:
            await source.execute("VACUUM INTO ?", [str(path := Path(folder, "copy.db"))])
        async with connect(path, "rw") as copy:
            await schema.migrate(copy, version)
            yield copy


def read(database: Path, reader: Callable[[Fetch], Awaitable[T]]) -> T:
    """Run `reader` on the database as it is at one moment."""

    async def run() -> T:
        async with snapshot(database) as connection:
            version = await schema.version(connection)
            if version == len(schema.MIGRATIONS):
                return await reader(connection.execute_fetchall)
        if not version:
            raise HostProblem("The database is empty. Start the bot on it once.")
        async with _migrated_copy(database, version) as copy:
            return await reader(copy.execute_fetchall)

    try:
        return asyncio.run(run())
    except (msgspec.DecodeError, UnicodeDecodeError, sqlite3.DatabaseError) as error:
        raise HostProblem(f"{schema.DAMAGED} ({clip(str(error), 200)})") from error


def rehearse(rows: list[Encoded]) -> None:
    """Write rows from a file to an empty database, so that its constraints judge them."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript(f"{';'.join(schema.MIGRATIONS)}; {SETUP_SQL}")
        connection.execute("PRAGMA foreign_keys = ON")
        try:
            connection.execute("BEGIN")
            connection.executemany(WRITE_SQL, rows)
            connection.commit()
        except sqlite3.IntegrityError as error:
            cause = plain(clip(str(error), 200))
            raise Refusal(f"That file holds an impossible state ({cause}).") from None
