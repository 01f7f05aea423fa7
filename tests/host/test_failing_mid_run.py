"""The host fails under a bot that is running."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.journal import Journal
from bot.ui.posting.delivery import Delivery
from tests.host.files import scribble_on


@pytest.fixture
def told(table, caplog):
    """Check that a reply names the cause and no path, and that the log has no traceback."""

    def told(reply, cause):
        assert (len(reply.private), reply.public) == (1, []), reply
        assert cause in reply
        assert "Nothing was changed" in reply
        assert table.path.parent.name not in reply
        assert cause in caplog.text
        assert "Traceback" not in caplog.text
        caplog.clear()

    return told


async def pragma(table, setting):
    await table.bot.app.backend.store._writer.execute_fetchall(f"PRAGMA {setting}")


def loot(table, item="Gold idol"):
    return table.say(table.gm, "gm loot", character="Ann", item=item, cost="3")


async def test_a_full_disk(table, told):
    await table.player(table.ann, "Ann")
    await pragma(table, "max_page_count = 1")  # As many as it has now.
    for number in range(50):
        before = table.sql("SELECT * FROM ledger, characters")
        if not (reply := await loot(table, f"Idol {number} {'x' * 90}")).public:
            break
    told(reply, "is full")
    assert table.sql("SELECT * FROM ledger, characters") == before
    assert await table.sheet(table.ann)

    await pragma(table, "max_page_count = 100000")
    assert (await loot(table)).public


async def test_a_database_that_turns_read_only(table, told):
    await table.player(table.ann, "Ann")
    await pragma(table, "query_only = ON")
    told(await table.refuses(loot(table)), "read-only")

    await pragma(table, "query_only = OFF")
    assert (await loot(table)).public


async def test_another_program_holding_the_write_lock(table, told):
    await table.player(table.ann, "Ann")
    await pragma(table, "busy_timeout = 10")
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        told(await table.refuses(loot(table)), "locked")
    assert (await loot(table)).public


@pytest.mark.parametrize("command", ["sheet", "character erase", "gm ledger"])
async def test_a_file_damaged_under_the_bot(table, told, command):
    await table.player(table.gm, "Ann")
    store = table.bot.app.backend.store

    async def forget_pages():
        for connection in (store._writer, *store._idle_readers):
            await connection.execute_fetchall("PRAGMA shrink_memory")

    await pragma(table, "wal_checkpoint(TRUNCATE)")
    sound = table.path.read_bytes()
    scribble_on(table.path, "characters")
    await forget_pages()
    told(await table.say(table.gm, command), "damaged")

    table.path.write_bytes(sound)
    await forget_pages()
    assert (await loot(table)).public


async def test_a_worker_that_cannot_open_the_database(table, told):
    await table.player(table.ann, "Ann")
    moved = table.path.rename(table.path.with_name("moved.db"))
    told(await table.say(table.gm, "gm campaign export"), "cannot be opened")

    moved.rename(table.path)
    assert await (await table.say(table.gm, "gm campaign export")).file()


async def test_notes_that_the_disk_refused_are_written_once_it_recovers(table, monkeypatch, caplog):
    async def fail_then_send(self, *arguments):
        await pragma(table, "query_only = ON")
        return await send(self, *arguments)

    send, unsent = Delivery.send, "SELECT entry FROM posts WHERE retry_at IS NOT NULL"
    await table.player(table.ann, "Ann")
    monkeypatch.setattr(Delivery, "send", fail_then_send)
    await loot(table)
    await table.wait(1)
    assert table.sql(unsent)
    caplog.clear()
    await pragma(table, "query_only = OFF")
    await table.wait(60)
    assert table.sql(unsent) == []


async def test_a_change_in_doubt_is_not_said_to_have_failed(table, monkeypatch, caplog):
    async def fail(*arguments):
        raise OSError(5, "Input/output error")

    await table.player(table.ann, "Ann")
    asked = await table.say(table.gm, "gm campaign delete")
    with monkeypatch.context() as failing:
        for step in ("decide", "is_decided"):
            failing.setattr(Journal, step, fail)
        reply = await asked.press("Delete")
    assert "cannot tell whether your change was saved" in reply
    assert "Nothing was changed" not in reply
    assert (await table.say(table.ann, "sheet")).title == "Ann"
    caplog.clear()
