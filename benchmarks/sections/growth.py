"""Time and peak memory at one size and at ten times that, each in fresh processes."""

import asyncio
import sys
import time
from collections.abc import Awaitable
from dataclasses import replace
from statistics import median
from subprocess import DEVNULL

from benchmarks import generate, memory
from benchmarks.bench import Bench
from benchmarks.cases import campaign
from benchmarks.cases.play import Play
from benchmarks.report import mib, ms
from benchmarks.rig import WrongAnswer
from benchmarks.world import ROOT, Player, World

ROUNDS = 3
CHARACTERS = 100
JOBS = ("Catalog import", "Catalog export", "Campaign export", "Campaign restore")

Cost = tuple[float, int]  # Seconds and bytes.


async def _cost(pid: int, work: Awaitable[object]) -> Cost:
    began = time.perf_counter()
    _, most = await memory.peak(pid, work)
    return time.perf_counter() - began, most


async def _files(bench: Bench, times: int) -> list[Cost]:
    """The cost of each of JOBS."""
    rounds = []
    async with bench.bot(replace(bench.small, characters=CHARACTERS * times)) as rig:
        play = Play(rig, Player(0, 0))
        spare, pid = campaign.in_spare_server(play), rig.process.pid
        catalog = campaign.catalog_file(play, bench.large.bazaar_items * times // 10)
        archive = await campaign.export_campaign(play.untimed)  # It also starts the worker.
        for _ in range(bench.rounds(ROUNDS)):
            await campaign.open_empty_shop(spare)
            costs = [
                await _cost(pid, campaign.import_catalog(spare, catalog)),
                await _cost(pid, campaign.export_catalog(spare)),
                await _cost(pid, campaign.export_campaign(play)),
            ]
            await campaign.delete(spare.untimed)
            await campaign.open_empty_shop(spare)
            rounds.append([*costs, await _cost(pid, campaign.restore_campaign(spare, archive))])
            await campaign.delete(spare.untimed)
    return [
        (median(seconds for seconds, _ in costs), max(most for _, most in costs))
        for costs in zip(*rounds, strict=True)
    ]


async def _check(bench: Bench, world: World) -> Cost:
    path = await generate.database(world, bench.cache)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "check", path, stdout=DEVNULL, cwd=ROOT
    )
    cost = await _cost(process.pid, process.wait())
    if process.returncode:
        raise WrongAnswer(f"{path} did not pass its check")
    return cost


def _report(bench: Bench, what: str, sizes: str, small: Cost, large: Cost) -> None:
    cells = [f"{ms(seconds)}, {mib(most)}" for seconds, most in (small, large)]
    bench.report.case(f"{what}, {sizes}", cells[0], cells[1], note="peak memory, workers included")
    for measure, before, after in zip(("time", "memory"), small, large, strict=True):
        bench.report.at_most(f"{what} at ten times the size, {measure}", 12, after / before)


def _sizes(smaller: int, unit: str) -> str:
    return f"{smaller:,} and {10 * smaller:,} {unit}"


async def run(bench: Bench) -> None:
    items = _sizes(bench.large.bazaar_items // 10, "items")
    entries = _sizes(CHARACTERS * generate.ENTRIES_PER_CHARACTER, "entries")
    if any(bench.match in job for job in JOBS):
        costs = zip(JOBS, await _files(bench, 1), await _files(bench, 10), strict=True)
        for job, small, large in costs:
            _report(bench, job, items if "Catalog" in job else entries, small, large)
    if bench.match in (what := "`tabkeeper check`"):
        tenth = replace(bench.large, servers=bench.large.servers // 10, bazaar_items=0)
        small, large = await _check(bench, tenth), await _check(bench, bench.large)
        _report(bench, what, _sizes(tenth.servers, "servers"), small, large)
