"""A job that is too large for the shared writer: all of it or none, and only its server waits."""

import asyncio
import sqlite3
import threading
from contextlib import nullcontext
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from bot.errors import HostProblem, InDoubt, Refusal
from bot.model.entry import Detail, Entry
from bot.model.kinds import Kind
from bot.services.characters import characters
from bot.store import backups, budget, journal, offline
from bot.store.writes import Writes
from tests.host.files import sql
from tests.random_play.desk import GM, open_desk

MANY = 1_500
HERE, THERE = 7, 9


@pytest.fixture
async def desk():
    async with open_desk() as desk:
        for guild in (HERE, THERE):
            await desk.do(desk.caller(GM, guild), note, "Welcome")
        yield desk
        assert sql(desk.path, "SELECT * FROM journal") == []


async def note(work, text, times=1):
    for _ in range(times):
        work.record(Kind.CAMPAIGN, detail=Detail(note=text), public=False)


async def discard(work):
    work.discard()


def notes(path, text):
    return sql(path, "SELECT count(*) FROM ledger WHERE detail LIKE ?", f"%{text}%")[0][0]


def notes_offline(path, text, guild=None):
    query = "SELECT count(*) FROM ledger WHERE detail LIKE ?"
    return offline.read(path, lambda fetch: fetch(query, [f"%{text}%"]), guild)[0][0]


@pytest.fixture
def between_slices(monkeypatch):
    """Every slice is one step, and the hook runs before each with the writer free."""
    monkeypatch.setattr(journal, "SLICE_SECONDS", 0)

    def install(hook):
        async def in_slices(self, steps):
            more = True
            while more:
                if threading.current_thread() is threading.main_thread():
                    await hook()
                async with self._turn:
                    more = await self._slice(steps)

        monkeypatch.setattr(journal.Journal, "_in_slices", in_slices)

    return install


async def test_nothing_sees_half_and_other_servers_play_on(desk, between_slices, tmp_path):
    stored, seen, readers, writers = set(), set(), [], []

    async def look():
        assert not isinstance(await desk.do(desk.caller(GM, THERE), note, "Aside"), Refusal)
        assert (await desk.context(guild=THERE)).last_entry > 1
        stored.add(now := notes(desk.path, "Flood"))
        copy = await backups.take(desk.path, "manual", datetime.now(UTC))
        seen.add(notes(copy, "Flood"))
        assert sql(copy, "SELECT * FROM journal") == []
        for guild in (None, HERE):
            seen.add(await asyncio.to_thread(notes_offline, desk.path, "Flood", guild))
        if 0 < now < MANY:
            readers.append(asyncio.create_task(desk.context()))
            writers.append(asyncio.create_task(desk.do(GM, note, "After")))

    between_slices(look)
    await desk.do(GM, note, "Flood", MANY)
    assert len(stored) > 3
    assert seen == {0, MANY}
    assert min(context.last_entry for context in await asyncio.gather(*readers)) > MANY
    numbers = [work.last_entry for work in await asyncio.gather(*writers)]
    assert numbers == list(range(MANY + 2, MANY + 2 + len(writers)))


async def test_a_large_job_reads_its_own_writes_and_a_refusal_takes_them_back(desk):
    async def regret(work):
        await note(work, "Flood", MANY)
        (last,) = await work.records.latest(None, 1)
        raise Refusal(f"There were {last.number}.")

    assert str(await desk.do(GM, regret)) == f"There were {MANY + 1}."
    assert notes(desk.path, "Flood") == 0


async def test_a_large_job_that_breaks_a_constraint_writes_nothing(desk):
    async def dangle(work):
        await note(work, "Flood", MANY)
        entry = work.record(Kind.CAMPAIGN, public=False)
        work.writes.entry(work.campaign.id, replace(entry, character_id=999_999))

    with pytest.raises(sqlite3.IntegrityError):
        await desk.do(GM, dangle)
    assert notes(desk.path, "Flood") == 0
    assert (await desk.do(GM, note, "After")).last_entry == 2


async def test_a_large_job_rolls_each_die_once_and_is_not_repeated(desk):
    async def roll_and_flood(work):
        await note(work, f"Rolled {work.die(20)}", MANY)

    desk.loaded, caller = [17], desk.caller(GM)
    await desk.do(caller, roll_and_flood)
    assert "already been done" in str(await desk.do(caller, roll_and_flood))
    assert (desk.rolled, notes(desk.path, "Rolled 17")) == (1, MANY)


ROWS = "WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {}) SELECT {} FROM n"


@pytest.mark.parametrize(
    ("query", "is_large"),
    [
        (ROWS.format(100, "i"), False),
        (ROWS.format(5_000, "i"), True),
        (ROWS.format(100_000, "sum(i)"), True),
        (ROWS.format(4, "hex(zeroblob(500000))"), True),
    ],
    ids=["little", "many rows", "long query", "long rows"],
)
async def test_a_job_that_reads_much_leaves_the_writer(desk, query, is_large):
    threads = []

    async def read(work):
        await note(work, "Read")
        await work.records.fetch(query, ())
        threads.append(threading.current_thread())

    others = [desk.do(desk.caller(GM, THERE), note, "Aside") for _ in range(2)]
    await asyncio.gather(others[0], desk.do(GM, read), others[1])
    assert [thread is not threading.main_thread() for thread in threads] == [is_large]
    assert (notes(desk.path, "Read"), notes(desk.path, "Aside")) == (1, 2)
    assert await desk.backend.store.empty_log()  # No query was left open.


