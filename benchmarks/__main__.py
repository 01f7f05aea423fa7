"""Times Tabkeeper end to end, beside a bare discord.py bot and Red's bank."""

import argparse
import asyncio
import os
import platform
import pstats
import sys
import time
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.report import progress
from benchmarks.sections import (
    buy,
    commands,
    footprint,
    growth,
    neighbour,
    red,
    search,
    shops,
    stalls,
)
from benchmarks.world import CACHE, World
from bot import limits

SECTIONS = {
    "buy": buy.run,
    "red": red.run,
    "commands": commands.run,
    "shops": shops.run,
    "search": search.run,
    "stalls": stalls.run,
    "neighbour": neighbour.run,
    "growth": growth.run,
    "start": footprint.start,
    "memory": footprint.in_use,
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="for the data and the order of play")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS, help="sections")
    parser.add_argument(
        "--match",
        default="",
        help="only scenarios (commands, shops, neighbour) or cases (buy, stalls, growth) so named",
    )
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of rounds")
    parser.add_argument(
        "--profile",
        action="store_true",
        help="profile the bot's event loop during the timed steps, which slows them",
    )
    return parser


def _show_profiles(folder: Path, section: str) -> None:
    for file in (folder / "small.prof", folder / "large.prof"):
        if file.exists():
            kept = file.replace(file.with_stem(f"{section}-{file.stem}"))
            pstats.Stats(str(kept), stream=sys.stderr).sort_stats("tottime").print_stats(25)


def _show_report(bench: Bench) -> None:
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Seed {bench.small.seed}; Python {platform.python_version()}; {machine}.\n")
    print("Figures are medians unless named otherwise. Pairs of figures are small, then large.\n")
    print(bench.report)


def main() -> None:
    options = _parser().parse_args()
    small = World(options.seed, servers=1, characters=100)
    large = World(options.seed, servers=2_500, characters=40, bazaar_items=limits.CATALOG_ITEMS)
    CACHE.mkdir(exist_ok=True)
    profiles = CACHE if options.profile else None
    bench = Bench(small, large, CACHE, options.effort, options.match, profiles)
    try:
        for section in options.only:
            began = time.perf_counter()
            asyncio.run(SECTIONS[section](bench))
            progress(f"{section}: {time.perf_counter() - began:.0f} s")
            if profiles:
                _show_profiles(profiles, section)
    finally:
        _show_report(bench)  # Even after Ctrl-C or a wrong answer: as far as it got.


if __name__ == "__main__":
    main()
