"""Where a character stands, with all that waits on them, and the same for the whole party."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.catalog import bundled
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.holdings import STASH
from bot.model.session import Arc
from bot.rules.checks import Check
from bot.rules.debt import DebtRoll
from bot.rules.procedure import Facts, Feature
from bot.services.core.context import Context
from bot.services.shops import kits


@dataclass(frozen=True)
class Standing:
    character: Character
    wealth: int  # The number that applies now.
    wealth_name: str
    due: DebtRoll | None
    clear: Check | None  # The roll that clears their debt, if they have one in force.
    arc: Arc | None  # The one that they may roll for.
    strain: int
    strained: list[str]  # Their other Resources that have strain.
    favour: bool


@dataclass(frozen=True)
class Sheet:
    campaign: Campaign
    standing: Standing
    wealth: str
    facts: Facts
    waiting: list[Entry]  # Requests and called checks.
    untold: list[Entry]  # Rises in Wealth whose story has not been told.
    entries: dict[int, Entry]  # Those that its buttons are about.
    others: dict[int, Character]  # Those that `waiting` names.
    viewer_id: int | None
    is_gm: bool
    offers_kits: bool


@dataclass(frozen=True)
class Party:
    campaign: Campaign
    members: list[Standing]
    waiting: list[Entry]
    piles: list[Entry]
    untold: list[Entry]
    entries: dict[int, Entry]
    held_up: int


def _is_strained(context: Context, character: Character, resource: str) -> bool:
    if not context.rules.has(Feature.RESOURCES):
        return False
    now = context.rules.play.resource_now(character, resource, context.campaign.calendar)
    return now < character.resources[resource].level


def _standing(context: Context, character: Character) -> Standing:
    campaign = context.campaign
    owes = campaign.in_debt(character)
    return Standing(
        character,
        context.wealth(character),
        context.procedure(character).wealth_name,
        campaign.debt_roll_due(character),
        context.rules.play.clear_check(character, context.terms(character)) if owes else None,
        campaign.arc_roll_due(character),
        character.strain_now(campaign.calendar) if context.rules.has(Feature.STRAIN) else 0,
        [name for name in character.resources if _is_strained(context, character, name)],
        campaign.favour_offered(character),
    )


async def _entries(context: Context, numbers: Sequence[int | None]) -> dict[int, Entry]:
    wanted = list(filter(None, numbers))
    return {e.number: e for e in await context.records.entries_numbered(wanted)} if wanted else {}


def _offer(standing: Standing) -> int | None:
    debt = standing.character.debt
    return debt.entry if debt and standing.favour else None


async def _untold(context: Context, characters: Sequence[Character]) -> list[Entry]:
    risen = [character.id for character in characters if character.arc_rolled]
    return await context.records.untold_rises(risen) if risen else []


async def _sheet(context: Context, character: Character) -> Sheet:
    campaign, standing = context.campaign, _standing(context, character)
    waiting = [
        entry
        for entry in await context.records.waiting()
        if (
            character.id in entry.character_ids
            or (not entry.effects and entry.actor_id == character.owner_id)
        )
        and context.may_read(entry)
    ]
    offers_kits = bool(await kits.within_reach(campaign, context.records, character))
    numbers = [
        character.unpaid.entry if character.unpaid else None,
        character.id if standing.due or offers_kits else None,
        standing.arc.entry if standing.arc else None,
        _offer(standing),
    ]
    standard = partial(bundled.standard, campaign.catalog)
    return Sheet(
        campaign,
        standing,
        context.procedure(character).describe_wealth(character, campaign.calendar),
        context.rules.play.facts(character, campaign.calendar, standard),
        waiting,
        await _untold(context, [character]),
        await _entries(context, numbers),
        await context.records.characters(i for entry in waiting for i in entry.character_ids),
        context.caller.user_id,
        context.is_gm,
        offers_kits,
    )


async def sheet(context: Context, character: str | None) -> Sheet:
    return await _sheet(context, await context.character(character))


async def sheet_again(context: Context, character_id: int) -> Sheet:
    return await _sheet(context, await context.in_play(character_id))


async def party(context: Context) -> Party:
    context.require_gm()
    records, characters = context.records, await context.records.party()
    members = [_standing(context, character) for character in characters]
    piles = await _entries(context, [c.id for c in await records.containers() if c.id != STASH])
    held_up = sum(post.attempts > 0 for post in await records.unsent())
    held_up += sum(redraw.attempts > 0 for redraw in await records.redraws())
    return Party(
        context.campaign,
        members,
        await records.waiting(),
        list(piles.values()),
        await _untold(context, characters),
        await _entries(context, list(map(_offer, members))),
        held_up,
    )
