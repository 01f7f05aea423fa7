"""Numbered migrations, and the check that a file is a database that this version can use."""

from importlib.resources import files

import aiosqlite

from bot.errors import HostProblem
from bot.store.caller_state import Fetch

APPLICATION_ID = int.from_bytes(b"TabK")
DAMAGED = "The database file is damaged. Bring back a copy with `tabkeeper restore`."

MIGRATIONS = [
    file.read_text(encoding="utf-8")
    for file in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda s: s.name)
    if file.name.endswith(".sql")
]


async def version(connection: aiosqlite.Connection) -> int:
    """How many migrations the file has had. Refuses another program's file, or a newer one."""
    try:
        ((found, application, objects),) = await connection.execute_fetchall(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) "
            "FROM pragma_user_version, pragma_application_id"
        )
    except UnicodeDecodeError:  # SQLite's complaint quotes the garbled schema.
        raise HostProblem(DAMAGED) from None
    if objects and application == APPLICATION_ID and found < 1:
        raise HostProblem(DAMAGED)
    if objects and application != APPLICATION_ID:
        raise HostProblem("That file is another program's database, not Tabkeeper's.")
    if found > len(MIGRATIONS):
        raise HostProblem(
            f"The database is from a newer version of Tabkeeper (format {found}; this one reads "
            f"up to {len(MIGRATIONS)}). Upgrade Tabkeeper."
        )
    return int(found)


async def require_sound(connection: aiosqlite.Connection) -> None:
    """Writing to a damaged file would spread the damage."""
    if list(await connection.execute_fetchall("PRAGMA quick_check(1)")) != [("ok",)]:
        raise HostProblem(DAMAGED)


async def migrate(connection: aiosqlite.Connection, current: int) -> None:
    # executescript commits what came before it, so each script carries its own transaction.
    for number, migration in enumerate(MIGRATIONS[current:], current + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {migration}; PRAGMA application_id = {APPLICATION_ID}; "
            f"PRAGMA user_version = {number}; COMMIT;"
        )


async def damage(fetch: Fetch) -> list[str]:
    """What SQLite finds wrong with the file's structure, constraints and references."""
    rows = await fetch(
        "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok' "
        "UNION ALL SELECT 'a row of ' || \"table\" || ' points to nothing' "
        "FROM pragma_foreign_key_check LIMIT 100",
        (),
    )
    return [problem for (problem,) in rows]
