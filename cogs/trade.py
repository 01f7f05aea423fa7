"""Shopping, buying, selling and debt."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot import limits
from bot.services.characters import reports
from bot.services.shops.browsing import Filters
from bot.services.trade import buying, selling
from bot.services.trade.orders import Order
from bot.text import checked
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.screens import shop
from bot.ui.screens.options import Category, ForSale, Modifier, Owned, Quantity, Who
from bot.ui.views import sheets


class Trade(commands.Cog):
    @app_commands.command()
    @invocation
    async def shop(
        self, call: Invocation, search: str = "", category: Category = "", affordable: bool = False
    ) -> None:
        """Browse what is for sale, with your odds.

        Args:
            search: Words from an item's name
            category: Show only this category
            affordable: Show only what your character can try for
        """
        search = checked(search, "search", limits.NAME_LENGTH)
        await shop.show(Filters(search, category, affordable), call)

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
        index: Range[int, 1, 6] | None = None,
    ) -> None:
        """Buy an item, rolling if it is a stretch.

        Args:
            item: What to buy
            cost: For something not in the shop: a level from 0 to 6, or a price such as $1,200
            quantity: How many, when no roll is needed
            modifier: Steps from a tag: 1 or more makes the roll harder, -1 easier
            reason: The tag behind the modifier
            character: Who buys, if not your active character
            index: GMs only: the 20 Below Index for this purchase
        """
        await call.commit(
            buying.buy, Order(item, cost, quantity, modifier, reason, character, index)
        )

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
    ) -> None:
        """Sell something that you found, to raise your Wealth.

        Args:
            item: What to sell
            cost: For a find that is not on your sheet: a level from 0 to 6, or a price
            modifier: Steps from a tag: 1 or more makes the roll harder, -1 easier
            reason: The tag behind the modifier
            character: Who sells, if not your active character
        """
        await call.commit(selling.sell, Order(item, cost, 1, modifier, reason, character))

    @app_commands.command()
    @invocation
    async def debt(self, call: Invocation, character: Who | None = None) -> None:
        """See what you owe, and make any roll or payment that is due.

        Args:
            character: Whose debt, if not your active character's
        """
        await call.show(sheets.debt(await reports.sheet(await call.context(), character)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Trade())
