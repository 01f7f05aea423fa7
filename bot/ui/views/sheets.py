"""A character's sheet and debt."""

from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import ButtonStyle

from bot.model.character import Holding
from bot.rules.debt import DebtRoll
from bot.rules.purse import Debt
from bot.rules.tag_and_tally.standards import STANDARDS
from bot.services.characters import reports
from bot.services.characters.reports import Standing
from bot.text import bold, count, fold, paginate, plain
from bot.ui.views import results
from bot.ui.views.message import (
    FIELD,
    GOOD,
    MIXED,
    NEUTRAL,
    Action,
    Button,
    Message,
    page_buttons,
)
from bot.ui.views.sentences import lines

if TYPE_CHECKING:
    from bot.ui.interaction.invocation import Invocation

DUE = {
    DebtRoll.COLLECTORS: "the collectors roll is due",
    DebtRoll.CLEAR: "the roll to clear is due",
}
_MEANS = {"below": " (checks eased by 1)", "at": "", "above": " (checks hindered by 1)"}


def holding(item: Holding) -> str:
    many = f" ×{item.quantity:,}" if item.quantity > 1 else ""
    return f"{plain(item.name)}{many} · cost {item.cost}{' · 💎 found' if item.found else ''}"


def _since(debt: Debt) -> str:
    return f"{bold(debt.item)}, since <t:{debt.since}:D>"


def _waiting_buttons(standing: Standing) -> list[Button]:
    campaign, character = standing.campaign, standing.character
    buttons = results.payment_buttons(campaign, character.unpaid.entry) if character.unpaid else []
    if standing.due:
        roll = Action.ROLL_FOR.on(campaign.id, character.id)
        buttons.append(Button("Roll", roll, ButtonStyle.primary, "🎲"))
    return buttons


def _debt_field(standing: Standing) -> str:
    character = standing.character
    if character.unpaid:
        return f"Payment for {bold(character.unpaid.item)} is still to be chosen"
    if character.debt:
        return f"For {_since(character.debt)}" + (
            " (dormant under these rules)" if not standing.clear else ""
        )
    return "None"


def _wealth_field(standing: Standing) -> str:
    character, strain = standing.character, standing.strain
    if character.pool is not None:
        return f"{standing.wealth} ({standing.wealth_name}; plays at {character.wealth})"
    if strain:
        return f"{standing.wealth} (Wealth {character.wealth}, less strain {strain})"
    return f"{standing.wealth} · {STANDARDS[standing.wealth][0]}"


def sheet(standing: Standing, page: int = 0) -> Message:
    campaign, character = standing.campaign, standing.character
    notes = []
    if character.pool is not None:
        notes.append("In creation: `/shop` to browse, `/character ready` to start play.")
    if character.frozen or campaign.frozen:
        notes.append("🧊 A GM has frozen trading.")
    embed = discord.Embed(title=plain(character.name), description=" ".join(notes), colour=NEUTRAL)
    _, housing, transport = STANDARDS[character.wealth]
    effect = _MEANS[character.lifestyle] if campaign.rule_set.play.has_lifestyle else ""
    embed.add_field(name="Wealth", value=_wealth_field(standing))
    embed.add_field(name="Debt", value=_debt_field(standing))
    embed.add_field(name="Income", value=str(character.income))
    embed.add_field(name="Lifestyle", value=f"{character.lifestyle.title()} means{effect}")
    embed.add_field(name="Housing", value=housing)
    embed.add_field(name="Transport", value=transport)
    items = sorted(character.items, key=lambda item: fold(item.name))
    pages = paginate(list(map(holding, items)), FIELD) or ["Nothing yet. `/shop` has plenty."]
    page %= len(pages)
    embed.add_field(name="Items", value=pages[page], inline=False)
    buttons = _waiting_buttons(standing)
    if standing.arc_due and standing.is_own:
        buttons.append(
            Button("Roll for the arc", Action.ROLL_ARC.on(campaign.id, campaign.arc_entry))
        )
    if len(pages) > 1:
        embed.set_footer(text=f"Page {page + 1} of {len(pages)} · {count(len(items), 'item')}")
        buttons += page_buttons(page, len(pages), partial(_turn_page, character.id))
    return Message(embeds=[embed], controls=buttons)


async def _turn_page(character_id: int, call: "Invocation", page: int) -> None:
    await call.show(sheet(await reports.sheet_again(await call.context(), character_id), page))


def debt(standing: Standing) -> Message:
    character, play = standing.character, standing.campaign.rule_set.play
    who = bold(character.name)
    embed = discord.Embed(title="🧾 Debt", colour=MIXED)
    if character.unpaid:
        embed.description = (
            f"{who} must choose how to pay for {bold(character.unpaid.item)}: lose 1 Wealth (now "
            f"{character.wealth}), or go into debt. If the next session starts first, it is a debt."
        )
    elif character.debt and standing.clear:
        upcoming = "the next roll comes when a session starts"
        if character.debt.earned:
            upcoming = "the roll to clear comes when this session ends"
        embed.description = (
            f"{who} is in debt for {_since(character.debt)}, and cannot buy at or above Wealth "
            f"{character.wealth} until it clears."
        )
        embed.add_field(
            name="Odds of clearing",
            value=lines(f"**{standing.clear.percent}** a roll", standing.clear.explain()),
        )
        embed.add_field(
            name="Next", value=f"{DUE[standing.due] if standing.due else upcoming}.".capitalize()
        )
    elif standing.strain:
        embed.title = "🧾 Strain"
        embed.description = (
            f"{who} has strain {standing.strain}, so effective Wealth is {standing.wealth} until "
            "a GM starts the next Month."
        )
    else:
        embed.colour = GOOD
        embed.description = f"{who} has no {'strain this Month' if play.has_months else 'debt'}."
    if character.debt and not standing.clear:
        embed.description += f"\nA debt for {_since(character.debt)}, is dormant under these rules."
    return Message(embeds=[embed], controls=_waiting_buttons(standing))
