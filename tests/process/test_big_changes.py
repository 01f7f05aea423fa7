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
from tests.process.waiting import PATIENCE

ENTRIES = 20_000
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


def kill_when(rig, bot, condition):
    """Stops the bot to look, so that it is killed in the very state that was seen."""
    while True:
        if sql(rig.database, condition)[0][0]:
            bot.process.suspend()
            if sql(rig.database, condition)[0][0]:
                return bot.process.kill()
            bot.process.resume()


async def crash_and_count(rig, bot, stage):
    """How many entries there are, to a reader of the dead bot's file and then to a new bot."""
    await asyncio.wait_for(asyncio.to_thread(kill_when, rig, bot, STAGES[stage]), PATIENCE)
    await bot.ended()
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
    await confirm(rig, "Restore", "gm campaign restore", file=file)
    assert await crash_and_count(rig, bot, stage) == (before if stage == "staging" else ENTRIES + 1)
    assert "Ann" in (await rig.say(ANN, "sheet")).text


async def test_a_deletion(rig):
    bot = await rig.start()
    restore = await confirm(rig, "Restore", "gm campaign restore", file=await long_export(rig))
    await restore.until(lambda answer: answer.public, PATIENCE)
    await confirm(rig, "Delete", "gm campaign delete")
    assert await crash_and_count(rig, bot, "applying") == 0
    assert sql(rig.database, "SELECT * FROM characters") == []
