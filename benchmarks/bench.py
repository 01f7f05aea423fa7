"""One run: its sizes, its report, and starting the processes that it measures."""

import asyncio
import os
import shutil
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

from benchmarks import generate, payloads
from benchmarks.payloads import Json
from benchmarks.report import Report
from benchmarks.rig import Rig
from benchmarks.stand_in import TOKEN, StandIn
from benchmarks.world import ROOT, Player, World
from bot.store import backups

ROLLED = r"\A(?=.*Dice: )(?=.*Target: )(?=.*Wealth: )"  # The three fields, in any order.


def floor_command(player: Player) -> Json:
    return payloads.slash(player.member, "floor")


def _copy(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    with target.open("r+b") as file:
        os.fsync(file.fileno())  # Or the bot's first commits would wait behind the copy.


@dataclass
class Bench:
    small: World
    large: World
    cache: Path  # On a real disk: a temporary folder may be in memory, where commits are free.
    effort: float = 1
    match: str = ""
    profiles: Path | None = None
    report: Report = field(default_factory=Report)

    def rounds(self, usual: int) -> int:
        return max(1, round(usual * self.effort))

    def floor(self, world: World) -> AbstractAsyncContextManager[Rig]:
        return self._start(world, floor_command(Player(0, 0)), None, "floor")

    @asynccontextmanager
    async def bot(self, world: World) -> AsyncIterator[Rig]:
        """Tabkeeper, on a fresh copy of the world's data."""
        source = await generate.database(world, self.cache)
        with TemporaryDirectory(dir=self.cache) as folder:
            path = Path(folder, "bench.db")
            # With today's backup already there, the bot takes none while it is timed.
            await generate.create_empty(path)
            await backups.take(path, "daily", datetime.now(UTC))
            await asyncio.to_thread(_copy, source, path)
            name = "large" if world == self.large else "small"
            profile = self.profiles and self.profiles / f"{name}.prof"
            first = payloads.slash(Player(0, 0).member, "sheet")
            async with self._start(world, first, profile, "subject", str(path)) as rig:
                yield rig

    @asynccontextmanager
    async def _start(
        self, world: World, first: Json, profile: Path | None, program: str, *more: str
    ) -> AsyncIterator[Rig]:
        async with StandIn(world.guild_ids) as discord:
            command = ["-m", f"benchmarks.processes.{program}", str(discord.port), TOKEN, *more]
            began = time.perf_counter()
            process = await asyncio.create_subprocess_exec(
                sys.executable, *command, stdin=PIPE, stdout=PIPE, cwd=ROOT
            )
            try:
                # To the first answer, not `on_ready`, whose fixed wait would hide any difference.
                await asyncio.wait_for(discord.gateway.connected.wait(), 60)
                await discord.ask(first)
                seconds = time.perf_counter() - began
                rig = Rig(world, discord, process, profile)
                rig.seconds_to_start = seconds
                await rig.settle()
                yield rig
            finally:
                assert process.stdin
                process.stdin.close()
                await process.wait()
