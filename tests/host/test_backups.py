import asyncio
import shutil
import sqlite3
from datetime import UTC, datetime

import pytest

from bot.errors import HostProblem
from bot.services.campaigns import upkeep
from bot.services.campaigns.upkeep import DAY
from bot.services.ledger import audit
from bot.store import backups, schema
from tests.host.files import SPOILERS, dump, scribble_on, sql

NOW = 1_800_000_000
ADD_A_COLUMN = "ALTER TABLE campaigns ADD COLUMN motto TEXT"


def days(database):
    taken = map(backups.taken_at, backups.listed(database, "daily"))
    return [(moment.timestamp() - NOW) / DAY for moment in taken]


async def test_the_running_bot_takes_one_a_day_and_none_for_a_restart(table):
    await table.player(table.ann, "Ann")
    await table.restart()
    assert len(backups.listed(table.path, "daily")) == 1
    await table.wait(DAY + 60)
    _, newest = backups.listed(table.path, "daily")
    assert dump(newest) == dump(table.path)


async def test_only_the_newest_daily_ones_are_kept(database, opened):
    async with opened() as backend:
        manual = await backups.take(database, "manual", datetime.fromtimestamp(0, UTC))
        renamed = shutil.copy(manual, manual.with_name("daily-before-the-heist.db"))
        cut_short = shutil.copy(manual, manual.with_name("daily-1.db.partial"))
        for day in range(16):
            assert await upkeep.daily_backup(backend, NOW + day * DAY) == NOW + (day + 1) * DAY
    assert days(database) == list(range(2, 16))
    assert (manual.exists(), renamed.exists(), cut_short.exists()) == (True, True, False)


async def test_backups_dated_by_a_wrong_clock_do_not_push_out_todays(database, opened):
    async with opened() as backend:
        for day in (*range(100, 114), 0):
            await upkeep.daily_backup(backend, NOW + day * DAY)
    assert days(database) == [0, *range(101, 114)]


async def test_a_damaged_database_does_not_push_out_sound_backups(database):
    for day in range(backups.KEPT["daily"]):
        await backups.take(database, "daily", datetime.fromtimestamp(NOW + day * DAY, UTC))
    before = set(backups.folder(database).iterdir())
    scribble_on(database, "ledger")
    with pytest.raises(HostProblem, match="damaged"):
        await backups.take(database, "daily", datetime.fromtimestamp(NOW + 99 * DAY, UTC))
    assert set(backups.folder(database).iterdir()) == before


async def test_a_failed_daily_backup_is_logged_and_tried_again(table, caplog):
    folder = backups.folder(table.path)
    shutil.rmtree(folder)
    folder.touch()
    await table.wait(DAY + 60)
    assert "Could not back up: Cannot use tabkeeper.db.backups" in caplog.text
    assert "Traceback" not in caplog.text
    caplog.clear()
    folder.unlink()
    await table.wait(600)
    assert len(backups.listed(table.path, "daily")) == 1


async def test_each_migration_is_preceded_by_a_backup(database, opened, monkeypatch):
    before, current = dump(database), len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ADD_A_COLUMN])
    for _ in range(2):
        async with opened() as backend:
            assert await backend.store.fetch("SELECT motto FROM campaigns", ()) == [(None,)]
    (backup,) = backups.listed(database, "migration")
    assert dump(backup) == before
    assert sql(backup, "PRAGMA user_version") == [(current,)]
    assert sql(database, "PRAGMA user_version") == [(current + 1,)]


async def test_no_migration_runs_if_its_backup_fails(database, opened, monkeypatch):
    before = dump(database)
    backups.folder(database).touch()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ADD_A_COLUMN])
    with pytest.raises(HostProblem, match=r"tabkeeper\.db\.backups"):
        async with opened():
            pass
    assert dump(database) == before


async def test_a_migration_that_fails_halfway_changes_nothing(database, opened, monkeypatch):
    before = dump(database)
    faulty = f"{ADD_A_COLUMN}; UPDATE characters SET id = 'one'"
    with monkeypatch.context() as upgraded:
        upgraded.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, faulty])
        with pytest.raises(sqlite3.IntegrityError):
            async with opened():
                pass
    async with opened():
        assert dump(database) == before


