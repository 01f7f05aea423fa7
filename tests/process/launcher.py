"""`tabkeeper run`, pointed at the stand-in whose port is the first argument.

It puts nothing on the path, so that it runs whichever Tabkeeper this Python has installed.
"""

import os
import runpy
import sys
from functools import partialmethod
from pathlib import Path

import discord

from bot.__main__ import main
from bot.store import schema


async def identify_at_once(*arguments, **options):
    """discord.py would wait five seconds before each session but the first."""


if __name__ == "__main__":
    redirect = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "redirect.py"))
    redirect["redirect"](int(sys.argv.pop(1)))
    if os.environ.get("OVER_TLS"):
        discord.http.Route.BASE = discord.http.Route.BASE.replace("http:", "https:")
    # discord.py would wait two seconds for more servers before it calls itself ready.
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.05)
    discord.Client.before_identify_hook = identify_at_once
    if migration := os.environ.get("EXTRA_MIGRATION"):
        schema.MIGRATIONS.append(migration)
    main()
