"""How long other servers wait while one does the heaviest things that it can."""

import asyncio
import time
from dataclasses import replace
from statistics import median

from benchmarks import generate, memory, noise, payloads
from benchmarks.bench import Bench
from benchmarks.cases import campaign
from benchmarks.cases.play import Play
from benchmarks.report import mib, ms, progress
from benchmarks.rig import Rig
from benchmarks.sections.stalls import buys_during
from benchmarks.world import Player

GOAL = 50
IDLE_SECONDS = 2
SIZES = noise.Sizes()


def _report(bench: Bench, what: str, waits: list[float], idle: float, note: str) -> None:
    progress(f"{what}: {max(waits) / idle:.0f}; {note}")
    note = f"median {ms(median(waits))} of {len(waits):,}; idle {ms(idle)}; {note}"
    bench.report.case(what, large=ms(max(waits)), note=note)
    bench.report.at_most(f"{what}, against idle", GOAL, max(waits) / idle)


async def _chart(rig: Rig) -> float:
    answer = await rig.discord.send(payloads.slash(Player(0, 0).gm, "gm ledger"))
    return (await answer.until(lambda so_far: "wealth.png" in so_far.text, 300)).seconds


async def _uploads(bench: Bench, play: Play, sizes: noise.Sizes, idle: float) -> None:
    rig, what = play.rig, f"Uploads {noise.UPLOADS} files of {mib(sizes.upload_bytes)}"
    alone = median([await _chart(rig) for _ in range(3)])
    before, charts = sum(memory.resident(rig.process.pid)), list[float]()
    uploading = asyncio.ensure_future(noise.uploads(play, sizes))

    async def keep_charting() -> None:
        while not (charts and uploading.done()):
            charts.append(await _chart(rig))
        await uploading

    waits, most = await memory.peak(rig.process.pid, buys_during(rig, keep_charting()))
    note = f"memory, workers included, from {mib(before)} to {mib(most)}"
    _report(bench, f"Slowest /buy while another server: {what}", waits, idle, note)
    _report(bench, f"Slowest chart while another server: {what}", charts, alone, note)


async def run(bench: Bench, sizes: noise.Sizes = SIZES) -> None:
    crowd = await generate.database(replace(bench.small, characters=sizes.characters), bench.cache)
    export = await asyncio.to_thread(noise.long_export, crowd, sizes.entries)
    async with bench.bot(bench.large) as rig:
        play = campaign.in_spare_server(Play(rig, Player(0, 0), timed=False))
        idle = median(await buys_during(rig, asyncio.sleep(IDLE_SECONDS * bench.effort)))
        scenarios = {
            "long campaign": noise.long_campaign(play, sizes, export),
            "shops": noise.shops(play, sizes),
            "floods": noise.floods(play, sizes),
            "catalogs": noise.catalogs(play, sizes),
        }
        for cases in (cases for name, cases in scenarios.items() if bench.match in name):
            async for what, work in cases:
                began = time.perf_counter()
                waits = await buys_during(rig, work)
                note = f"it took {ms(time.perf_counter() - began)}"
                _report(bench, f"Slowest /buy while another server: {what}", waits, idle, note)
        if bench.match in "uploads":
            await _uploads(bench, play, sizes, idle)
