"""`tabkeeper run`, pointed at the stand-in whose port is the first argument.

It puts nothing on the path, so that it runs whichever Tabkeeper this Python has installed.
"""

import os
import runpy
import sys
import time
from datetime import UTC, datetime
from functools import partialmethod
from pathlib import Path

import discord

from bot.__main__ import main


async def identify_at_once(*arguments, **options):
    """discord.py would wait five seconds before each session but the first."""


def shift_clock(file):
    """The clock runs at its real speed, ahead by the seconds that the file holds."""
    real = time.time
    time.time = lambda: real() + float(file.read_text())
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


if __name__ == "__main__":
    redirect = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "redirect.py"))
    redirect["redirect"](int(sys.argv.pop(1)))
    if os.environ.get("OVER_TLS"):
        discord.http.Route.BASE = discord.http.Route.BASE.replace("http:", "https:")
    # discord.py would wait two seconds for more servers before it calls itself ready.
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.05)
    discord.Client.before_identify_hook = identify_at_once
    if clock := os.environ.get("CLOCK_FILE"):
        shift_clock(Path(clock))
    main()
