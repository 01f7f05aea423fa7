"""Rolls that a GM offers and a player makes: a plain check, and the end of an arc."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import NOTE_LENGTH, Detail, Kind
from bot.rules.procedure import with_catch
from bot.rules.purse import MAX_WEALTH
from bot.services.core.context import Scene
from bot.services.core.unit_of_work import Change
from bot.services.gm import requests
from bot.services.trade import orders
from bot.text import checked


async def call_check(
    change: Change, character: str, level: int | None, modifier: int, reason: str | None
) -> None:
    change.require_gm()
    called = await change.character(character)
    check = change.procedure(called).check(called, level, change.terms(modifier))
    reason = orders.checked_reason(reason)
    detail = Detail(level=level, modifier=modifier, reason=reason, note=check.target)
    change.wait_on(
        change.record(Kind.CHECK_CALLED, (called, called), detail=detail), called.owner_id
    )


async def roll_check(change: Change, number: int) -> None:
    call = await requests.still_waiting(change, number, frozenset({Kind.CHECK_CALLED}))
    character = await change.in_play(call.character_id)
    terms = change.terms(call.detail.modifier)
    roll = change.procedure(character).check(character, call.detail.level, terms).roll(change.die)
    note = with_catch(roll, "It passes.") if roll.passed else "It fails."
    detail = replace(call.detail, roll=roll, note=note)
    change.record(Kind.CHECKED, (character, character), detail=detail, about=number)
    change.stop_waiting(number)


async def close_arc(change: Change, name: str | None) -> None:
    change.require_gm()
    campaign = change.campaign
    if not campaign.rule_set.play.has_arcs:
        raise Refusal(
            f"`{campaign.rules}` rules have no end-of-arc roll. `/gm adjust` sets Wealth."
        )
    calendar = replace(campaign.calendar, arc=campaign.calendar.arc + 1)
    change.save(replace(campaign, calendar=calendar, arc_entry=change.next_number))
    due = [c.id for c in await change.records.party() if change.campaign.arc_roll_due(c)]
    detail = Detail(checked(name or "", "name", limits.NAME_LENGTH), due=tuple(due))
    change.record(Kind.ARC_CLOSED, detail=detail)


async def roll_arc(change: Change, arc: int) -> None:
    await _roll_arc(change, arc, change.user_id)


async def roll_arc_for_the_rest(change: Change, arc: int) -> None:
    change.require_gm("roll for the others")
    await _roll_arc(change, arc, None)


async def _roll_arc(change: Change, arc: int, owner_id: int | None) -> None:
    if arc != change.campaign.arc_entry:
        raise Refusal("That arc's rolls lapsed when the next arc closed or the rules changed.")
    party = await (change.records.owned_by(owner_id) if owner_id else change.records.party())
    due = [c for c in party if change.campaign.arc_roll_due(c)]
    if not due:
        raise Refusal(
            f"{'You have' if owner_id else 'There is'} no roll left for this arc. Each character "
            f"who was in play when it closed gets one, unless their Wealth is {MAX_WEALTH}."
        )
    for character in due:
        result = change.procedure(character).roll_arc(character, change.terms(), change.die)
        detail = Detail(roll=result.roll, note=result.note)
        change.record(Kind.ARC_ROLL, (character, result.purse), detail=detail, about=arc)


async def untold_rise(scene: Scene, number: int) -> Character:
    """Whose arc roll this is, if the caller may tell its story."""
    entry = await scene.records.entry(number)
    character = await scene.in_play(entry.character_id if entry else None)
    if not entry or entry.kind is not Kind.ARC_ROLL or entry.undone_by:
        raise Refusal("A GM undid that roll, so there is no story to tell.")
    if await scene.records.sequels(number):
        raise Refusal("That story has already been told. `/character history` has it.")
    return character


async def tell_story(change: Change, number: int, story: str) -> None:
    character = await untold_rise(change, number)
    detail = Detail(note=checked(story, "story", NOTE_LENGTH, required=True))
    change.record(Kind.STORY, (character, character), detail=detail, about=number)
