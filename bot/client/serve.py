"""Running the bot on Discord, from login to a clean exit."""

import asyncio
import logging
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.client import Tabkeeper, create_bot
from bot.errors import HostProblem
from bot.services.core.workers import STOP_SIGNALS
from bot.text import clip, tidy

BAD_TOKEN = 4004  # The gateway's close code.


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs a whole traceback each time that it mends a dropped connection."""
    if record.exc_info and str(record.msg).startswith("Attempting a reconnect"):
        record.msg, record.args = "%s (%s)", (record.getMessage(), record.exc_info[1])
        record.exc_info = None
    return True


async def _stay_connected(bot: Tabkeeper, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Invite the bot to your server: {bot.invite}", flush=True)
        print(f"Its data is in {bot.app.backend.store.path}. Ctrl-C stops it.", flush=True)
        await bot.connect()
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != BAD_TOKEN:
            raise HostProblem(f"Discord closed the connection with code {error.code}.") from None
        raise HostProblem(
            "Discord rejected the bot's token. In Discord's developer portal, open Bot, press "
            "Reset Token, and put the new one in .env as DISCORD_TOKEN."
        ) from None
    except discord.HTTPException as error:
        cause = clip(tidy(str(error)), 200)  # It may be a whole web page.
        raise HostProblem(f"Discord refused to start the bot ({cause}). Try again later.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise HostProblem(f"Could not reach Discord ({error}). Check the network.") from None
    except AttributeError as error:
        if error.name != "sequence":  # discord.py tries to resume a connection that it never made.
            raise
        raise HostProblem("Could not reach Discord's gateway. Check the network.") from None


async def serve(database: Path, token: str) -> None:
    """Run on Discord until SIGTERM or Ctrl-C, then finish what is in flight."""
    logging.getLogger("discord.client").addFilter(_without_traceback)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:  # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    bot = create_bot(database)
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
