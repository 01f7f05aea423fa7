"""How the database is opened, and what it will not hold."""

import asyncio
import os
import sqlite3

import pytest

from bot.errors import HostProblem
from bot.store import backups
from tests.host.files import SPOILERS, dump, mode, sql


@pytest.fixture
def loose_umask():
    old = os.umask(0)
    yield
    os.umask(old)


@pytest.mark.parametrize("kind", SPOILERS)
async def test_an_unusable_file_is_named_and_left_until_it_is_mended(database, opened, kind):
    words, spoil = SPOILERS[kind]
    sound = database.read_bytes()
    spoil(database)
    spoiled = database.read_bytes()
    with pytest.raises(HostProblem, match=words):
        async with opened():
            pass
    assert database.read_bytes() == spoiled

    database.write_bytes(sound)
    async with opened() as backend:
        assert len(await backend.directory.every()) == 1


async def test_another_programs_file_keeps_its_permissions(database, opened):
    SPOILERS["foreign"][1](database)
    database.chmod(0o664)
    with pytest.raises(HostProblem):
        async with opened():
            pass
    assert mode(database) == 0o664


async def test_a_folder_in_the_databases_place_is_named_without_its_path(database, opened):
    database.unlink()
    database.mkdir()
    with pytest.raises(HostProblem, match=r"^Cannot use tabkeeper\.db: Is a directory") as raised:
        async with opened():
            pass
    assert str(database.parent) not in str(raised.value)


async def test_a_second_bot_must_wait_for_the_first(opened):
    async with opened():
        with pytest.raises(HostProblem, match="Another Tabkeeper"):
            async with opened():
                pass
    async with opened() as backend:
        assert await backend.directory.every()


async def test_an_old_sqlite_is_named(opened, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(HostProblem, match=r"needs 3\.37 or later"):
        async with opened():
            pass


async def test_the_writer_is_durable_and_checks_references(opened):
    async with opened() as backend:
        settings = await backend.store._writer.execute_fetchall(
            "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys"
        )
    assert settings == [("wal", 2, 1)]


async def test_every_file_is_for_the_owner_alone(loose_umask, table, tabkeeper):
    await table.player(table.ann, "Ann")
    ((campaign,),) = table.sql("SELECT id FROM campaigns")
    for command in (["backup"], ["backup", "copy.db"], ["campaign", "export", campaign, "c.gz"]):
        await asyncio.to_thread(tabkeeper, *command)
    modes = {path.name: mode(path) for path in table.path.parent.rglob("*")}
    assert {"tabkeeper.db-wal", "tabkeeper.db-shm", "copy.db", "c.gz"} <= modes.keys()
    assert modes.pop(backups.folder(table.path).name) == 0o700
    assert set(modes.values()) == {0o600}


async def test_files_that_others_could_read_are_closed_to_them(database, opened):
    database.chmod(0o644)
    other = sqlite3.connect(database)
    other.execute("UPDATE campaigns SET name = 'Kept in the log'")
    other.commit()
    async with opened():
        assert {mode(path) for path in database.parent.glob("tabkeeper.db*")} == {0o600}
    other.close()


IMPOSSIBLE = [
    "UPDATE characters SET wealth = 7",
    "UPDATE characters SET wealth = -1",
    "UPDATE characters SET wealth = 'rich'",
    "UPDATE characters SET lifestyle = 'lavish'",
    "UPDATE characters SET debt = '{}', unpaid = '{}'",
    "UPDATE characters SET debt = NULL, unpaid = '{}', pool = 2",
    "UPDATE characters SET folded = 'twin'",
    "UPDATE characters SET name = ''",
    "UPDATE holdings SET quantity = 0",
    "UPDATE holdings SET quantity = 10000",
    "UPDATE holdings SET cost = 7",
    "UPDATE holdings SET character_id = 999",
    "UPDATE members SET active_id = 999",
    "UPDATE ledger SET about = number",
    "UPDATE ledger SET undone_by = number",
    "UPDATE ledger SET campaign_id = 999",
    "DELETE FROM characters",
    "INSERT INTO items SELECT id, 'net', 'Net', 1, '', '', -1, 0, NULL FROM campaigns",
    "INSERT INTO requests SELECT id, 999, 1 FROM campaigns",
    "INSERT INTO receipts SELECT * FROM receipts",
]


@pytest.mark.parametrize("statement", IMPOSSIBLE)
async def test_an_impossible_state_cannot_be_written(database, opened, statement):
    async with opened() as backend:
        before = dump(database)
        with pytest.raises(sqlite3.IntegrityError):
            await backend.store._writer.execute(statement)
    assert dump(database) == before
    assert sql(database, "PRAGMA integrity_check") == [("ok",)]
