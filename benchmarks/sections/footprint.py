"""Time to start and memory in use, beside a bare discord.py bot in as many servers."""

from statistics import median

from benchmarks import memory, payloads
from benchmarks.bench import ROLLED, Bench, floor_command
from benchmarks.cases import ONE_CHARACTER
from benchmarks.cases.play import Play
from benchmarks.report import mib, ms
from benchmarks.rig import Rig
from benchmarks.sections.buy import purchase
from benchmarks.sections.search import suggest

STARTS = 3
PLAYERS = 5_000  # Enough open menus to fill their cache.


async def start(bench: Bench) -> None:
    bare, ours = [], []
    for world in (bench.small, bench.large):
        rounds = []
        for _ in range(bench.rounds(STARTS)):
            async with bench.floor(world) as floor, bench.bot(world) as rig:
                rounds.append((floor.seconds_to_start, rig.seconds_to_start))
        bare.append(median(seconds for seconds, _ in rounds))
        ours.append(median(seconds for _, seconds in rounds))
    ratios = [mine / theirs for mine, theirs in zip(ours, bare, strict=True)]
    bench.report.case("A bare bot's start, to its first answer", ms(bare[0]), ms(bare[1]))
    bench.report.case("Start, to the first answer", ms(ours[0]), ms(ours[1]), ratios)
    bench.report.at_most("Time to start, large, against a bare bot", 2, ratios[1])


async def _play(bench: Bench, rig: Rig, count: int) -> None:
    """Every player command, and the usual four from all over the world."""
    for scenario in ONE_CHARACTER:
        await scenario.run(Play(rig, rig.players(1)[0]))
    await suggest(rig, "vest", ".")
    players = rig.players(count)
    await rig.load([payloads.slash(p.member, "shop") for p in players], "Page 1")
    await rig.load([payloads.autocomplete(p.member, "buy", "item", "s") for p in players], ".")
    await rig.load([purchase(rig, player) for player in players], ROLLED)
    await rig.load([payloads.slash(p.member, "sheet") for p in players], "Wealth")


async def in_use(bench: Bench) -> None:
    count = bench.rounds(PLAYERS)
    async with bench.floor(bench.large) as floor, bench.bot(bench.large) as rig:
        at_rest, _ = memory.resident(rig.process.pid)
        await floor.load(list(map(floor_command, floor.players(count))), ROLLED)
        await _play(bench, rig, count)
        bare, _ = memory.resident(floor.process.pid)
        ours, workers = memory.resident(rig.process.pid)
    what, report = "Memory after the large run of player commands", bench.report
    report.case("A bare bot's memory", large=mib(bare))
    report.case("Memory after starting", large=mib(at_rest), to_floor=[at_rest / bare])
    report.case(what, large=mib(ours), to_floor=[ours / bare], note="the bot's process alone")
    report.case(
        "Memory of the worker processes",
        large=mib(workers),
        note="counted apart: they start for a file or a chart, and end when idle",
    )
    report.at_most(f"{what}, workers apart, against a bare bot", 2, ours / bare)
