"""A character's sheet and debt."""

import discord
from discord import ButtonStyle

from bot.model.kinds import Kind
from bot.rules.debt import DebtRoll
from bot.rules.procedure import Feature
from bot.rules.purse import Debt
from bot.services.characters.sheets import Sheet, Standing
from bot.text import bold, clip, count, fit, paginate, plain
from bot.ui.views import checks, items, sentences
from bot.ui.views.actions import Action
from bot.ui.views.markup import lines, spaced
from bot.ui.views.message import FIELD, GOOD, MIXED, NEUTRAL, Button

DUE = {
    DebtRoll.COLLECTORS: "the collectors roll is due",
    DebtRoll.CLEAR: "the roll to clear is due",
}
FAVOUR = "The collectors will drop it for a favour. Once that is done, a GM presses `Forgive`."
SHOWN_OF_A_KIND = 5


def _since(debt: Debt) -> str:
    return f"{bold(clip(debt.item, 200))}, since <t:{debt.since}:D>"


def buttons(sheet: Sheet) -> list[Button]:
    """For all that the viewer can now answer, since the first message may be buried or gone."""
    campaign, standing, entries = sheet.campaign, sheet.standing, sheet.entries
    character, found = standing.character, []
    if character.unpaid:
        found += checks.payment_buttons(campaign, entries[character.unpaid.entry], character)
    if standing.due:
        found.append(
            Button(
                "Roll",
                Action.ROLL_FOR.on(campaign, entries[character.id]),
                ButtonStyle.primary,
                "🎲",
            )
        )
    if standing.favour and character.debt and sheet.is_gm:
        found.append(checks.forgive_button(campaign, entries[character.debt.entry], character))
    if standing.arc and character.owner_id == sheet.viewer_id:
        found.append(
            Button("Roll for the arc", Action.ROLL_ARC.on(campaign, entries[standing.arc.entry]))
        )
    for n, rise in enumerate(sheet.untold[::-1][:SHOWN_OF_A_KIND]):
        found.append(
            checks.story_button(campaign, rise, f"Tell how (#{rise.number})" if n else "Tell how")
        )
    for entry in sheet.waiting[:SHOWN_OF_A_KIND]:
        if entry.kind is Kind.CHECK_CALLED:
            found.append(
                Button(f"Roll check #{entry.number}", Action.ROLL_CHECK.on(campaign, entry))
            )
        elif entry.kind is Kind.ASKED_FOR_HELP and entry.other_id == character.id:
            found.append(Button(f"Help with #{entry.number}", Action.HELP.on(campaign, entry)))
        elif entry.actor_id == sheet.viewer_id:
            found.append(Button(f"Withdraw #{entry.number}", Action.WITHDRAW.on(campaign, entry)))
    return found


def kit_button(sheet: Sheet) -> list[Button]:
    if not sheet.offers_kits:
        return []
    made = sheet.entries[sheet.standing.character.id]
    return [Button("Take a kit", Action.PICK_KIT.on(sheet.campaign, made), emoji="🎒")]


def _debt_field(standing: Standing) -> str:
    character = standing.character
    if character.unpaid:
        return f"Payment for {bold(clip(character.unpaid.item, 200))} is still to be chosen"
    if character.debt:
        dormant = "" if standing.clear else "(dormant under these rules)"
        return lines(spaced(f"For {_since(character.debt)}", dormant), FAVOUR * standing.favour)
    return "None"


def sheet_page(sheet: Sheet, page: int) -> tuple[discord.Embed, int]:
    """One page, and how many there are."""
    character = sheet.standing.character
    notes = spaced(
        "In creation: `/shop` to browse, `/character ready` to start play." * character.in_creation,
        "🧊 A GM has frozen trading." if character.frozen or sheet.campaign.frozen else "",
    )
    embed = discord.Embed(title=plain(character.name), description=notes, colour=NEUTRAL)
    embed.add_field(name="Wealth", value=sheet.wealth)
    embed.add_field(name="Debt", value=_debt_field(sheet.standing))
    for name, value in sheet.facts[:12]:
        embed.add_field(name=plain(name), value=fit(list(map(plain, value.splitlines())), FIELD))
    if sheet.waiting:
        named = sheet.others | {character.id: character}
        rows = [f"`#{entry.number}` {sentences.sentence(entry, named)}" for entry in sheet.waiting]
        embed.add_field(name="Waiting", value=fit(rows, FIELD), inline=False)
    rows = list(map(items.line, items.merged(character.items)))
    pages = paginate(rows, FIELD) or ["Nothing yet. `/shop` has plenty."]
    page %= len(pages)
    embed.add_field(name="Items", value=pages[page], inline=False)
    paging = f"Page {page + 1} of {len(pages)} · {count(len(rows), 'item')} · " * (len(pages) > 1)
    embed.set_footer(text=f"{paging}/item show describes an item" if rows else None)
    return embed, len(pages)


def debt_page(sheet: Sheet) -> discord.Embed:
    standing, character = sheet.standing, sheet.standing.character
    who = bold(character.name)
    strains = sheet.campaign.rule_set.has(Feature.STRAIN)
    embed = discord.Embed(title="🧾 Strain" if strains else "🧾 Debt", colour=MIXED)
    if character.unpaid:
        embed.description = (
            f"{who} must choose how to pay for {bold(character.unpaid.item)}: lose 1 Wealth (now "
            f"{character.wealth}), or go into debt. If the next session starts first, it is a debt."
        )
    elif character.debt and standing.clear:
        upcoming = "the next roll comes when a session starts"
        if character.debt.earned:
            upcoming = "the roll to clear comes when this session ends"
        embed.description = spaced(
            f"{who} is in debt for {_since(character.debt)}, and cannot buy at or above Wealth "
            f"{character.wealth} until it clears.",
            FAVOUR * standing.favour,
        )
        odds = lines(f"**{standing.clear.percent}** a roll", standing.clear.explain())
        embed.add_field(name="Odds of clearing", value=odds)
        embed.add_field(
            name="Next", value=f"{DUE[standing.due] if standing.due else upcoming}.".capitalize()
        )
    elif standing.strain:
        embed.description = (
            f"{who} has strain {standing.strain}, so effective Wealth is {standing.wealth} until "
            "a GM starts the next Month."
        )
    elif standing.strained:
        embed.description = f"{who} has no strain on Wealth."
    else:
        embed.colour = GOOD
        embed.description = f"{who} has no {'strain this Month' if strains else 'debt'}."
    if standing.strained:
        embed.add_field(
            name="Strained Resources", value=fit(list(map(plain, standing.strained)), FIELD, ", ")
        )
    if character.debt and not standing.clear:
        embed.description += f"\nA debt for {_since(character.debt)}, is dormant under these rules."
    return embed
