"""Failures that only a process of its own can be made to meet."""

import asyncio
import os
import shutil
import subprocess
import sys

import psutil
import pytest

from benchmarks import payloads
from bot.store import backups
from tests.host.files import dump, sql
from tests.process.rig import ANN
from tests.process.waiting import until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It caps another process's files.")

HELD = (
    "SELECT value ->> 'name', value ->> 'quantity' FROM characters, json_each(document, '$.items')"
)


@pytest.fixture
async def bot(rig):
    bot = await rig.start()
    await rig.player(ANN, "Ann")
    await until(lambda: backups.listed(rig.database, "daily"))
    return bot


async def test_a_second_bot_is_refused_and_the_first_goes_on(rig, bot):
    assert "Another Tabkeeper is running" in await rig.refusal()
    assert (await rig.loot()).public


@linux_only
async def test_a_disk_that_fills_and_is_freed(rig, bot):
    unlimited = bot.process.rlimit(psutil.RLIMIT_FSIZE)
    ledger = sql(rig.database, "SELECT * FROM ledger")
    room = rig.database.with_name("tabkeeper.db-wal").stat().st_size + 6_000  # Part of a commit.
    bot.process.rlimit(psutil.RLIMIT_FSIZE, (room, unlimited[1]))
    refused = await rig.loot()
    assert not refused.public
    assert "full. Nothing was changed." in refused.text
    assert "Ann" in (await rig.say(ANN, "sheet")).text
    assert sql(rig.database, "SELECT * FROM ledger") == ledger

    bot.process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert (await rig.loot()).public
    await bot.stop()
    assert sql(rig.database, HELD) == [("Gold idol", 1)]


@linux_only
async def test_a_full_disk_leaves_no_half_written_file(rig, bot):
    await bot.stop()
    before = dump(rig.database)
    (backup,) = backups.listed(rig.database, "daily")
    ((campaign,),) = sql(rig.database, "SELECT id FROM campaigns")

    def files():
        return {path for path in rig.folder.rglob("*") if path.suffix not in (".db-wal", ".db-shm")}

    there = files()
    for size, command in [
        (40_000, ["backup"]),
        (40_000, ["restore", backup]),
        (100, ["campaign", "export", str(campaign), "out.gz"]),
    ]:
        done = await asyncio.to_thread(
            subprocess.run,
            ["prlimit", f"--fsize={size}", sys.executable, "-m", "bot", *command],
            cwd=rig.folder,
            env=os.environ | {"TABKEEPER_DATABASE": str(rig.database)},
            capture_output=True,
            text=True,
        )
        assert done.stderr == "The disk that holds the database is failing or full.\n"
        assert files() == there
    assert dump(rig.database) == before

    rig.python = ["prlimit", "--fsize=1000", *rig.python]
    assert "failing or full" in await rig.refusal()
    assert dump(rig.database) == before


@pytest.mark.parametrize("what", ["file", "folder"])
async def test_read_only_until_it_is_mended(rig, bot, what):
    if os.geteuid() == 0:  # Root ignores permissions, unless it gives up that power.
        if not shutil.which("setpriv"):
            pytest.skip("Root can write to anything.")
        rig.python = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all", *rig.python]
    await bot.stop()
    before = rig.database.read_bytes()
    path = rig.database if what == "file" else rig.database.parent
    path.chmod(0o500)
    assert "read-only" in await rig.refusal()
    assert rig.database.read_bytes() == before

    path.chmod(0o700)
    await rig.start()
    assert (await rig.loot()).public


async def test_a_stalled_disk_is_deferred_and_a_refusal_stays_private(rig, bot):
    with rig.stalled_disk():
        purchase = await rig.discord.send(payloads.slash(ANN, "buy", item="Pistol"))
        await purchase.until(lambda answer: answer.messages)
        refusal = await rig.discord.send(payloads.slash(ANN, "buy", item="Qwxz"))
        await refusal.until(lambda answer: answer.messages)
        assert (purchase.text, refusal.text) == ("", "")  # Answered, though nothing is decided.
    await purchase.until(lambda answer: answer.public)
    await refusal.until(lambda answer: answer.text)
    assert "buys **Pistol**" in purchase.public[0]["content"]
    assert ("has no" in refusal.text, refusal.public) == (True, [])
