"""The released format 1 database, grown until its migration is long enough to interrupt."""

import sqlite3
from contextlib import closing
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released" / "database-1.sql"
SAVED_AT = 1_767_225_600  # The time of its ledger entries.
COPIES, ITEMS_EACH = 300, 100
TABLES = ("characters", "holdings", "items", "ledger", "members", "posts", "removals", "requests")


def _numbers(count):
    return f"json_each('{list(range(1, count + 1))}')"


def _copy_rows(connection, table, *shifted):
    names = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
    columns = ", ".join(f'old."{name}"' + " + copy.value" * (name in shifted) for name in names)
    connection.execute(
        f"INSERT INTO {table} SELECT {columns} FROM {table} old, {_numbers(COPIES)} copy"
    )


def grown(path, guild_id):
    """Its campaign moves to this server, and the copies each have a server of their own."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(RELEASED.read_text(encoding="utf-8"))
        connection.execute("UPDATE campaigns SET guild_id = ?", [guild_id])
        connection.execute(
            "INSERT INTO items SELECT campaigns.id, 'net ' || value, 'Net ' || value, 1, 'Gear', "
            f"hex(zeroblob(100)), NULL, 0, NULL FROM campaigns, {_numbers(ITEMS_EACH)}"
        )
        _copy_rows(connection, "campaigns", "id", "guild_id")
        for table in TABLES:
            _copy_rows(connection, table, "campaign_id")
        connection.commit()
    return path
