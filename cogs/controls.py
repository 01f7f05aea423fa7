"""Every button, select menu and form.

They are routed here by custom id, not through discord.py's views, which leave a press unanswered
when its view is unknown or its callback fails.
"""

import re
from functools import partial
from typing import Any

import discord
from discord.ext import commands
from discord.ui import Label, TextInput

from bot.errors import Refusal
from bot.model.entry import NOTE_LENGTH
from bot.services.gm import requests
from bot.services.sessions import called_rolls
from bot.services.trade import debts
from bot.ui.interaction.invocation import Invocation
from bot.ui.responding import menus
from bot.ui.views.message import Action, Continuation, Form

SERVICES = {
    Action.PAY: debts.pay,
    Action.TAKE_DEBT: debts.take_debt,
    Action.ROLL_MINE: debts.roll_mine,
    Action.ROLL_REST: debts.roll_the_rest,
    Action.ROLL_FOR: debts.roll_for,
    Action.FORGIVE: debts.forgive,
    Action.APPROVE: requests.approve,
    Action.DENY: requests.deny,
    Action.ROLL_CHECK: called_rolls.roll_check,
    Action.ROLL_ARC: called_rolls.roll_arc,
    Action.ROLL_ARC_REST: called_rolls.roll_arc_for_the_rest,
}
LASTING = re.compile(rf"({'|'.join(Action)}):([0-9]{{1,19}}):([0-9]{{1,10}})")
PRIVATE = re.compile(rf"{menus.PREFIX}:(\w+):(\w+)")


async def _act(action: Action, number: int, call: Invocation) -> None:
    if action is Action.OPEN_STORY:
        context = await call.context()
        await called_rolls.untold_rise(context, number)
        story: TextInput[Any] = TextInput(
            custom_id="story", style=discord.TextStyle.paragraph, max_length=NOTE_LENGTH
        )
        question = Label[Any](text="How did your Wealth rise?", component=story)
        tell = Action.TELL_STORY.on(context.campaign.id, number)
        await call.responder.open_form(Form("Tell the table", tell, [question]))
    elif action is Action.TELL_STORY:
        await call.commit(called_rolls.tell_story, number, call.values[0])
    else:
        await call.commit(SERVICES[action], number)


async def _route(custom_id: str, call: Invocation) -> None:
    if lasting := LASTING.fullmatch(custom_id):
        continuation = Continuation(
            partial(_act, Action(lasting[1]), int(lasting[3])), int(lasting[2])
        )
    elif private := PRIVATE.fullmatch(custom_id):
        continuation = Continuation(
            call.app.menus.take(private[1], private[2], call.interaction.user.id)
        )
    else:
        raise Refusal("I do not know that button. Run the command again for a fresh one.")
    await call.resume(continuation)


class Controls(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        if data and "custom_id" in data:
            await Invocation(interaction).run(partial(_route, data["custom_id"]))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Controls())
