"""/gm catalog: what the shop sells."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot import limits
from bot.catalog.files.reading import Hints
from bot.services.shops import editing
from bot.services.shops.editing import NO_INDEX, UNLIMITED, Edit
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.screens import exports
from bot.ui.screens.importing import Importer
from bot.ui.screens.options import Category, Listed
from bot.ui.views.message import Message

Stock = Range[int, UNLIMITED, limits.QUANTITY]
Index = Range[int, NO_INDEX, 6]


async def _whisper(call: Invocation, secret: str) -> None:
    if secret:
        await call.show(Message(secret))


class CatalogCommands(commands.Cog):
    catalog = app_commands.Group(name="catalog", description="Change what the shop sells.")

    @catalog.command()
    @invocation
    async def add(
        self,
        call: Invocation,
        name: str,
        cost: str,
        category: Category | None = None,
        description: str | None = None,
        stock: Stock | None = None,
        hidden: bool | None = None,
        index: Index | None = None,
    ) -> None:
        """Put a new item in the shop.

        Args:
            name: What it is called
            cost: A level from 0 to 6, or a price such as $1,200
            category: Where the shop lists it
            description: A line about it
            stock: How many there are, if limited
            hidden: Keep it from players
            index: Its 20 Below Index
        """
        edit = Edit(name, cost, category, description, stock, hidden, index)
        await _whisper(call, await call.commit(editing.add, edit))

    @catalog.command()
    @invocation
    async def edit(
        self,
        call: Invocation,
        name: Listed,
        cost: str | None = None,
        category: Category | None = None,
        description: str | None = None,
        stock: Stock | None = None,
        hidden: bool | None = None,
        index: Index | None = None,
        new_name: str | None = None,
    ) -> None:
        """Change an item in the shop.

        Args:
            name: Which item
            cost: A level from 0 to 6, or a price
            category: Where the shop lists it; - for nowhere
            description: A line about it; - for none
            stock: How many are left; -1 for no limit
            hidden: Keep it from players
            index: Its 20 Below Index; 0 for the usual
            new_name: What to call it
        """
        edit = Edit(new_name, cost, category, description, stock, hidden, index)
        await _whisper(call, await call.commit(editing.edit, name, edit))

    @catalog.command()
    @invocation
    async def remove(self, call: Invocation, name: Listed) -> None:
        """Take an item out of the shop. Owners keep theirs.

        Args:
            name: Which item
        """
        await _whisper(call, await call.commit(editing.remove, name))

    @catalog.command(name="import")
    @invocation
    async def import_(
        self,
        call: Invocation,
        file: discord.Attachment,
        values: Literal["levels", "prices"] | None = None,
        replace: bool = False,
    ) -> None:
        """Fill the shop from your own list, after a preview.

        Args:
            file: CSV, TSV, XLSX, ODS, JSON or Markdown
            values: What bare numbers are, if the preview guessed wrong
            replace: Remove every item that is not in the file
        """
        await Importer(file, Hints(values=values), replace).preview(call)

    @catalog.command(name="export")
    @invocation
    async def export_catalog(self, call: Invocation) -> None:
        """Save the shop's items as a spreadsheet."""
        caption = "The catalog. Edit it, and `/gm catalog import` brings the changes back."
        await exports.send_catalog(call, await call.gm_context(), caption)
