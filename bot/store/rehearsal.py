"""Running a large job on a copy of its server's rows, to learn what it writes.

The copy has every constraint, so what was written to it can be written to the database.
"""

import asyncio
import glob
import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiosqlite

from bot.store import backups
from bot.store.batch import Job
from bot.store.budget import Pace
from bot.store.caller_state import Address, read_states
from bot.store.connection import OWNER_ONLY, connect, uri
from bot.store.tables import TABLES
from bot.store.writes import Encoded, Writes, unpack

_MARK = ".rehearsal-"
_SCHEMA = (
    "SELECT sql FROM live.sqlite_schema "
    "WHERE type IN ('table', 'index') AND name NOT LIKE 'sqlite_%' ORDER BY rowid"
)


@asynccontextmanager
async def scratch(database: Path) -> AsyncIterator[aiosqlite.Connection]:
    """An empty database beside this one, since that disk is the one chosen for users' data."""
    with TemporaryDirectory(prefix=database.name + _MARK, dir=database.parent) as folder:
        (path := Path(folder, "copy.db")).touch(OWNER_ONLY)
        async with connect(path, "rw") as connection:
            yield connection


def sweep(database: Path) -> None:
    """Delete the copies that a crash left, of the database or of its backups."""
    beside = database.parent.glob(f"{glob.escape(database.name)}{_MARK}*")
    for path in (*beside, *backups.folder(database).glob(f"*{_MARK}*")):
        shutil.rmtree(path)


async def _fill(copy: aiosqlite.Connection, database: Path, address: Address) -> None:
    await copy.executescript(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -16000; "
        "PRAGMA temp_store = MEMORY"
    )
    execute = copy.execute_fetchall
    await execute("ATTACH ? AS live", [uri(database, "ro")])
    schema = await execute(_SCHEMA)
    await copy.executescript(";".join(["BEGIN", *(sql for (sql,) in schema)]))

    async def take(table: str, condition: str, *values: object) -> None:
        await execute(f"INSERT INTO {table} SELECT * FROM live.{table} WHERE {condition}", values)

    await take("campaigns", "guild_id = ?", address.guild_id)
    await take("receipts", "interaction_id = ?", address.interaction_id)
    for table in TABLES:
        if table.in_campaign:
            await take(table.name, "campaign_id IN (SELECT id FROM main.campaigns)")
    await copy.commit()
    await copy.executescript("DETACH live; PRAGMA foreign_keys = ON; BEGIN")


async def _run(copy: aiosqlite.Connection, job: Job) -> tuple[Any, list[Encoded]]:
    writes, written = Writes(Pace()), list[Encoded]()

    async def flush() -> None:
        for part in [*writes.bulk, *writes.encode_in_parts()]:
            await copy.execute_fetchall(*unpack(part))
            written.append(part)
        writes.clear()

    async def fetch(sql: str, values: Sequence[Any]) -> Any:
        await flush()
        return await copy.execute_fetchall(sql, values)

    (state,) = await read_states(fetch, [job.address])
    answer = await job.decide(state, fetch, writes)
    await flush()
    await copy.commit()  # Some references are only checked now.
    return answer, written


def rehearse(database: Path, job: Job) -> tuple[Any, list[Encoded]]:
    """The job's answer and its writes, in order. Call it in a thread of its own."""

    async def run() -> tuple[Any, list[Encoded]]:
        async with scratch(database) as copy:
            await _fill(copy, database, job.address)
            return await _run(copy, job)

    return asyncio.run(run())
