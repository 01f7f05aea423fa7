"""/stash: the store that the whole party shares."""

from discord import app_commands
from discord.ext import commands

from bot.services.items import stash
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import Owned, Quantity, Stashed, Who
from bot.ui.screens import sheet


class Stash(
    commands.GroupCog, group_name="stash", group_description="Use the party's shared store."
):
    @app_commands.command()
    @invocation
    async def show(self, call: Invocation) -> None:
        """See what is in the stash."""
        await sheet.show_stash(call)

    @app_commands.command()
    @invocation
    async def put(
        self, call: Invocation, item: Owned, quantity: Quantity = 1, character: Who | None = None
    ) -> None:
        """Put an item in the stash, for anyone to take.

        Args:
            item: What to put there
            quantity: How many
            character: Whose it is, if not your active character's
        """
        await call.commit(stash.put, item, quantity, character)

    @app_commands.command()
    @invocation
    async def take(
        self, call: Invocation, item: Stashed, quantity: Quantity = 1, character: Who | None = None
    ) -> None:
        """Take an item from the stash.

        Args:
            item: What to take
            quantity: How many
            character: Who takes it, if not your active character
        """
        await call.commit(stash.take, item, quantity, character)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Stash())
