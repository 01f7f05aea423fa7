"""kill -9 in the middle of a large change, both before it is decided and after."""

import asyncio
import gzip
import json

import pytest

from benchmarks import payloads
from bot.services.ledger import audit
from bot.store import offline
from tests.host.files import sql
from tests.process.rig import ANN, GM
from tests.process.waiting import PATIENCE, until

ENTRIES = 20_000
FOR_EVER = 10**15
ENTRY_COUNT = "SELECT count(*) FROM ledger"
STAGES = {
    "staging": "SELECT count(*) AND NOT sum(statement = 'decided') FROM journal",
    "applying": "SELECT count(*) FROM journal WHERE statement = 'decided'",
}


async def confirm(rig, label, command, **options):
    question = await rig.say(GM, command, **options)
    await question.until(lambda answer: answer.message["components"], PATIENCE)
    return await rig.discord.send(payloads.button(GM, question.message, label))


async def long_export(rig):
    """The campaign, with very many more entries than it has."""
    await rig.player(ANN, "Ann")
    export = await rig.say(GM, "gm campaign export")
    await export.until(lambda answer: answer.message["attachments"], PATIENCE)
    archive = json.loads(gzip.decompress(rig.discord.files[export.message["attachments"][0]["id"]]))
    ledger = archive["ledger"]
    note = {"at": ledger[-1]["at"], "kind": "campaign", "session": 0, "detail": {"note": "Hm."}}
    ledger += [note | {"number": n + 1, "effects": []} for n in range(len(ledger), ENTRIES)]
    return rig.discord.upload("long.json", json.dumps(archive).encode())


def stall(rig, event, steps):
    """Have SQLite count at each such event, so that the bot cannot slip past a stage unseen."""
    numbers = f"WITH n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < {steps})"
    count = f"SELECT ({numbers} SELECT max(i) FROM n)"
    sql(rig.database, f"CREATE TRIGGER stall BEFORE {event} BEGIN {count}; END")


async def crash_and_count(rig, bot, stage):
    """How many entries there are, to a reader of the dead bot's file and then to a new bot."""
    await until(lambda: sql(rig.database, STAGES[stage])[0][0])
    await bot.kill()
    sql(rig.database, "DROP TRIGGER stall")
    assert await asyncio.to_thread(audit.check, rig.database) == []
    seen = await asyncio.to_thread(offline.read, rig.database, lambda read: read(ENTRY_COUNT, ()))
    await rig.start()
    assert sql(rig.database, ENTRY_COUNT) == seen
    assert sql(rig.database, "SELECT * FROM journal") == []
    assert await asyncio.to_thread(audit.check, rig.database) == []
    return seen[0][0]


@pytest.mark.parametrize("stage", STAGES)
async def test_a_restore(rig, stage):
    bot = await rig.start()
    file = await long_export(rig)
    ((before,),) = sql(rig.database, ENTRY_COUNT)
    if stage == "staging":
        stall(rig, "INSERT ON journal", f"iif(NEW.statement = 'decided', {FOR_EVER}, 10000)")
    else:
        stall(rig, f"INSERT ON ledger WHEN NEW.number = {ENTRIES // 2}", FOR_EVER)
    await confirm(rig, "Restore", "gm campaign restore", file=file)
    assert await crash_and_count(rig, bot, stage) == (before if stage == "staging" else ENTRIES + 1)
    assert "Ann" in (await rig.say(ANN, "sheet")).text


async def test_a_deletion(rig):
    bot = await rig.start()
    restore = await confirm(rig, "Restore", "gm campaign restore", file=await long_export(rig))
    await restore.until(lambda answer: answer.public, PATIENCE)
    stall(rig, f"DELETE ON ledger WHEN OLD.number = {ENTRIES // 2}", FOR_EVER)
    await confirm(rig, "Delete", "gm campaign delete")
    assert await crash_and_count(rig, bot, "applying") == 0
    assert sql(rig.database, "SELECT * FROM characters") == []
