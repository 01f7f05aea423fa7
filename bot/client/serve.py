"""Running the bot on Discord, from login to a clean exit."""

import asyncio
import logging
import signal
from contextlib import suppress
from pathlib import Path

from bot.client import Tabkeeper, create_bot
from bot.client.problems import connection_problems
from bot.services.core.workers import STOP_SIGNALS

RETRIES = ("Attempting a reconnect", "Failed to connect for shard")


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs a whole traceback each time that it tries a connection again."""
    if record.exc_info and str(record.msg).startswith(RETRIES):
        record.msg, record.args = "%s (%s)", (record.getMessage(), record.exc_info[1])
        record.exc_info = None
    return True


async def _stay_connected(bot: Tabkeeper, token: str) -> None:
    with connection_problems():
        await bot.login(token)
        print(f"Invite the bot to your server: {bot.invite}", flush=True)
        print(f"Its data is in {bot.app.backend.store.path}. Ctrl-C stops it.", flush=True)
        await bot.connect()


async def serve(database: Path, token: str) -> None:
    """Run on Discord until SIGTERM or Ctrl-C, then finish what is in flight."""
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:  # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    bot = create_bot(database, shard_count=None)
    running, stopped = (
        asyncio.create_task(_stay_connected(bot, token)),
        asyncio.create_task(stop.wait()),
    )
    await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    stopped.cancel()
    await bot.app.drain()  # Until this ends, members hear that the bot is restarting.
    running.cancel()
    await asyncio.wait([running])
    await bot.close()
    with suppress(asyncio.CancelledError):
        await running
