"""Autocomplete over the large catalog: how fast it is, and that it is still right."""

from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks import payloads
from benchmarks.answer import Answer
from benchmarks.bench import ROLLED, Bench, floor_command
from benchmarks.cases import SHOPPER
from benchmarks.report import ms, p99
from benchmarks.rig import Rig

STARTS = 5  # A process has only one first search.
NAMES = 120
LETTERS = 16  # By then a player has picked from the list.
INTENDED = {
    "tac vest": "Tactical vest",
    "vest tactical": "Tactical vest",
    "smrtphone": "Smartphone",
}


def _keystrokes(name: str, random: Random) -> Iterator[str]:
    """Discord asks again as each letter is typed. One name in four has a letter missing."""
    words = name.lower().split()
    text = " ".join(random.sample(words, 2))[:LETTERS]
    if random.random() < 0.25:
        slip = random.randrange(len(text))
        text = text[:slip] + text[slip + 1 :]
    return (text[:length] for length in range(len(text) + 1))


async def suggest(rig: Rig, typed: str, pattern: str = "", *, timed: bool = True) -> Answer:
    interaction = payloads.autocomplete(SHOPPER.member, "buy", "item", typed)
    return await rig.ask(interaction, pattern, timed=timed)


async def _first_searches(rig: Rig) -> tuple[float, float]:
    cold = await suggest(rig, "s", ".", timed=False)
    return cold.seconds, (await suggest(rig, "vest t", "vest", timed=False)).seconds


async def run(bench: Bench) -> None:
    floors, answers, firsts = [], [], []
    for _ in range(bench.rounds(STARTS) - 1):
        async with bench.bot(bench.large) as rig:
            firsts.append(await _first_searches(rig))
    async with bench.floor(bench.small) as floor, bench.bot(bench.large) as rig:
        firsts.append(await _first_searches(rig))
        for item in rig.random.sample(bench.large.bazaar(), bench.rounds(NAMES)):
            for player in floor.players(LETTERS // 2):
                floors.append((await floor.ask(floor_command(player), ROLLED)).seconds)
            for typed in _keystrokes(item.name, rig.random):
                # Only a slip may find nothing.
                is_right = all(word in item.name.lower().split() for word in typed.split())
                answer = await suggest(rig, typed, "." * is_right)
                answers.append((answer.seconds, typed))
        for typed, name in INTENDED.items():
            first = [choice["value"] for choice in (await suggest(rig, typed)).choices or ()][:1]
            bench.report.target(f"First match for “{typed}”", name, "".join(first), first == [name])

    what, base = f"Autocomplete over {bench.large.bazaar_items:,} items", median(floors)
    times, (slowest, typed) = [seconds for seconds, _ in answers], max(answers)
    cold, by_words = map(median, zip(*firsts, strict=True))
    for which, seconds in {
        "the first, which loads the catalog": cold,
        "the first by words, which indexes them": by_words,
        "median": median(times),
        "99th percentile": p99(times),
        f"slowest (“{typed}”)": slowest,
    }.items():
        bench.report.case(f"{what}, {which}", large=ms(seconds), to_floor=[seconds / base])
    tail = p99(floors)  # How much of a 99th percentile is the machine's own unevenness.
    bench.report.case("The floor's own 99th percentile", large=ms(tail), to_floor=[tail / base])
    bench.report.at_most(f"{what}, 99th percentile, against the floor", 4, p99(times) / base)
    bench.report.at_most(f"{what}, the first, against the floor", 50, cold / base)
