"""Using the database from outside the running bot: in a worker, or on the command line."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

import aiosqlite
import msgspec

from bot.errors import HostProblem
from bot.store import journal, rehearsal, schema
from bot.store.caller_state import Fetch
from bot.store.connection import connect, host_problems, snapshot
from bot.text import clip

T = TypeVar("T")


@asynccontextmanager
async def _finished_copy(database: Path, version: int) -> AsyncIterator[aiosqlite.Connection]:
    """A file in an older format, or in the middle of a change, is read without being changed."""
    # A backup may be in a read-only folder. With no name, SQLite uses a file that no crash leaves.
    empty = (
        rehearsal.scratch(database)
        if os.access(database.parent, os.W_OK)
        else aiosqlite.connect("", isolation_level=None)
    )
    with host_problems():
        async with empty as copy:
            async with connect(database, "ro") as source:
                await source.backup(copy)
            await journal.Journal(copy, nullcontext()).recover()
            await schema.migrate(copy, version)
            yield copy


def read(database: Path, reader: Callable[[Fetch], Awaitable[T]], guild_id: int | None = None) -> T:
    """Run `reader` on the database as it is at one moment, with no change half made.

    Name the server if it reads only one, and others' changes will not slow it.
    """

    async def is_whole(fetch: Fetch) -> bool:
        changing = await journal.unfinished(fetch)
        return not changing if guild_id is None else guild_id not in changing

    async def run() -> T:
        async with snapshot(database) as connection:
            version = await schema.version(connection)
            if version == len(schema.MIGRATIONS) and await is_whole(connection.execute_fetchall):
                return await reader(connection.execute_fetchall)
        if not version:
            raise HostProblem("The database is empty. Start the bot on it once.")
        async with _finished_copy(database, version) as copy:
            return await reader(copy.execute_fetchall)

    try:
        return asyncio.run(run())
    except (msgspec.DecodeError, UnicodeDecodeError, sqlite3.DatabaseError) as error:
        raise HostProblem(f"{schema.DAMAGED} ({clip(str(error), 200)})") from error
