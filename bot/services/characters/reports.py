"""Things to read: a character's standing, the party, and the ledger."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.rules import debt
from bot.rules.checks import Check
from bot.rules.debt import DebtRoll
from bot.services.core.context import Context

LEDGER_PAGE = 10


@dataclass(frozen=True)
class Standing:
    campaign: Campaign
    character: Character
    wealth: int  # The number that applies now.
    wealth_name: str
    due: DebtRoll | None
    clear: Check | None  # The roll that clears their debt, if they have one in force.
    arc_due: bool
    strain: int
    is_own: bool


@dataclass(frozen=True)
class Party:
    campaign: Campaign
    members: list[Standing]
    waiting: list[Entry]
    unsent: int


@dataclass(frozen=True)
class LedgerPage:
    campaign: Campaign
    character: Character | None  # None for the whole campaign.
    entries: list[Entry]
    characters: Mapping[int, Character]
    has_older: bool


def standing(context: Context, character: Character) -> Standing:
    campaign = context.campaign
    return Standing(
        campaign,
        character,
        context.wealth(character),
        context.procedure(character).wealth_name,
        context.campaign.debt_roll_due(character),
        debt.clear_check(character, context.terms()) if campaign.in_debt(character) else None,
        campaign.arc_roll_due(character),
        character.strain_now(campaign.calendar) if campaign.rule_set.play.has_months else 0,
        character.owner_id == context.caller.user_id,
    )


async def sheet(context: Context, character: str | None) -> Standing:
    return standing(context, await context.character(character))


async def sheet_again(context: Context, character_id: int) -> Standing:
    return standing(context, await context.in_play(character_id))


async def party(context: Context) -> Party:
    context.require_gm()
    members = [standing(context, character) for character in await context.records.party()]
    held_up = sum(post.attempts > 0 for post in await context.records.unsent())
    return Party(context.campaign, members, await context.records.waiting(), held_up)


async def history(context: Context, character: str | None) -> LedgerPage:
    return await _page(context, await context.character(character, retired=True), None)


async def ledger(context: Context, character: str | None) -> LedgerPage:
    context.require_gm()
    return await (history(context, character) if character else _page(context, None, None))


async def turn_page(context: Context, character_id: int | None, before: int | None) -> LedgerPage:
    if character := await context.records.character(character_id):
        context.require_control(character)
    else:
        context.require_gm()
    return await _page(context, character, before)


async def _page(context: Context, character: Character | None, before: int | None) -> LedgerPage:
    found = await context.records.latest(
        character.id if character else None, LEDGER_PAGE + 1, before=before
    )
    entries = found[:LEDGER_PAGE]
    named = await context.records.characters(
        i for e in entries for i in (e.character_id, e.other_id)
    )
    return LedgerPage(context.campaign, character, entries, named, len(found) > LEDGER_PAGE)
