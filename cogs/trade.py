"""Shopping, buying, selling, pushing and debt."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.services.characters import sheets
from bot.services.shops.browsing import Filters
from bot.services.trade import buying, pushing, selling
from bot.services.trade.orders import Order
from bot.text import checked
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import (
    Another,
    Category,
    ForSale,
    Index,
    Modifier,
    Owned,
    Quantity,
    ResourceName,
    ShopHere,
    Tag,
    Who,
)
from bot.ui.screens.shop import Browser
from bot.ui.views import sheets as sheet_views
from bot.ui.views.message import Message


class Trade(commands.Cog):
    @app_commands.command()
    @invocation
    async def shop(
        self,
        call: Invocation,
        search: str = "",
        category: Category = "",
        affordable: bool = False,
        shop: ShopHere | None = None,
    ) -> None:
        """Browse what is for sale, with your odds.

        Args:
            search: Part of an item's name, or a category
            category: Show only this category
            affordable: Show only what your character can try for
            shop: Show only this shop, if there are several
        """
        search = checked(search, "search", limits.NAME_LENGTH)
        await Browser(Filters(search, category, affordable, shop)).show(call)

    @app_commands.command()
    @invocation
    async def buy(
        self,
        call: Invocation,
        item: ForSale,
        cost: str | None = None,
        quantity: Quantity = 1,
        modifier: Modifier = 0,
        reason: str | None = None,
        character: Who | None = None,
        index: Index | None = None,
        tag: Tag | None = None,
        service: bool = False,
        shop: ShopHere | None = None,
        take: Literal[10, 20] | None = None,
        helper: Another | None = None,
    ) -> None:
        """Buy an item, rolling if it is a stretch.

        Args:
            item: What to buy
            cost: For something not in the shop: its cost, or a price such as $1,200
            quantity: How many, when no roll is needed
            modifier: Steps for this roll: 1 or more makes it harder, -1 easier
            reason: The tag behind the modifier
            character: Who buys, if not your active character
            index: 20 Below, GMs only: the Index for this purchase
            tag: Tag and Tally: a lasting tag of yours to use
            service: It is a service, such as a bribe, so nothing goes on your sheet
            shop: Where to buy, if not the cheapest shop here
            take: d20 Modern: take 10 or 20 in place of the die
            helper: d20 Modern: a character to ask for help
        """
        order = Order(
            item,
            cost=cost,
            quantity=quantity,
            modifier=modifier,
            reason=reason,
            character=character,
            index=index,
            tag=tag,
            take=take,
            helper=helper,
            shop=shop,
            service=service,
        )
        await call.commit(buying.buy, order, confirm="item" in call.corrections)

    @app_commands.command()
    @invocation
    async def sell(
        self,
        call: Invocation,
        item: Owned,
        cost: str | None = None,
        modifier: Modifier = 0,
        reason: str | None = None,
        character: Who | None = None,
        tag: Tag | None = None,
    ) -> None:
        """Sell something that you found, to raise your Wealth.

        Args:
            item: What to sell
            cost: For a find that is not on your sheet: its cost, or a price
            modifier: Steps for this roll: 1 or more makes it harder, -1 easier
            reason: The tag behind the modifier
            character: Who sells, if not your active character
            tag: Tag and Tally: a lasting tag of yours to use
        """
        order = Order(item, cost, modifier=modifier, reason=reason, character=character, tag=tag)
        await call.commit(selling.sell, order, confirm="item" in call.corrections)

    @app_commands.command()
    @invocation
    async def push(
        self,
        call: Invocation,
        resource: ResourceName,
        index: Index,
        reason: str | None = None,
        character: Who | None = None,
    ) -> None:
        """20 Below: push a Resource for something that is not an item.

        Args:
            resource: Which one, such as Contacts or Wealth
            index: How much you ask of it, as the GM rates it
            reason: What you ask for
            character: Who pushes, if not your active character
        """
        await call.commit(pushing.push, resource, index, reason, character)

    @app_commands.command()
    @invocation
    async def debt(self, call: Invocation, character: Who | None = None) -> None:
        """See what you owe, and make any roll or payment that is due.

        Args:
            character: Whose debt, if not your active character's
        """
        sheet = await sheets.sheet(await call.context(), character)
        await call.show(
            Message(embeds=[sheet_views.debt_page(sheet)], controls=sheet_views.buttons(sheet))
        )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Trade())
