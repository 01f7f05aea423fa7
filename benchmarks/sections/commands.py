"""The median time of every case, one at a time, from the interaction to its last message."""

from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.bench import ROLLED, Bench, floor_command
from benchmarks.cases import ONE_CHARACTER, SCENARIOS, Scenario
from benchmarks.cases.play import Play, Samples
from benchmarks.report import ms
from benchmarks.rig import Rig

FLOORS_PER_ROUND = 5


async def _measure(
    bench: Bench, scenario: Scenario, floor: Rig, small: Rig, large: Rig
) -> dict[str, float]:
    """Returns each case's time in the large world over its time in the small."""
    rigs = [large] if scenario.player else [small, large]
    samples: dict[Rig, Samples] = {rig: defaultdict(list) for rig in rigs}
    floors = []
    async with AsyncExitStack() as stack:
        casts = {rig: await stack.enter_async_context(scenario.cast(rig)) for rig in rigs}
        for number in range(1 + bench.rounds(scenario.rounds)):  # The first only warms up.
            for player in floor.players(FLOORS_PER_ROUND):
                floors.append((await floor.ask(floor_command(player), ROLLED)).seconds)
            for rig in rigs if number % 2 else reversed(rigs):
                await scenario.run(Play(rig, casts[rig](), samples[rig], timed=number > 0))
    growth = {}
    for case in samples[large]:
        times = [median(samples[rig][case]) for rig in rigs]
        growth[case] = times[-1] / times[0]
        bench.report.case(
            case + scenario.remark,
            "" if scenario.player else ms(times[0]),
            ms(times[-1]),
            [time / median(floors) for time in times],
        )
    return growth


async def run(bench: Bench) -> None:
    growth: dict[str, float] = {}
    async with (
        bench.floor(bench.small) as floor,
        bench.bot(bench.small) as small,
        bench.bot(bench.large) as large,
    ):
        for scenario in SCENARIOS:
            if bench.match in scenario.name:
                measured = await _measure(bench, scenario, floor, small, large)
                growth |= measured if scenario in ONE_CHARACTER else {}
    if growth:
        worst = max(growth, key=growth.__getitem__)
        what = f"Any one-character command, large against small (the worst: {worst})"
        bench.report.at_most(what, 1.2, growth[worst])
