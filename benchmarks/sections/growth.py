"""Time and peak memory at one size and at ten times that, each in fresh processes."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from benchmarks import format_1, generate, memory
from benchmarks.bench import Bench
from benchmarks.cases import SHOPPER, campaign
from benchmarks.cases.play import Play
from benchmarks.report import mib, ms
from benchmarks.rig import WrongAnswer
from benchmarks.world import ROOT, Player, World

ROUNDS = 3
CHARACTERS = 100
OLD_CAMPAIGNS = 1_000

Cost = tuple[float, int]  # Seconds and bytes.


async def _cost(pid: int, work: Awaitable[object]) -> Cost:
    began = time.perf_counter()
    _, most = await memory.peak(pid, work)
    return time.perf_counter() - began, most


async def _import(play: Play) -> Cost:
    spare = campaign.in_spare_server(play)
    file = campaign.catalog_file(play, play.rig.world.bazaar_items)
    await campaign.open_empty_shop(spare)
    cost = await _cost(play.rig.process.pid, campaign.import_catalog(spare, file))
    await campaign.delete(spare.untimed)
    return cost


async def _export_catalog(play: Play) -> Cost:
    return await _cost(play.rig.process.pid, campaign.export_catalog(replace(play, player=SHOPPER)))


async def _export_campaign(play: Play) -> Cost:
    return await _cost(play.rig.process.pid, campaign.export_campaign(play))


async def _restore(play: Play) -> Cost:
    spare, file = campaign.in_spare_server(play), await campaign.export_campaign(play.untimed)
    await campaign.open_empty_shop(spare)
    cost = await _cost(play.rig.process.pid, campaign.restore_campaign(spare, file))
    await campaign.delete(spare.untimed)
    return cost


async def _in_a_bot(bench: Bench, job: Callable[[Play], Awaitable[Cost]], times: int) -> Cost:
    items = bench.large.bazaar_items * times // 10
    world = replace(bench.small, characters=CHARACTERS * times, bazaar_items=items)
    async with bench.bot(world) as rig:
        play = Play(rig, Player(0, 0))
        await job(play.untimed)  # It starts the worker, which takes as long at any size.
        costs = [await job(play) for _ in range(bench.rounds(ROUNDS))]
    return median(seconds for seconds, _ in costs), max(most for _, most in costs)


async def _run(*command: str | Path) -> Cost:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", *command, stdout=DEVNULL, cwd=ROOT
    )
    cost = await _cost(process.pid, process.wait())
    if process.returncode:
        raise WrongAnswer(f"{command} failed")
    return cost


async def _check(bench: Bench, world: World) -> Cost:
    return await _run("bot", "check", await generate.database(world, bench.cache))


async def _migrate(bench: Bench, campaigns: int) -> Cost:
    with TemporaryDirectory(dir=bench.cache) as folder:
        await asyncio.to_thread(format_1.make, path := Path(folder, "old.db"), campaigns)
        return await _run(format_1.__name__, path)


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
    for what, sizes, job in (
        ("Catalog import", items, _import),
        ("Catalog export", items, _export_catalog),
        ("Campaign export", entries, _export_campaign),
        ("Campaign restore", entries, _restore),
    ):
        if bench.match in what:
            small, large = await _in_a_bot(bench, job, 1), await _in_a_bot(bench, job, 10)
            _report(bench, what, sizes, small, large)
    if bench.match in (what := "`tabkeeper check`"):
        tenth = replace(bench.large, servers=bench.large.servers // 10, bazaar_items=0)
        small, large = await _check(bench, tenth), await _check(bench, bench.large)
        _report(bench, what, _sizes(tenth.servers, "servers"), small, large)
    if bench.match in (what := "Migration from format 1, with its backup"):
        small, large = [await _migrate(bench, OLD_CAMPAIGNS * times) for times in (1, 10)]
        _report(bench, what, _sizes(OLD_CAMPAIGNS, "campaigns"), small, large)
