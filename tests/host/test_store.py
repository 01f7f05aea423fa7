"""How the database is opened, and what it will not hold."""

import asyncio
import os
import sqlite3

import pytest
from msgspec.structs import replace

from bot.errors import HostProblem, ImpossibleCharacter, Refusal
from bot.model.holdings import Holding
from bot.model.kinds import Kind
from bot.rules.purse import Debt
from bot.store import backups
from tests.host.files import SPOILERS, dump, mode, sql
from tests.random_play.desk import open_desk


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
    other.execute("UPDATE campaigns SET wake_at = 1")
    other.commit()
    async with opened():
        assert {mode(path) for path in database.parent.glob("tabkeeper.db*")} == {0o600}
    other.close()


OWED = Debt("Car", 0, 0, 1)
IMPOSSIBLE = [
    "UPDATE characters SET folded = 'twin'",
    "UPDATE members SET active_id = 999",
    "UPDATE ledger SET about = number",
    "UPDATE ledger SET undone_by = number",
    "UPDATE ledger SET campaign_id = 999",
    "DELETE FROM characters",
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


@pytest.mark.parametrize(
    "values",
    [
        {"wealth": 7},
        {"wealth": -1},
        {"frozen": "solid"},
        {"lifestyle": "lavish"},
        {"debt": OWED, "unpaid": OWED},
        {"unpaid": OWED, "pool": 2},
        {"unpaid": OWED, "retired": True},
        {"debt": Debt("x" * 601, 0, 0, 1)},
        {"name": ""},
        {"items": (Holding("Net", 1, False, 10_000),)},
    ],
)
async def test_a_character_that_could_not_be_read_back_or_played_is_not_written(values):
    async def spoil(work):
        work.record(Kind.ADJUSTED, (work.active, replace(work.active, **values)))

    async with open_desk() as desk:
        await desk.player(2, "Ann")
        before = await desk.party()
        with pytest.raises((Refusal, ImpossibleCharacter)):
            await desk.backend.commit(desk.caller(2), spoil)
        assert await desk.party() == before
