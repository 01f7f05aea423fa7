"""/item: giving things away and dropping them."""

from discord import app_commands
from discord.ext import commands

from bot.services.trade import inventory
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.screens.options import Owned, Quantity, Receiver, Who


class Item(commands.GroupCog, group_name="item", group_description="Give away or drop an item."):
    @app_commands.command()
    @invocation
    async def give(
        self,
        call: Invocation,
        item: Owned,
        to: Receiver,
        quantity: Quantity = 1,
        character: Who | None = None,
    ) -> None:
        """Hand an item to another character.

        Args:
            item: What to give
            to: Who gets it
            quantity: How many
            character: Who gives, if not your active character
        """
        await call.commit(inventory.give, item, to, quantity, character)

    @app_commands.command()
    @invocation
    async def drop(
        self, call: Invocation, item: Owned, quantity: Quantity = 1, character: Who | None = None
    ) -> None:
        """Use up or throw away an item. Nothing is refunded.

        Args:
            item: What to drop
            quantity: How many
            character: Who drops it, if not your active character
        """
        await call.commit(inventory.drop, item, quantity, character)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Item())
