"""The bot. `run`, `demo`, the tests and the benchmark all start from `create_bot`."""

import asyncio
import logging
import secrets
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

from bot.client import cache
from bot.client.interpreter import leave_out_of_sweeps, tune_interpreter
from bot.errors import Refusal
from bot.rules.checks import Die
from bot.services.core.backend import Backend
from bot.ui.interaction.app import App
from bot.ui.interaction.invocation import Invocation
from bot.ui.screens.settings import PERMISSIONS

log = logging.getLogger(__name__)

COGS = ("trade", "item", "stash", "character", "guide", "gm", "controls", "timers")

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # We use no voice.


class Tree(app_commands.CommandTree["Tabkeeper"]):
    async def interaction_check(self, interaction: discord.Interaction["Tabkeeper"], /) -> bool:
        """Autocomplete takes no Invocation, but closing must wait for it too."""
        if interaction.type is discord.InteractionType.autocomplete:
            self.client.app.finish_before_closing()
        return True

    async def on_error(
        self, interaction: discord.Interaction["Tabkeeper"], error: app_commands.AppCommandError
    ) -> None:
        """Commands answer for themselves, so this is one that could not even be started."""
        log.warning("Could not start a command: %s", error)

        async def refuse(call: Invocation) -> None:
            raise Refusal(
                "I could not read that command or one of its options, so nothing was changed. "
                "Pick them from Discord's list."
            )

        if interaction.type is not discord.InteractionType.autocomplete:
            await Invocation(interaction).run(refuse)


class Tabkeeper(commands.AutoShardedBot):
    def __init__(self, database: Path, roll: Die, shard_count: int | None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_scheduled_events=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.app = App(self, Backend(database, roll))

    @property
    def invite(self) -> str:
        permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        return discord.utils.oauth_url(self.application_id or 0, permissions=permissions)

    async def setup_hook(self) -> None:
        cache.mend(self)
        await self.app.backend.open()
        try:
            for cog in COGS:
                await self.load_extension(f"cogs.{cog}")
            tune_interpreter()
            await self.tree.sync()
        except BaseException:
            await self.app.backend.close()
            raise

    async def on_ready(self) -> None:
        leave_out_of_sweeps("servers")

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """discord.py would retry for ever, though a firewall let no shard through."""
        if shard_id == 0 and not initial:
            raise discord.GatewayNotFound
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def close(self) -> None:
        await self.app.drain()
        # Or commands would go on arriving once the database is closed.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.app.backend.workers.close()
        await self.app.drain()  # Members whose jobs were just stopped are told so.
        await self.app.backend.close()
        await super().close()


def _fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def create_bot(
    database: Path, roll: Die | None = None, *, shard_count: int | None = 1
) -> Tabkeeper:
    """`roll(sides)` is called once for each die, and for nothing else.

    With a `shard_count` of None, Discord chooses it. A simulator has nobody to ask.
    """
    return Tabkeeper(Path(database), roll or _fair_die, shard_count)
