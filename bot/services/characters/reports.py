"""Things to read: a character's standing, the party, and the ledger."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.rules import debt
from bot.rules.checks import Check
from bot.rules.debt import DebtRoll
from bot.services.core.context import Scene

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


def standing(scene: Scene, character: Character) -> Standing:
    campaign = scene.campaign
    return Standing(
        campaign,
        character,
        scene.wealth(character),
        scene.procedure(character).wealth_name,
        scene.campaign.debt_roll_due(character),
        debt.clear_check(character, scene.terms()) if campaign.in_debt(character) else None,
        campaign.arc_roll_due(character),
        character.strain_now(campaign.calendar) if campaign.rule_set.play.has_months else 0,
        character.owner_id == scene.caller.user_id,
    )


async def sheet(scene: Scene, character: str | None) -> Standing:
    return standing(scene, await scene.character(character))


async def sheet_again(scene: Scene, character_id: int) -> Standing:
    return standing(scene, await scene.in_play(character_id))


async def party(scene: Scene) -> Party:
    scene.require_gm()
    members = [standing(scene, character) for character in await scene.records.party()]
    held_up = sum(post.attempts > 0 for post in await scene.records.unsent())
    return Party(scene.campaign, members, await scene.records.waiting(), held_up)


async def history(scene: Scene, character: str | None) -> LedgerPage:
    return await _page(scene, await scene.character(character, retired=True), None)


async def ledger(scene: Scene, character: str | None) -> LedgerPage:
    scene.require_gm()
    return await (history(scene, character) if character else _page(scene, None, None))


async def turn_page(scene: Scene, character_id: int | None, before: int | None) -> LedgerPage:
    if character := await scene.records.character(character_id):
        scene.require_control(character)
    else:
        scene.require_gm()
    return await _page(scene, character, before)


async def _page(scene: Scene, character: Character | None, before: int | None) -> LedgerPage:
    found = await scene.records.latest(
        character.id if character else None, LEDGER_PAGE + 1, before=before
    )
    entries = found[:LEDGER_PAGE]
    named = await scene.records.characters(i for e in entries for i in (e.character_id, e.other_id))
    return LedgerPage(scene.campaign, character, entries, named, len(found) > LEDGER_PAGE)