async def test_a_deleted_campaign_leaves_no_row_and_no_byte(desk):
    await desk.do(2, characters.create, characters.NewCharacter("Zanzibar"))
    await desk.do(GM, note, "Zanzibar", MANY)
    await desk.do(GM, discard)
    assert await desk.backend.store.empty_log()
    assert sql(desk.path, "PRAGMA foreign_key_check") == []
    assert notes(desk.path, "Welcome") == 1
    assert not any(b"Zanzibar" in path.read_bytes() for path in desk.path.parent.iterdir())


@pytest.mark.parametrize("is_decided", [False, True])
async def test_a_disk_that_fills_midway(desk, between_slices, is_decided):
    is_full = True

    async def fill():
        begun = notes(desk.path, "Flood") if is_decided else sql(desk.path, "SELECT 1 FROM journal")
        if begun and is_full:
            raise OSError(28, "No space left on device")

    between_slices(fill)
    with nullcontext() if is_decided else pytest.raises(HostProblem, match="No space"):
        await desk.do(GM, note, "Flood", MANY)
    if is_decided:
        for held in (desk.context(), desk.do(GM, note, "After")):
            with pytest.raises(HostProblem, match="No space"):
                await held
    assert (await desk.do(desk.caller(GM, THERE), note, "Aside")).last_entry == 2

    is_full = False
    assert (await desk.context()).last_entry == 1 + MANY * is_decided
    await desk.do(GM, note, "Later", MANY)
    assert (notes(desk.path, "Flood"), notes(desk.path, "Later")) == (MANY * is_decided, MANY)


async def test_a_server_that_floods_the_writer_keeps_its_order_and_lets_others_in(desk):
    order = []

    async def mark(work, name):
        order.append(name)
        await note(work, "Marked")

    flood = [desk.do(GM, mark, number) for number in range(600)]
    await asyncio.gather(*flood, desk.do(desk.caller(GM, THERE), mark, "other"))
    assert order.pop(1) == "other"
    assert order == list(range(600))


async def test_a_server_that_floods_the_readers_lets_others_in(desk):
    order = []

    async def read(guild):
        await desk.context(guild=guild)
        order.append(guild)

    await asyncio.gather(*(read(HERE) for _ in range(2_000)), read(THERE))
    assert order.index(THERE) < 1_000


async def test_a_change_that_is_decided_and_cannot_be_dropped_stands(desk, monkeypatch):
    async def fail(self, guild_id):
        raise OSError(5, "Input/output error")

    async def decide_then_fail(self, guild_id, parts):
        await decide(self, guild_id, parts)
        monkeypatch.setattr(journal.Journal, "drop", fail)
        await fail(self, guild_id)

    decide = journal.Journal.decide
    monkeypatch.setattr(journal.Journal, "decide", decide_then_fail)
    await desk.do(GM, note, "Flood", MANY)
    assert notes(desk.path, "Flood") == MANY


@pytest.mark.parametrize("is_decided", [False, True])
async def test_nothing_is_written_on_top_of_a_change_in_doubt(desk, monkeypatch, is_decided):
    async def fail(self, guild_id):
        raise OSError(5, "Input/output error")

    async def decide_then_fail(self, guild_id, parts):
        if is_decided:
            await decide(self, guild_id, parts)
        for step in ("drop", "is_decided"):
            failing.setattr(journal.Journal, step, fail)
        await fail(self, guild_id)

    decide = journal.Journal.decide
    with monkeypatch.context() as failing:
        failing.setattr(journal.Journal, "decide", decide_then_fail)
        with pytest.raises(InDoubt, match="Input/output"):
            await desk.do(GM, note, "Flood", MANY)
        with pytest.raises(HostProblem):
            await desk.do(GM, note, "After")
    assert (await desk.do(GM, note, "After")).last_entry == 2 + MANY * is_decided


def prepared(campaign_id, first, many):
    writes = Writes()
    for number in range(first, first + many):
        writes.entry(campaign_id, Entry(number, 1, Kind.CAMPAIGN, 0, Detail(note="Bulk"), ()))
    return writes.encode_in_parts()


@pytest.mark.parametrize("many", [3, MANY])
async def test_rows_from_a_worker_leave_the_writer_only_if_they_are_many(desk, many):
    threads = []

    async def bring(work, regret):
        work.writes.add_bulk(prepared(work.campaign.id, work.next_number, many))
        threads.append(threading.current_thread())
        if regret and await work.records.entry(work.next_number):
            raise Refusal("Taken back.")

    refused, _, after = await asyncio.gather(
        desk.do(GM, bring, True), desk.do(GM, bring, False), desk.do(GM, note, "After")
    )
    assert str(refused) == "Taken back."
    assert {thread is threading.main_thread() for thread in threads} == {many == 3}
    assert (notes(desk.path, "Bulk"), after.last_entry) == (many, many + 2)


async def test_a_large_job_runs_on_a_database_that_its_host_has_analysed(desk):
    sql(desk.path, "ANALYZE")
    await desk.do(GM, note, "Flood", MANY)
    assert notes(desk.path, "Flood") == MANY


async def test_a_large_job_pauses_its_own_thread_and_no_other(desk, monkeypatch):
    paused = []
    clock = SimpleNamespace(sleep=lambda _: paused.append(threading.current_thread()))
    monkeypatch.setattr(budget, "time", clock)
    await desk.do(GM, note, "Few", 100)
    assert paused == []
    await desk.do(GM, note, "Flood", MANY)
    assert MANY // 20 < len(paused) < MANY // 5
    assert threading.main_thread() not in paused
