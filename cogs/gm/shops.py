"""/gm shop and /gm kit: further shops, and starting kits."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot import limits
from bot.model.shop import MAX_MARKUP, CatalogName, Restock
from bot.services.shops import kits, shops
from bot.services.shops.shops import ShopSettings
from bot.text import clip, plain
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import AnyKit, AnyShop, Level, Place
from bot.ui.screens import exports

Markup = Range[int, -MAX_MARKUP, MAX_MARKUP]
Rotate = Range[int, 0, limits.ROTATING_ITEMS]


class ShopCommands(commands.Cog):
    shop = app_commands.Group(name="shop", description="Add or change a shop.")
    kit = app_commands.Group(name="kit", description="Add or remove a starting kit.")

    @shop.command(name="create")
    @invocation
    async def create_shop(
        self,
        call: Invocation,
        name: str,
        channel: Place | None = None,
        catalog: CatalogName | None = None,
        markup: Markup | None = None,
        restock: Restock | None = None,
        rotate: Rotate | None = None,
    ) -> None:
        """Add a further shop.

        Args:
            name: What it is called
            channel: The only channel or category where it sells
            catalog: Bundled items to start with
            markup: Steps added to each cost
            restock: When limited items refill
            rotate: How many of its items it offers at a time
        """
        place = (channel.id, channel.name) if channel else None
        wish = ShopSettings(
            name=name, place=place, catalog=catalog, markup=markup, restock=restock, rotate=rotate
        )
        await call.whisper(await call.commit(shops.create, wish))

    @shop.command(name="edit")
    @invocation
    async def edit_shop(
        self,
        call: Invocation,
        name: AnyShop,
        channel: Place | None = None,
        catalog: CatalogName | None = None,
        markup: Markup | None = None,
        restock: Restock | None = None,
        rotate: Rotate | None = None,
        new_name: str | None = None,
        everywhere: bool = False,
    ) -> None:
        """Change a shop.

        Args:
            name: Which shop
            channel: The only channel or category where it sells
            catalog: Its bundled items
            markup: Steps added to each cost
            restock: When limited items refill
            rotate: How many items it offers at a time; 0 for all
            new_name: What to call it
            everywhere: Sell in every channel again
        """
        wish = ShopSettings(
            name=new_name,
            place=(channel.id, channel.name) if channel else None,
            everywhere=everywhere,
            catalog=catalog,
            markup=markup,
            restock=restock,
            rotate=rotate,
        )
        await call.whisper(await call.commit(shops.edit, name, wish))

    @shop.command(name="open")
    @invocation
    async def open_shop(self, call: Invocation, name: AnyShop) -> None:
        """Let a closed shop sell again.

        Args:
            name: Which shop
        """
        await call.whisper(await call.commit(shops.set_open, name, True))

    @shop.command(name="close")
    @invocation
    async def close_shop(self, call: Invocation, name: AnyShop) -> None:
        """Stop a shop from selling, and hide its items.

        Args:
            name: Which shop
        """
        await call.whisper(await call.commit(shops.set_open, name, False))

    @shop.command()
    @invocation
    async def restock(self, call: Invocation, name: AnyShop) -> None:
        """Refill a shop now, and draw its selection afresh.

        Args:
            name: Which shop
        """
        await call.whisper(await call.commit(shops.restock, name))

    @shop.command(name="delete")
    @invocation
    async def delete_shop(self, call: Invocation, name: AnyShop) -> None:
        """Delete a shop, after asking. You get an export.

        Args:
            name: Which shop
        """
        await exports.delete_shop(call, name)

    @shop.command()
    @invocation
    async def post(self, call: Invocation, name: AnyShop) -> None:
        """Put up a shop front that players can browse from.

        Args:
            name: Which shop
        """
        await call.commit(shops.post_front, name)

    @kit.command(name="add")
    @invocation
    async def add_kit(self, call: Invocation, name: str, items: str, level: Level = 1) -> None:
        """Add a starting kit, or change one.

        Args:
            name: What it is called
            items: Such as: 2 × Torch; Rope; Torn map (cost 1)
            level: The Wealth that it takes; 1 if left out
        """
        await call.whisper(plain(clip(await call.commit(kits.add, name, items, level), 900)))

    @kit.command(name="remove")
    @invocation
    async def remove_kit(self, call: Invocation, name: AnyKit) -> None:
        """Stop offering a starting kit.

        Args:
            name: Which kit
        """
        await call.commit(kits.remove, name)
