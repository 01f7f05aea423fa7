"""The peer: Red-DiscordBot's bank, timed on storage alone while /buy is timed end to end."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench
from benchmarks.report import progress
from benchmarks.rig import IN_FLIGHT
from benchmarks.sections import buy
from benchmarks.world import ROOT

RELEASE = "Red-DiscordBot==3.5.24"
ENVIRONMENT = ROOT / ".venv-red"
PYTHON = ENVIRONMENT / "bin" / "python"


def _install() -> None:
    if (ENVIRONMENT / "bin" / "redbot").exists():
        return
    python = sys.executable if sys.version_info[:2] == (3, 11) else shutil.which("python3.11")
    if python is None:
        raise FileNotFoundError("Red needs Python 3.11")
    progress(f"Installing {RELEASE}")
    subprocess.run([python, "-m", "venv", ENVIRONMENT], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", RELEASE], check=True)


def _rates(cache: Path, accounts: int) -> list[float]:
    with TemporaryDirectory(dir=cache) as folder:
        command = [str(PYTHON), "-m", "benchmarks.processes.red_bank", folder, str(accounts)]
        return list(map(float, subprocess.check_output(command, cwd=ROOT).split()))


async def run(bench: Bench) -> None:
    try:
        await asyncio.to_thread(_install)
    except (OSError, subprocess.CalledProcessError) as error:
        bench.report.target("/buy against Red", "", f"not measured: {error}", met=False)
        return
    for size, accounts, goal in (("small", 100, 2), ("large", 10_000, 100)):
        async with bench.floor(bench.small) as floor, bench.bot(getattr(bench, size)) as rig:
            ours = (await buy.measure(bench, floor, rig, IN_FLIGHT)).buy
        singly, together = await asyncio.to_thread(_rates, bench.cache, accounts)
        best = max(singly, together)
        rate = f"{best:,.0f} a second"
        bench.report.case(
            f"Red's bank with {accounts:,} accounts, storage alone",
            rate if size == "small" else "",
            rate if size == "large" else "",
            note=f"{singly:,.0f} one at a time, {together:,.0f} with {IN_FLIGHT} in flight; "
            f"/buy beside it: {buy.rate(ours)}",
        )
        what = f"/buy, {IN_FLIGHT} in flight, {size}, against Red with {accounts:,} accounts"
        bench.report.at_least(what, goal, 1 / ours.wall / best)
