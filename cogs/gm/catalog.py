"""/gm catalog: what the shop sells."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot import limits
from bot.catalog.files.reading import Hints
from bot.services.shops import editing, shelves
from bot.services.shops.editing import NO_INDEX, UNLIMITED, Edit
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import AnyShop, Listed, ListedCategory
from bot.ui.screens import exports, forms
from bot.ui.screens.importing import Importer

Stock = Range[int, UNLIMITED, limits.QUANTITY]
Index = Range[int, NO_INDEX, 6]


class CatalogCommands(commands.Cog):
    catalog = app_commands.Group(name="catalog", description="Change what the shop sells.")

    @catalog.command()
    @invocation
    async def add(
        self,
        call: Invocation,
        name: str,
        cost: str,
        category: ListedCategory | None = None,
        description: str | None = None,
        stock: Stock | None = None,
        hidden: bool | None = None,
        index: Index | None = None,
        service: bool | None = None,
        shop: AnyShop | None = None,
    ) -> None:
        """Put a new item in the shop.

        Args:
            name: What it is called
            cost: Its cost, or a price such as $1,200
            category: Where the shop lists it
            description: A line about it
            stock: How many there are, if limited
            hidden: Keep it from players
            index: Its 20 Below Index
            service: It leaves nothing on the buyer's sheet
            shop: Which shop, if not the first
        """
        edit = Edit(
            name,
            cost,
            category,
            description,
            stock=stock,
            hidden=hidden,
            index=index,
            service=service,
        )
        await call.whisper(await call.commit(editing.add, edit, shop))

    @catalog.command()
    @invocation
    async def edit(
        self,
        call: Invocation,
        name: Listed,
        cost: str | None = None,
        category: ListedCategory | None = None,
        description: str | None = None,
        stock: Stock | None = None,
        hidden: bool | None = None,
        index: Index | None = None,
        new_name: str | None = None,
        service: bool | None = None,
        shop: AnyShop | None = None,
    ) -> None:
        """Change an item in the shop.

        Args:
            name: Which item
            cost: Its cost, or a price
            category: Where the shop lists it; - for nowhere
            description: A line about it; - for none
            stock: How many are left; -1 for no limit
            hidden: Keep it from players
            index: Its 20 Below Index; 0 for the usual
            new_name: What to call it
            service: It leaves nothing on the buyer's sheet
            shop: Which shop, if not the first
        """
        edit = Edit(
            new_name,
            cost,
            category,
            description,
            stock=stock,
            hidden=hidden,
            index=index,
            service=service,
        )
        await call.whisper(await call.commit(editing.edit, name, edit, shop))

    @catalog.command()
    @invocation
    async def remove(self, call: Invocation, name: Listed, shop: AnyShop | None = None) -> None:
        """Take an item out of the shop. Owners keep theirs.

        Args:
            name: Which item
            shop: Which shop, if not the first
        """
        await call.whisper(await call.commit(editing.remove, name, shop))

    @catalog.command(name="import")
    @invocation
    async def import_(
        self,
        call: Invocation,
        file: discord.Attachment,
        values: Literal["levels", "prices"] | None = None,
        replace: bool = False,
        shop: AnyShop | None = None,
    ) -> None:
        """Fill the shop from your own list, after a preview.

        Args:
            file: CSV, TSV, XLSX, ODS, JSON, Markdown or HTML
            values: What bare numbers are, if the preview guessed wrong
            replace: Remove every item that is not in the file
            shop: Which shop, if not the first
        """
        await Importer(file, Hints(values=values), replace, shop).preview(call)

    @catalog.command(name="export")
    @invocation
    async def export_catalog(self, call: Invocation, shop: AnyShop | None = None) -> None:
        """Save the shop's items as a spreadsheet.

        Args:
            shop: Which shop, if not the first
        """
        context = await call.gm_context()
        caption = "The catalog. Edit it, and `/gm catalog import` brings the changes back."
        await exports.send_catalog(call, context, shelves.shop_named(context, shop), caption)

    @catalog.command()
    @invocation
    async def paste(self, call: Invocation, shop: AnyShop | None = None) -> None:
        """Type or paste a list of items, and see a preview.

        Args:
            shop: Which shop, if not the first
        """
        await forms.paste_catalog(call, shop)
