"""The sheet, the help, and the greeting in a new server."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.characters import sheets
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import Topic, Who
from bot.ui.responding.responder import DISCORD_FAILURES
from bot.ui.screens import help as help_screen
from bot.ui.screens import sheet
from bot.ui.views import help as help_views


class Guide(commands.Cog):
    @app_commands.command()
    @invocation
    async def sheet(self, call: Invocation, character: Who | None = None) -> None:
        """See your Wealth, debt and items.

        Args:
            character: Whose sheet, if not your active character's
        """
        await sheet.show(call, await sheets.sheet(await call.context(), character))

    @app_commands.command()
    @invocation
    async def help(self, call: Invocation, topic: Topic | None = None) -> None:
        """Learn how to play, and this campaign's rules.

        Args:
            topic: What to read about
        """
        await help_screen.show(call, topic)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        greeting = help_views.greeting()
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            if channel.permissions_for(guild.me).send_messages:
                with suppress(*DISCORD_FAILURES):
                    await channel.send(**greeting.to_send(greeting.lasting_ids))
                return


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Guide())
