"""/item: reading, noting, giving and dropping what a character owns."""

from discord import app_commands
from discord.ext import commands

from bot.services.items import inventory
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import Another, Owned, Quantity, Who
from bot.ui.views import items


class Item(
    commands.GroupCog, group_name="item", group_description="Read, give away or drop an item."
):
    @app_commands.command()
    @invocation
    async def show(self, call: Invocation, item: Owned, character: Who | None = None) -> None:
        """Read the description, details and note of an item that you own.

        Args:
            item: Which item
            character: Whose it is, if not your active character's
        """
        await call.show(items.owned(*await inventory.show(await call.context(), item, character)))

    @app_commands.command()
    @invocation
    async def note(
        self, call: Invocation, item: Owned, text: str, character: Who | None = None
    ) -> None:
        """Keep a note on an item. It goes with the item if you give it away.

        Args:
            item: Which item
            text: Your note; - for none
            character: Whose it is, if not your active character's
        """
        await call.whisper(await call.commit(inventory.note, item, text, character))

    @app_commands.command()
    @invocation
    async def give(
        self,
        call: Invocation,
        item: Owned,
        to: Another,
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