async def test_backups_taken_during_play_are_each_sound(table, tabkeeper):
    await table.player(table.ann, "Ann")

    async def play():
        for _ in range(8):
            await table.say(table.gm, "gm loot", character="Ann", item="Rope", cost="1")

    playing, copies = asyncio.create_task(play()), 0
    while not playing.done():
        copies += 1
        await asyncio.to_thread(tabkeeper, "backup", f"{copies}.db")
        assert await asyncio.to_thread(audit.check, table.path.with_name(f"{copies}.db")) == []
    await playing
    await asyncio.to_thread(tabkeeper, "backup", "last.db")
    assert dump(table.path.with_name("last.db")) == dump(table.path)


def test_a_restored_backup_is_the_same_and_what_it_replaced_is_kept(database, tabkeeper):
    then = dump(database)
    tabkeeper("backup")
    (backup,) = backups.listed(database, "manual")
    sql(database, "UPDATE campaigns SET document = json_set(document, '$.name', 'Later')")
    later = dump(database)

    assert str(backup) in tabkeeper.refuses("restore")
    said = tabkeeper("restore", backup)
    assert dump(database) == then
    assert "is sound" in tabkeeper("check")

    (replaced,) = backups.listed(database, "replaced")
    assert str(replaced) in said
    tabkeeper("restore", replaced)
    assert dump(database) == later


def test_the_log_that_a_crash_left_goes_with_the_replaced_file(database, tabkeeper, tmp_path):
    then = dump(database)
    tabkeeper("backup", "copy.db")
    crashed = sqlite3.connect(database, isolation_level=None)
    crashed.execute("UPDATE campaigns SET document = json_set(document, '$.name', 'In the log')")
    left = {path: path.read_bytes() for path in (database, tmp_path / "tabkeeper.db-wal")}
    crashed.close()
    for path, data in left.items():
        path.write_bytes(data)

    tabkeeper("restore", "copy.db")
    assert dump(database) == then
    tabkeeper("restore", *backups.listed(database, "replaced"))
    assert sql(database, "SELECT document ->> 'name' FROM campaigns") == [("In the log",)]


@pytest.mark.parametrize("kind", SPOILERS)
def test_restore_mends_an_unusable_database(database, tabkeeper, played, kind):
    SPOILERS[kind][1](database)
    spoiled = database.read_bytes()
    tabkeeper("restore", played)
    assert dump(database) == dump(played)
    assert [path.read_bytes() for path in backups.listed(database, "replaced")] == [spoiled]


@pytest.mark.parametrize("kind", SPOILERS)
def test_an_unusable_backup_is_not_restored(database, tabkeeper, tmp_path, kind):
    words, spoil = SPOILERS[kind]
    spoil(shutil.copy(database, tmp_path / "bad.db"))
    before = database.read_bytes()
    assert words in tabkeeper.refuses("restore", "bad.db")
    assert database.read_bytes() == before
    assert not list(tmp_path.glob("*incoming*"))


def test_restore_on_a_new_machine(tabkeeper, played, tmp_path):
    assert "replaced" not in tabkeeper("restore", played)
    assert dump(tmp_path / "tabkeeper.db") == dump(played)


def test_restore_follows_a_link_to_the_database(database, tabkeeper, played):
    real = database.rename(database.with_name("real.db"))
    database.symlink_to(real)
    sql(real, "DELETE FROM receipts")
    tabkeeper("restore", played)
    assert database.is_symlink()
    assert dump(real) == dump(played)


def test_backup_never_overwrites_and_names_a_missing_folder(database, tabkeeper):
    assert "already exists" in tabkeeper.refuses("backup", database)
    assert "nowhere" in tabkeeper.refuses("backup", "nowhere/copy.db")


async def test_no_backup_is_begun_on_a_disk_with_no_room_for_it(database, monkeypatch):
    nearly_full = shutil.disk_usage(database)._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    with pytest.raises(HostProblem, match="too full"):
        await backups.take(database, "daily", datetime.now(UTC))
    assert list(backups.folder(database).iterdir()) == []
