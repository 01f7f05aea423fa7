"""Looking into database files, and spoiling them, from outside the bot."""

import sqlite3
from contextlib import closing

from bot.store import schema


def sql(path, query, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query, values).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def mode(path):
    return path.stat().st_mode & 0o777


def scribble_on(path, table):
    """Overwrite the start of a table's first page."""
    ((page, size),) = sql(
        path,
        "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?",
        table,
    )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * 64)


def _foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


# Each way to make a file unusable, with the words that must name it.
SPOILERS = {
    "text": ("damaged", lambda path: path.write_text("Not a database. " * 100)),
    "cut short": ("damaged", lambda path: path.write_bytes(path.read_bytes()[:20_000])),
    "bad page": ("damaged", lambda path: scribble_on(path, "characters")),
    "newer": (
        "newer version",
        lambda path: sql(path, f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}"),
    ),
    "foreign": ("another program's", _foreign),
}
