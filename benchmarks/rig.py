"""A bot in its own process, with the stand-in that drives it."""

import asyncio
import itertools
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.answer import Answer
from benchmarks.payloads import Json
from benchmarks.stand_in import StandIn
from benchmarks.world import Player, World

IN_FLIGHT = 100


class WrongAnswer(Exception):
    """A refusal is quick, so timing one would flatter the bot."""


def verify(answer: Answer, pattern: str) -> Answer:
    seen = answer.form["title"] if answer.form else answer.text
    seen += "\n".join(choice["value"] for choice in answer.choices or ())
    if not re.search(pattern, seen, re.DOTALL):
        raise WrongAnswer(f"Expected {pattern!r} in {answer}")
    return answer


@dataclass(frozen=True)
class Round:
    """Seconds for each command."""

    wall: float
    bot_cpu: float
    driver_cpu: float


class Rig:
    def __init__(
        self,
        world: World,
        discord: StandIn,
        process: asyncio.subprocess.Process,
        profile: Path | None,
    ) -> None:
        self.world = world
        self.discord = discord
        self.process = process
        self.random = Random(world.seed)
        self.seconds_to_start = 0.0
        self._profile = profile
        players = world.players()
        self.random.shuffle(players)
        self._players = itertools.cycle(players)

    def players(self, count: int) -> list[Player]:
        """From all over the world. Nobody comes up again until everyone else has."""
        return list(itertools.islice(self._players, count))

    async def settle(self, *, then_profile: bool = False) -> float:
        """Wait until the bot is idle, and return the CPU time that it has used."""
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(f"{(then_profile and self._profile) or ''}\n".encode())
        return float(await self.process.stdout.readline())

    async def ask(self, interaction: Json, pattern: str, *, timed: bool = True) -> Answer:
        """One interaction by itself, with all its follow-ups."""
        if timed and self._profile:
            await self.settle(then_profile=True)
        answer = await self.discord.ask(interaction)
        await self.settle()
        return verify(answer, pattern)

    async def load(
        self,
        interactions: Sequence[Json],
        pattern: str,
        in_flight: int = IN_FLIGHT,
        *,
        timed: bool = False,
    ) -> Round:
        """Many interactions, each sent as soon as an earlier one is answered."""

        async def keep_asking(waiting: Iterable[Json]) -> list[Answer]:
            return [await self.discord.ask(interaction) for interaction in waiting]

        waiting, bot_cpu = iter(interactions), await self.settle(then_profile=timed)
        wall, driver_cpu = time.perf_counter(), time.process_time()
        lanes = await asyncio.gather(*(keep_asking(waiting) for _ in range(in_flight)))
        wall, driver_cpu = time.perf_counter() - wall, time.process_time() - driver_cpu
        bot_cpu = await self.settle() - bot_cpu
        for answer in itertools.chain(*lanes):
            verify(answer, pattern)
        return Round(*(seconds / len(interactions) for seconds in (wall, bot_cpu, driver_cpu)))
