"""kill -9 at seeded random moments. KILLS says how often; `make soak` raises it."""

import asyncio
import itertools
import os
import random
import shutil

from benchmarks import payloads
from benchmarks.answer import Answer, text_of
from benchmarks.payloads import Member
from bot.services.ledger import audit
from bot.store import backups, schema
from tests.host.files import dump, sql
from tests.process import format_1
from tests.process.rig import ANN, GM, GUILD
from tests.process.waiting import PATIENCE, until

KILLS = int(os.environ.get("KILLS", "3"))
FEWER_KILLS = max(3, KILLS // 5)
TRADERS = 6


async def assert_sound(rig):
    assert await asyncio.to_thread(audit.check, rig.database) == []


def entries(rig):
    return sql(rig.database, "SELECT count(*) FROM ledger")[0][0]


class Load:
    """Members who each find a relic and give it to the next, again and again."""

    def __init__(self, rig, first_id):
        self.rig = rig
        self.traders = [Member(GUILD, first_id + n, manages_server=True) for n in range(TRADERS)]
        self.sent = []  # Each answer, with the words that would tell the table of its change.

    async def sit_down(self):
        await asyncio.gather(*(self.rig.player(who, f"P{who.user_id}") for who in self.traders))
        self.entries_before = entries(self.rig)

    async def trade(self, who, neighbour):
        name, other = f"P{who.user_id}", f"P{neighbour.user_id}"
        for number in range(50):  # Within a minute's limit of commands.
            relic = f"Relic {who.user_id}x{number}x"
            loot = payloads.slash(who, "gm loot", character=name, item=relic, cost="2")
            give = payloads.slash(who, "item give", item=relic, to=other)
            for interaction, words in ((loot, [relic]), (give, [relic, other])):
                self.sent.append((answer := await self.rig.discord.send(interaction), words))
                assert (await answer.until(Answer.has_come, PATIENCE)).text

    async def run_until_killed(self, bot, chance):
        pairs = itertools.pairwise([*self.traders, self.traders[0]])
        async with asyncio.TaskGroup() as group:
            trades = [group.create_task(self.trade(*pair)) for pair in pairs]
            commands = chance.randrange(1, 150)
            await until(lambda: len(self.sent) >= commands)
            await asyncio.sleep(chance.uniform(0, 0.01))
            await bot.kill()
            for trade in trades:
                trade.cancel()

    async def check(self):
        """With a new bot running. Returns how many changes were saved but left unanswered."""
        discord = self.rig.discord
        receipts = {str(row[0]) for row in sql(self.rig.database, "SELECT * FROM receipts")}
        saved = [(a, words) for a, words in self.sent if a.interaction["id"] in receipts]
        assert [
            a for a, _ in self.sent if a.has_come() and a.interaction["id"] not in receipts
        ] == []
        assert entries(self.rig) == self.entries_before + len(saved)

        def was_posted(words):
            return any(all(word in text_of(post) for word in words) for post in discord.posts)

        untold = [words for answer, words in saved if not answer.public]
        await until(lambda: all(map(was_posted, untold)))
        for answer, _ in saved[-2 * TRADERS :]:
            assert "already been done" in (await discord.ask(answer.interaction)).text
        assert entries(self.rig) == self.entries_before + len(saved)
        await assert_sound(self.rig)
        return len(untold)


async def test_under_load(rig):
    rig.discord.first_response_seconds = PATIENCE  # Commands are sent again after the restart.
    chance, bot, sent, untold = random.Random(1), await rig.start(), 0, 0
    for kill in range(KILLS):
        load = Load(rig, first_id=100_000 + kill * TRADERS)
        await load.sit_down()
        await load.run_until_killed(bot, chance)
        bot = await rig.start()
        untold += await load.check()
        sent += len(load.sent)
    await bot.stop()
    print(f"{KILLS} kills, {sent} commands, {untold} saved but told only after the restart")


def size(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


async def test_during_the_migration_of_a_format_1_database(rig):
    old = format_1.grown(rig.folder / "old.db", GUILD)
    before, newest = dump(old), [(len(schema.MIGRATIONS),)]
    rig.skip_to(format_1.SAVED_AT)
    chance, log, undone = random.Random(2), rig.database.with_name("tabkeeper.db-wal"), 0
    for kill in range(FEWER_KILLS):
        shutil.rmtree(rig.database.parent, ignore_errors=True)
        rig.database.parent.mkdir()
        shutil.copy(old, rig.database)
        bot = rig.launch()
        if kill % 2:  # As the backup before it is taken.
            await until(backups.folder(rig.database).exists)
        else:
            written = chance.randrange(1, size(old) // 2)
            await until(lambda written=written: size(log) >= written)
        await asyncio.sleep(chance.uniform(0, 0.01))
        await bot.kill()

        # Read a copy, so that the next bot meets the files just as the crash left them.
        crashed = shutil.copytree(rig.database.parent, rig.folder / "crashed") / rig.database.name
        if sql(crashed, "PRAGMA user_version") == [(1,)]:
            assert dump(crashed) == before
            undone += 1
        shutil.rmtree(crashed.parent)

        bot = await rig.start()
        assert "Smartphone" in (await rig.say(GM, "sheet", character="Ann")).text
        await bot.stop()
        assert sql(rig.database, "PRAGMA user_version") == newest
        for table in ("campaigns", "characters", "ledger"):
            count = f"SELECT count(*) FROM {table}"
            assert sql(rig.database, count) == sql(old, count)
        listed = "SELECT count(*) FROM listings WHERE edits = ''"
        assert sql(rig.database, listed) == sql(old, "SELECT count(*) FROM items")
        await assert_sound(rig)
        copies = backups.listed(rig.database, "migration")
        assert {dump(copy) == before for copy in copies} == {True}
    print(f"{FEWER_KILLS} kills, {undone} before the migration's commit")


ITEMS = 5_000


async def test_during_a_catalog_import(rig):
    chance, whole = random.Random(3), 0
    log = rig.database.with_name("tabkeeper.db-wal")
    for kill in range(FEWER_KILLS):
        shutil.rmtree(rig.database.parent, ignore_errors=True)
        rig.discord.posts.clear()
        bot = await rig.start()
        await rig.player(ANN, "Ann")
        before = entries(rig)
        answer = await rig.press_import(f"Net {n}" for n in range(ITEMS))
        await answer.until(lambda answer: "Import" in answer.text, PATIENCE)  # -ing, or -ed.
        if kill % 3 == 0:  # While the worker reads the file.
            await asyncio.sleep(chance.uniform(0, 0.2))
        elif kill % 3 == 1:  # Once it is saved, with Discord down so that nobody has been told.
            rig.discord.outage = 403
            await until(lambda before=before: entries(rig) > before)
        else:
            written = size(log) + chance.randrange(10_000, ITEMS * 30)
            await until(lambda written=written: size(log) >= written)
        await bot.kill()

        rig.discord.outage = None
        bot = await rig.start()
        ((items,),) = sql(rig.database, "SELECT count(*) FROM listings")
        assert (items, entries(rig)) in [(0, before), (ITEMS, before + 1)]
        assert items or not (answer.public or "Imported" in answer.text)
        if items and not answer.public:
            await until(lambda: any("from a list" in text_of(post) for post in rig.discord.posts))
        whole += bool(items)
        await assert_sound(rig)
        await bot.stop()
    print(f"{FEWER_KILLS} kills, {whole} left the whole import and the others none of it")
