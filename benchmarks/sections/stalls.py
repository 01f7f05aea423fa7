"""Whether heavy work holds up other people's purchases."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.answer import Answer
from benchmarks.bench import ROLLED, Bench
from benchmarks.cases import SHOPPER, campaign
from benchmarks.cases.play import Play
from benchmarks.report import ms, p99
from benchmarks.rig import Rig, verify
from benchmarks.sections.buy import purchase

# Purchases keep arriving during a stall. Waiting for each answer would count a stall only once.
INTERVAL = 0.01
SAMPLES = 300


async def buys_during(rig: Rig, work: Awaitable[object]) -> list[float]:
    job, answers = asyncio.ensure_future(work), list[Answer]()
    gc.disable()  # A sweep of the stand-in's own garbage would count as a wait for the bot.
    try:
        while not job.done():
            answers.append(await rig.discord.send(purchase(rig, rig.players(1)[0])))
            await asyncio.wait([job], timeout=INTERVAL)
        job.result()
        return [verify(await each.until(Answer.has_come), ROLLED).seconds for each in answers]
    finally:
        gc.enable()


async def _sample(
    bench: Bench,
    rig: Rig,
    job: Callable[[], Awaitable[object]],
    reset: Callable[[], Awaitable[object]],
) -> tuple[list[float], list[float]]:
    """The times of purchases with the bot idle and with it busy, in turns."""
    idle, busy = list[float](), list[float]()
    while len(busy) < max(2, bench.rounds(SAMPLES)):
        await reset()
        during = await buys_during(rig, job())
        busy += during
        idle += await buys_during(rig, asyncio.sleep(len(during) * INTERVAL))
    return idle, busy


async def run(bench: Bench) -> None:
    items = bench.large.bazaar_items
    async with bench.bot(bench.large) as rig:
        play = Play(rig, SHOPPER)
        spare, file = campaign.in_spare_server(play), campaign.catalog_file(play, items)
        await campaign.open_empty_shop(spare)

        async def empty_the_shop() -> None:
            await campaign.delete(spare.untimed)
            await campaign.open_empty_shop(spare)

        jobs: dict[str, Callable[[], Awaitable[object]]] = {
            f"a {items:,}-item import": partial(campaign.import_catalog, spare, file),
            f"a {items:,}-item catalog export": partial(campaign.export_catalog, play),
            "a campaign export": partial(campaign.export_campaign, play),
            "a chart": partial(campaign.ledger, play),
        }
        for name, job in jobs.items():
            if bench.match not in name:
                continue
            reset = empty_the_shop if "import" in name else rig.settle
            idle, busy = await _sample(bench, rig, job, reset)
            what = f"/buy's 99th percentile during {name}"
            note = f"idle {ms(p99(idle))}; slowest of {len(busy)}: {ms(max(busy))}"
            bench.report.case(what, large=ms(p99(busy)), note=note)
            bench.report.at_most(f"{what}, against idle", 50, p99(busy) / p99(idle))
