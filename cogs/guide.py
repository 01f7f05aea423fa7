"""The sheet, the help, and the greeting in a new server."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.characters import reports
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.responding.responder import DISCORD_FAILURES
from bot.ui.screens import help as help_pages
from bot.ui.screens.options import Topic, Who
from bot.ui.views import sheets


class Guide(commands.Cog):
    @app_commands.command()
    @invocation
    async def sheet(self, call: Invocation, character: Who | None = None) -> None:
        """See your Wealth, debt and items.

        Args:
            character: Whose sheet, if not your active character's
        """
        await call.show(sheets.sheet(await reports.sheet(await call.context(), character)))

    @app_commands.command()
    @invocation
    async def help(self, call: Invocation, topic: Topic = "start") -> None:
        """Learn how to play, and this campaign's rules.

        Args:
            topic: What to read about
        """
        await help_pages.show(call, topic)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            if channel.permissions_for(guild.me).send_messages:
                with suppress(*DISCORD_FAILURES):
                    await channel.send(help_pages.WELCOME)
                return


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Guide())
