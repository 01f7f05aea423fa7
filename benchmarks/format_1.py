"""Databases in format 1, of any size: one released campaign, many times over.

As a program, it migrates the file that it is given.
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from bot.store.store import Store

RELEASED = Path(__file__).parents[1] / "tests" / "released" / "database-1.sql"
_NUMBERS = "WITH copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < ?)"
_IDS = {"campaigns": ("id", "guild_id"), "receipts": ("interaction_id",)}


def make(path: Path, campaigns: int) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(RELEASED.read_text(encoding="utf-8"))
        tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        for (table,) in tables.fetchall():
            ids = _IDS.get(table, ("campaign_id",))
            names = connection.execute("SELECT name FROM pragma_table_info(?)", [table])
            columns = ", ".join(f'"{name}"' + " + n" * (name in ids) for (name,) in names)
            connection.execute(
                f"{_NUMBERS} INSERT OR IGNORE INTO {table} SELECT {columns} FROM copies, {table}",
                [campaigns],
            )


async def migrate(path: Path) -> None:
    store = Store(path)
    await store.open()
    await store.close()


if __name__ == "__main__":
    asyncio.run(migrate(Path(sys.argv[1])))
