"""How many purchases a second, beside the floor. The ratios here are of rates: more is better."""

from collections.abc import Sequence
from dataclasses import astuple
from statistics import median
from typing import Any, NamedTuple

from benchmarks import payloads
from benchmarks.bench import ROLLED, Bench, floor_command
from benchmarks.payloads import Json
from benchmarks.report import ms
from benchmarks.rig import IN_FLIGHT, Rig, Round
from benchmarks.world import Player

# A pass leaves a payment to choose, so a character buys once a round. That makes a round in the
# small world one burst of 100, and the floor is always given the same.
LONGEST_ROUND = 300
ROUNDS = 7
MODES = {IN_FLIGHT: (f"{IN_FLIGHT} in flight", 0.5), 1: ("one at a time", 0.4)}


class Medians(NamedTuple):
    floor: Round
    second_floor: Round  # It sends the embed and buttons of /buy's roll.
    buy: Round


def second_floor_command(player: Player) -> Json:
    return payloads.slash(player.member, "roll")


def purchase(rig: Rig, player: Player) -> Json:
    return payloads.slash(player.member, "buy", item=player.dear(rig.random).name)


async def _for_each(rig: Rig, players: Sequence[Player], command: str, **options: Any) -> None:
    orders = [payloads.slash(p.gm, command, character=p.name, **options) for p in players]
    await rig.load(orders, "Undone|is adjusted")


async def buy_round(rig: Rig, count: int, in_flight: int, *, creation: bool = False) -> Round:
    """Undoing each purchase takes back its item, its payment choice and its failed try."""
    players = rig.players(count)
    if creation:
        await _for_each(rig, players, "gm adjust", creation_wealth=3)
    timed = await rig.load([purchase(rig, p) for p in players], ROLLED, in_flight, timed=True)
    for _ in range(1 + creation):
        await _for_each(rig, players, "gm undo")
    # Or each purchase of the next round would have a `Redo` to take down.
    await _for_each(rig, players, "gm adjust", reset_retries=True)
    return timed


def _median(rounds: Sequence[Round]) -> Round:
    return Round(*map(median, zip(*map(astuple, rounds), strict=True)))


async def measure(
    bench: Bench, floor: Rig, rig: Rig, in_flight: int, *, creation: bool = False
) -> Medians:
    """The median round of each floor and of /buy, which take turns."""
    longest = LONGEST_ROUND if in_flight > 1 else IN_FLIGHT
    count = min(longest, rig.world.servers * rig.world.characters)
    floors, second_floors, buys = list[Round](), list[Round](), list[Round]()
    for _ in range(1 + bench.rounds(ROUNDS)):
        for rounds, command in ((floors, floor_command), (second_floors, second_floor_command)):
            commands = list(map(command, floor.players(count)))
            rounds.append(await floor.load(commands, ROLLED, in_flight))
        buys.append(await buy_round(rig, count, in_flight, creation=creation))
    # The first round opens the connections.
    return Medians(*(_median(rounds[1:]) for rounds in (floors, second_floors, buys)))


def rate(timed: Round) -> str:
    return f"{1 / timed.wall:,.0f} a second"


def _ratios(bare: Sequence[Round], ours: Sequence[Round]) -> list[float]:
    return [floor.wall / timed.wall for floor, timed in zip(bare, ours, strict=True)]


def _row(
    bench: Bench, what: str, rounds: Sequence[Round], ratios: Sequence[float], remark: str = ""
) -> None:
    small, large = rounds
    cpu = f"CPU each: bot {ms(small.bot_cpu)}, {ms(large.bot_cpu)}; stand-in {ms(large.driver_cpu)}"
    bench.report.case(what, rate(small), rate(large), ratios, cpu + remark)


async def _from_a_changed_shop(bench: Bench, floor: Rig, rig: Rig) -> None:
    """Such a purchase also looks its item up in the database."""
    what = f"/buy with a roll from a shop that its GM has changed, {IN_FLIGHT} in flight"
    if bench.match in what:
        adding = payloads.slash(Player(0, 0).gm, "gm catalog add", name="Odd lamp", cost="1")
        await rig.ask(adding, "Odd lamp", timed=False)
        bare, _, ours = await measure(bench, floor, rig, IN_FLIGHT)
        bench.report.case(what, rate(ours), to_floor=_ratios([bare], [ours]))


async def run(bench: Bench) -> None:
    async with (
        bench.floor(bench.small) as floor,
        bench.bot(bench.small) as small,
        bench.bot(bench.large) as large,
    ):
        for in_flight, (mode, goal) in MODES.items():
            for creation, stage in ((False, "in play"), (True, "at creation")):
                if bench.match not in (what := f"/buy with a roll {stage}, {mode}"):
                    continue
                medians = [
                    await measure(bench, floor, rig, in_flight, creation=creation)
                    for rig in (small, large)
                ]
                floors, second_floors, buys = zip(*medians, strict=True)
                ratios, remark = _ratios(floors, buys), ""
                if not creation:
                    _row(bench, f"The floor, {mode}", floors, ())
                    second = f"The second floor, with /buy's embed and buttons, {mode}"
                    _row(bench, second, second_floors, _ratios(floors, second_floors))
                    shares = ", ".join(f"{each:.2f}" for each in _ratios(second_floors, buys))
                    remark = f"; ratio to the second floor {shares}"
                _row(bench, what, buys, ratios, remark)
                for size, ratio in zip(("small", "large"), ratios, strict=True):
                    bench.report.at_least(f"{what}, {size}, against the floor", goal, ratio)
        await _from_a_changed_shop(bench, floor, small)
