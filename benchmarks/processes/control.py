"""Runs a bot against the stand-in for as long as the driver keeps its standard input open.

For each line, it finishes all that is in flight and prints the CPU time used so far. If that line
is a file's name, it profiles until the next line, and saves the profile there in the end.
"""

import asyncio
import cProfile
import sys
import time
from collections.abc import Awaitable, Callable

import discord

from benchmarks.redirect import redirect


async def run(bot: discord.Client, settle: Callable[[], Awaitable[object]]) -> None:
    redirect(int(sys.argv[1]))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    orders, profile, profile_file = asyncio.StreamReader(), cProfile.Profile(), ""
    loop = asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(orders), sys.stdin)
    async with bot:
        await bot.login(sys.argv[2])
        connection = asyncio.create_task(bot.connect())
        async for line in orders:
            await bot.wait_until_ready()
            await settle()
            profile.disable()
            print(time.process_time(), flush=True)
            if line.strip():
                profile_file = line.decode().strip()
                profile.enable()
        connection.cancel()
    if profile_file:
        profile.dump_stats(profile_file)
