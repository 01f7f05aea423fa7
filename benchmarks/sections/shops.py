"""Commands with one shop and with many, each against /buy in the same campaign."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from benchmarks.bench import ROLLED, Bench
from benchmarks.cases import MANY_SHOPS, Scenario, games
from benchmarks.cases.play import Play, Samples
from benchmarks.cases.side_campaign import side_campaign
from benchmarks.report import ms
from benchmarks.rig import Rig
from benchmarks.world import Player
from bot.rules.rulesets import DEFAULT_RULES

GOAL = 3
ROUNDS = 15
BUYS_PER_ROUND = 3


@dataclass(frozen=True)
class Size:
    shops: int
    characters: int

    def __str__(self) -> str:
        return f"{self.shops} shop{'s' * (self.shops > 1)} and {self.characters} characters"


SIZES = (Size(1, 20), Size(50, 500))


@dataclass(frozen=True)
class Timing:
    seconds: float
    buy_seconds: float  # In the same rounds.

    @property
    def ratio(self) -> float:
        return self.seconds / self.buy_seconds


def _handles_many_items(case: str) -> bool:
    """Such a case ends with their number, as in "Check out, 10 items"."""
    return case.endswith(" items")


async def _buy(play: Play, rules: str) -> float:
    item = games.dear(play, rules, reach=1)
    answer = await play.untimed.say("buy", ROLLED, item=item)
    await play.undo()
    return answer.seconds


async def _measure(
    bench: Bench, rig: Rig, scenario: Scenario, party: list[Player], rules: str
) -> dict[str, Timing]:
    samples: Samples = defaultdict(list)
    buys = []
    for number in range(1 + bench.rounds(ROUNDS)):  # The first only warms up.
        play = Play(rig, rig.random.choice(party), samples, timed=number > 0)
        buys += [await _buy(play, rules) for _ in range(BUYS_PER_ROUND)]
        await scenario.run(play)
    buy = median(buys[BUYS_PER_ROUND:])
    return {case: Timing(median(times), buy) for case, times in samples.items()}


async def _measure_all(bench: Bench, rig: Rig, size: Size) -> dict[str, Timing]:
    by_rules = defaultdict(list)
    for scenario in MANY_SHOPS:
        if bench.match in scenario.name:
            by_rules[scenario.rules or DEFAULT_RULES].append(scenario)
    timings: dict[str, Timing] = {}
    for rules, scenarios in by_rules.items():
        async with side_campaign(rig, rules, size.shops, size.characters) as party:
            for scenario in scenarios:
                timings |= await _measure(bench, rig, scenario, party, rules)
    return timings


def _report_target(bench: Bench, size: Size, timings: dict[str, Timing]) -> None:
    """A row for each case that misses, or one for the slowest if none does."""
    ratios = {case: each.ratio for case, each in timings.items() if not _handles_many_items(case)}
    slowest = sorted(ratios, key=ratios.__getitem__, reverse=True)
    for case in [case for case in slowest if ratios[case] > GOAL] or slowest[:1]:
        bench.report.at_most(f"Against /buy, with {size}: {case}", GOAL, ratios[case])


async def run(bench: Bench) -> None:
    async with bench.bot(bench.small) as rig:
        few, many = [await _measure_all(bench, rig, size) for size in SIZES]
    for case in many:
        note = f"{few[case].ratio:.1f}, {many[case].ratio:.1f} times /buy"
        note += f" ({ms(few[case].buy_seconds)}, {ms(many[case].buy_seconds)})"
        note += "; no target" * _handles_many_items(case)
        what = f"{case} ({SIZES[0].shops} and {SIZES[1].shops} shops)"
        bench.report.case(what, ms(few[case].seconds), ms(many[case].seconds), note=note)
    for size, timings in zip(SIZES, (few, many), strict=True):
        _report_target(bench, size, timings)
