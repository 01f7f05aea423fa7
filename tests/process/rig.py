"""The real `tabkeeper run` process, on a stand-in Discord."""

import asyncio
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil

from benchmarks import payloads
from benchmarks.answer import text_of
from benchmarks.payloads import Member
from benchmarks.stand_in import TOKEN, StandIn
from tests.host.files import sql
from tests.process.waiting import PATIENCE, has_ended, until

GUILD = 900_000_000_000_000_000
FAR_GUILD = GUILD + (1 << 22)  # With two shards, it is on the second.
GM = Member(GUILD, 1, manages_server=True)
ANN = Member(GUILD, 2)
HOUR, DAY = 3600, 24 * 3600
LAUNCHER = Path(__file__).with_name("launcher.py")


def looting(item="Gold idol", gm=GM):
    return payloads.slash(gm, "gm loot", character="Ann", item=item, cost="3")


class Bot:
    """It leads a process group of its own, as it would in a terminal."""

    def __init__(self, command, folder, log, environment):
        self._log, self._token = log, environment["DISCORD_TOKEN"]
        with log.open("wb") as output:
            self.process = psutil.Popen(
                command,
                cwd=folder,
                env=environment,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text()

    def has_exited(self):
        return self.process.poll() is not None

    def group(self):
        """Every live process that it started, even those that it has orphaned."""
        found = []
        for process in psutil.process_iter():
            with suppress(ProcessLookupError):
                if os.getpgid(process.pid) == self.process.pid and not has_ended(process):
                    found.append(process)
        return found

    def signal_group(self, number):
        os.killpg(self.process.pid, number)

    async def ended(self):
        """Its exit code, once it has left no process, no traceback and no token behind."""
        await until(self.has_exited)
        await until(lambda: not self.group())
        assert "Traceback" not in self.output, self.output
        assert self._token not in self.output
        return self.process.returncode

    async def stop(self):
        self.process.terminate()
        assert await self.ended() == 0, self.output

    async def kill(self):
        self.process.kill()
        assert await self.ended() == -signal.SIGKILL, self.output


class Rig:
    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder
        self.database = folder / "data" / "tabkeeper.db"
        self.python = [sys.executable]
        self.bots = []
        self._clock = folder / "clock.txt"
        self.skip(0)

    def skip(self, seconds):
        """Move the bot's clock and Discord's on together. No timer hears of it."""
        self.discord.ahead += seconds
        (new := self._clock.with_suffix(".new")).write_text(str(self.discord.ahead))
        new.replace(self._clock)

    def skip_to(self, moment):
        self.skip(moment - self.discord.now())

    @contextmanager
    def stalled_disk(self):
        """The bot's next write waits until this ends."""
        with closing(sqlite3.connect(self.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    def launch(self, **settings):
        ours = {"DISCORD_TOKEN": TOKEN, "TABKEEPER_DATABASE": str(self.database)}
        ours["CLOCK_FILE"] = str(self._clock)
        command = [*self.python, LAUNCHER, str(self.discord.port), "run"]
        log = self.folder / f"output-{len(self.bots)}.txt"
        self.bots.append(Bot(command, self.folder, log, os.environ | ours | settings))
        return self.bots[-1]

    async def start(self, **settings):
        gateway = self.discord.gateway
        before, bot = gateway.identifies, self.launch(**settings)
        await until(
            lambda: (gateway.identifies > before and gateway.connected.is_set()) or bot.has_exited()
        )
        assert not bot.has_exited(), bot.output
        return bot

    async def refusal(self, **settings):
        """What a bot that will not start says."""
        bot = self.launch(**settings)
        assert await bot.ended() == 1, bot.output
        assert len(bot.output) < 600, bot.output
        return bot.output

    async def say(self, who, command, /, **options):
        return await self.discord.ask(payloads.slash(who, command, **options))

    async def change(self, who, command, /, **options):
        """A command that the table hears of, even if a busy machine makes the bot defer."""
        answer = await self.say(who, command, **options)
        return await answer.until(lambda answer: answer.public)

    async def player(self, who, name):
        await self.change(who, "character create", name=name)
        await self.change(who, "character ready")

    async def debtor(self, gm):
        """Ann, in this GM's server: a session's start prompts her to roll."""
        await self.player(Member(gm.guild_id, ANN.user_id), "Ann")
        await self.change(gm, "gm adjust", character="Ann", debt=True)

    async def loot(self, item="Gold idol"):
        return await self.discord.ask(looting(item))

    def tomorrow(self):
        """A whole minute, about a day from now."""
        return (int(self.discord.now()) + DAY) // 60 * 60

    async def schedule(self, gm, start):
        when = datetime.fromtimestamp(start, UTC)
        options = {"first": f"{when:%Y-%m-%d}", "time": f"{when:%I:%M%p}", "timezone": "UTC"}
        await self.change(gm, "gm session schedule", **options)

    def posted(self, words, guild_id=GUILD):
        """The posts with these words that went to a server's channel, in answer to nothing."""
        channel = str(payloads.channel_id(guild_id))
        return [p for p in self.discord.posts if p["channel_id"] == channel and words in text_of(p)]

    def times(self, kind, guild_id=GUILD):
        """When each of a server's ledger entries of this kind was made."""
        query = "SELECT at FROM ledger JOIN campaigns ON id = campaign_id WHERE (kind, guild_id)"
        return [at for (at,) in sql(self.database, f"{query} = (?, ?)", kind, guild_id)]

    async def preview(self, names):
        """Of a catalog with these items."""
        rows = "".join(f"{name},1\n" for name in names)
        file = self.discord.upload("list.csv", f"name,cost\n{rows}".encode())
        preview = await self.say(GM, "gm catalog import", file=file)
        return await preview.until(lambda answer: answer.message["components"], PATIENCE)

    async def press_import(self, names):
        """Preview a catalog of these items, and return once its import is under way."""
        preview = await self.preview(names)
        return await self.discord.ask(payloads.button(GM, preview.message, "Import"))


@asynccontextmanager
async def rigged(folder, shard_count=1):
    async with StandIn([GUILD, FAR_GUILD], shard_count) as discord:
        rig = Rig(discord, folder)
        try:
            yield rig
        finally:
            for bot in rig.bots:
                if not bot.has_exited():
                    bot.signal_group(signal.SIGKILL)
                    await asyncio.to_thread(bot.process.wait)
