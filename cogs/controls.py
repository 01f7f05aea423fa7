"""Every button, select menu and form.

They are routed here by custom id, not through discord.py's views, which leave a press unanswered
when its view is unknown or its callback fails.
"""

import re
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.services.campaigns.settings import Setup
from bot.services.characters import characters, membership
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.gm import checks, requests
from bot.services.items import loot
from bot.services.ledger import undo
from bot.services.sessions import arcs, rosters
from bot.services.shops import shops
from bot.services.shops.browsing import Filters
from bot.services.trade import buying, debts
from bot.text import bold
from bot.ui.interaction.invocation import Continuation, Invocation
from bot.ui.responding import menus
from bot.ui.screens import forms, kits, roster, settings
from bot.ui.screens.shop import Browser
from bot.ui.views import actions
from bot.ui.views.actions import Action, Greeting

Press = Callable[[Invocation, int], Awaitable[object]]  # It is given the button's ledger entry.


def _commits(service: Callable[[UnitOfWork, int], Awaitable[None]]) -> Press:
    return lambda call, number: call.commit(service, number)


async def _play_as(call: Invocation, character_id: int) -> None:
    chosen = await call.commit(membership.use_new, character_id)
    await call.whisper(f"You now play {bold(chosen.name)}.")


async def _browse(call: Invocation, number: int) -> None:
    await Browser(Filters(shop=await shops.behind_front(await call.context(), number))).show(call)


PRESSES: dict[Action, Press] = {
    Action.PAY: _commits(debts.pay),
    Action.TAKE_DEBT: _commits(debts.take_debt),
    Action.ROLL_MINE: _commits(debts.roll_mine),
    Action.ROLL_REST: _commits(debts.roll_the_rest),
    Action.ROLL_FOR: _commits(debts.roll_for),
    Action.FORGIVE: _commits(debts.forgive),
    Action.APPROVE: _commits(requests.approve),
    Action.DENY: _commits(requests.deny),
    Action.WITHDRAW: _commits(requests.withdraw),
    Action.HELP: _commits(buying.help_with),
    Action.DECLINE: _commits(requests.decline),
    Action.ROLL_CHECK: _commits(checks.roll),
    Action.ROLL_ARC: _commits(arcs.roll_mine),
    Action.ROLL_ARC_REST: _commits(arcs.roll_the_rest),
    Action.OPEN_STORY: forms.story,
    Action.TELL_STORY: lambda call, number: call.commit(arcs.tell_story, number, call.values[0]),
    Action.REDO: _commits(undo.redo),
    Action.PLAY_AS: _play_as,
    Action.PICK_KIT: kits.show,
    Action.OPEN_SHOP: lambda call, _: Browser(Filters()).show(call),
    Action.START_PLAY: _commits(characters.start_play),
    Action.JOIN: _commits(rosters.join),
    Action.EDIT_ROSTER: roster.show,
    Action.CLAIM: lambda call, number: call.commit(loot.claim, number, call.values),
    Action.SWEEP: _commits(loot.sweep),
    Action.BROWSE: _browse,
}
PRIVATE = re.compile(rf"{menus.PREFIX}:(\w+):([0-9]{{1,2}})")


async def _route(call: Invocation, custom_id: str) -> None:
    if pressed := actions.parse(custom_id):
        action, campaign_id, number, stamp = pressed

        async def press(call: Invocation) -> None:
            await PRESSES[action](call, number)

        await call.resume(Continuation(press, campaign_id, (number, stamp)))
    elif private := PRIVATE.fullmatch(custom_id):
        token, position, user_id = private[1], int(private[2]), call.interaction.user.id
        with call.app.menus.use(token, position, user_id, lambda: call.saved) as handler:
            await call.restart_with(handler)
    elif custom_id == Greeting.NEW_CHARACTER:
        await forms.new_character(call)
    elif custom_id == Greeting.SET_UP:
        await settings.apply(call, Setup())
    else:
        raise Refusal("I do not know that button. Run the command again for a fresh one.")


class Controls(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        if data and "custom_id" in data:
            await Invocation(interaction).run(lambda call: _route(call, data["custom_id"]))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Controls())
