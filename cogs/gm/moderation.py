"""Watching over the party, and mending mistakes."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.purse import Lifestyle
from bot.services.gm import moderation
from bot.services.ledger import history, undo
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import Level, Owned, Quantity, Who, WhoEver, player_id
from bot.ui.screens import ledger, party


class ModerationCommands(commands.Cog):
    @app_commands.command()
    @invocation
    async def party(self, call: Invocation) -> None:
        """See everyone's Wealth and debt, and all that is waiting."""
        await party.show(call)

    @app_commands.command()
    @invocation
    async def ledger(self, call: Invocation, character: WhoEver | None = None) -> None:
        """See who did what and when, with a chart of Wealth.

        Args:
            character: Show only this character
        """
        await ledger.show(call, await history.ledger(await call.context(), character))

    @app_commands.command()
    @invocation
    async def adjust(
        self,
        call: Invocation,
        character: Who,
        wealth: Level | None = None,
        income: Level | None = None,
        debt: bool | None = None,
        lifestyle: Lifestyle | None = None,
        reason: str | None = None,
        item: Owned | None = None,
        quantity: Quantity = 1,
        reopen_creation: bool = False,
        creation_wealth: Level | None = None,
        reset_retries: bool = False,
        strain: Level | None = None,
        player: discord.Member | None = None,
    ) -> None:
        """Set a character's values directly.

        Args:
            character: Who to adjust
            wealth: Their Wealth in play
            income: Tag and Tally: their base Wealth
            debt: Tag and Tally: put them in debt, or clear it
            lifestyle: Tag and Tally: below, at or above their means
            reason: Why, for the table and the ledger
            item: An item to take away
            quantity: How many of it to take
            reopen_creation: 20 Below: send them back to creation shopping
            creation_wealth: 20 Below: send them back with this to shop with
            reset_retries: Forget their failed tries
            strain: 20 Below: their strain this Month
            player: Hand them to this member
        """
        wish = moderation.Adjustment(
            character=character,
            wealth=wealth,
            income=income,
            debt=debt,
            lifestyle=lifestyle,
            reason=reason,
            item=item,
            quantity=quantity,
            reopen_creation=reopen_creation,
            creation_wealth=creation_wealth,
            reset_retries=reset_retries,
            strain=strain,
            player_id=player_id(player),
        )
        await call.commit(moderation.adjust, wish)

    @app_commands.command()
    @invocation
    async def undo(self, call: Invocation, character: WhoEver) -> None:
        """Take back a character's latest action. Repeat to go further.

        Args:
            character: Whose action
        """
        await call.commit(undo.undo, character)

    @app_commands.command()
    @invocation
    async def freeze(self, call: Invocation, character: Who | None = None) -> None:
        """Stop one character's trading, or the whole shop's.

        Args:
            character: Leave it out for the whole shop
        """
        await call.commit(moderation.freeze, character, True)

    @app_commands.command()
    @invocation
    async def unfreeze(self, call: Invocation, character: Who | None = None) -> None:
        """Let a character, or the whole shop, trade again.

        Args:
            character: Leave it out for the whole shop
        """
        await call.commit(moderation.freeze, character, False)
