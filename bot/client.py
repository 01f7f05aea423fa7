"""The bot. `run`, `demo`, the tests and the benchmark all start from `create_bot`."""

import asyncio
import logging
import secrets
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import HostProblem, Refusal
from bot.rules.checks import Die
from bot.services.keeper import Keeper
from bot.services.workers import STOP_SIGNALS
from bot.text import clip, tidy
from bot.ui.app import App
from bot.ui.settings import PERMISSIONS
from bot.ui.turn import Turn

log = logging.getLogger(__name__)

COGS = ("trade", "item", "character", "guide", "gm", "controls", "timers")
BAD_TOKEN = 4004  # The gateway's close code.

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # We use no voice.


class Tree(app_commands.CommandTree["Tabkeeper"]):
    async def interaction_check(self, interaction: discord.Interaction["Tabkeeper"], /) -> bool:
        """Autocomplete takes no Turn, but closing must wait for it too."""
        task, in_flight = asyncio.current_task(), self.client.app.in_flight
        if task and interaction.type is discord.InteractionType.autocomplete:
            in_flight.add(task)
            task.add_done_callback(in_flight.discard)
        return True

    async def on_error(
        self, interaction: discord.Interaction["Tabkeeper"], error: app_commands.AppCommandError
    ) -> None:
        """Commands answer for themselves, so this is one that could not even be started."""
        log.warning("Could not start a command: %s", error)

        async def refuse(turn: Turn) -> None:
            raise Refusal(
                "I could not read that command or one of its options, so nothing was changed. "
                "Pick them from Discord's list, and name only channels that I can see."
            )

        if interaction.type is not discord.InteractionType.autocomplete:
            await Turn(interaction).run(refuse)


class Tabkeeper(commands.Bot):
    def __init__(self, database: Path, roll: Die) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_scheduled_events=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
        )
        self.app = App(self, Keeper(database, roll))

    @property
    def invite(self) -> str:
        permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        return discord.utils.oauth_url(self.application_id or 0, permissions=permissions)

    async def setup_hook(self) -> None:
        await self.app.keeper.open()
        try:
            for cog in COGS:
                await self.load_extension(f"cogs.{cog}")
            await self.tree.sync()
        except BaseException:
            await self.app.keeper.close()
            raise

    async def close(self) -> None:
        await self.app.drain()
        await self.app.keeper.workers.close()
        await self.app.drain()  # Members whose jobs were just stopped are told so.
        await self.app.keeper.close()
        await super().close()


def create_bot(database: Path, roll: Die | None = None) -> Tabkeeper:
    """`roll(sides)` is called once for each die, and for nothing else."""
    return Tabkeeper(Path(database), roll or (lambda sides: secrets.randbelow(sides) + 1))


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
        print(f"Its data is in {bot.app.keeper.store.path}. Ctrl-C stops it.", flush=True)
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
