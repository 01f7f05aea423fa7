"""Play more and longer games than the tests do, and shrink the first of each kind that fails.

python -m tests.random_play.explore FIRST_SEED GAMES MOVES
"""

import asyncio
import sys
import traceback
from collections import Counter

from bot.model.kinds import Kind
from bot.rules.rulesets import RULE_SETS
from tests.random_play.script import play, script


def kind_of(error):
    return str(error).partition(":")[0]


def failure(rules, moves):
    try:
        asyncio.run(play(rules, moves, len(moves)))
    except Exception as error:
        return error
    return None


def shrink(rules, moves, error):
    size = len(moves)
    while size := size // 2:
        for first in reversed(range(0, len(moves), size)):
            fewer = moves[:first] + moves[first + size :]
            if fewer and (again := failure(rules, fewer)) and kind_of(again) == kind_of(error):
                moves, error = fewer, again
    return error


def explore(first_seed, games, length):
    tally, kinds, seen = Counter(), set(), set()
    for seed in range(first_seed, first_seed + games):
        rules, moves = list(RULE_SETS)[seed % len(RULE_SETS)], script(seed, length)
        try:
            counted, made = asyncio.run(play(rules, moves))
            tally, kinds = tally + counted, kinds | made
        except Exception as error:
            print(f"Seed {seed}, under {rules}: {kind_of(error)}", flush=True)
            if kind_of(error) not in seen:
                seen.add(kind_of(error))
                traceback.print_exception(shrink(rules, moves, error), chain=False)
    for name in sorted({name for name, _ in tally}):
        print(f"{name}: {tally[name, True]} changed something, {tally[name, False]} did not")
    print("Never reached:", *sorted(set(Kind) - kinds - {Kind.REDACTED}))


if __name__ == "__main__":
    explore(*map(int, sys.argv[1:]))
