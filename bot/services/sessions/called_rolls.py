"""Rolls that a GM offers and a player makes: a plain check, and the end of an arc."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import NOTE_LENGTH, Detail, Kind
from bot.rules.procedure import with_catch
from bot.rules.purse import MAX_WEALTH
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.gm import requests
from bot.services.trade import orders
from bot.text import checked


async def call_check(
    work: UnitOfWork, character: str, level: int | None, modifier: int, reason: str | None
) -> None:
    work.require_gm()
    called = await work.character(character)
    check = work.procedure(called).check(called, level, work.terms(modifier))
    reason = orders.checked_reason(reason)
    detail = Detail(level=level, modifier=modifier, reason=reason, note=check.target)
    work.wait_on(work.record(Kind.CHECK_CALLED, (called, called), detail=detail), called.owner_id)


async def roll_check(work: UnitOfWork, number: int) -> None:
    call = await requests.still_waiting(work, number, frozenset({Kind.CHECK_CALLED}))
    character = await work.in_play(call.character_id)
    terms = work.terms(call.detail.modifier)
    roll = work.procedure(character).check(character, call.detail.level, terms).roll(work.die)
    note = with_catch(roll, "It passes.") if roll.passed else "It fails."
    detail = replace(call.detail, roll=roll, note=note)
    work.record(Kind.CHECKED, (character, character), detail=detail, about=number)
    work.stop_waiting(number)


async def close_arc(work: UnitOfWork, name: str | None) -> None:
    work.require_gm()
    campaign = work.campaign
    if not campaign.rule_set.play.has_arcs:
        raise Refusal(
            f"`{campaign.rules}` rules have no end-of-arc roll. `/gm adjust` sets Wealth."
        )
    calendar = replace(campaign.calendar, arc=campaign.calendar.arc + 1)
    work.save(replace(campaign, calendar=calendar, arc_entry=work.next_number))
    due = [c.id for c in await work.records.party() if work.campaign.arc_roll_due(c)]
    detail = Detail(checked(name or "", "name", limits.NAME_LENGTH), due=tuple(due))
    work.record(Kind.ARC_CLOSED, detail=detail)


async def roll_arc(work: UnitOfWork, arc: int) -> None:
    await _roll_arc(work, arc, work.user_id)


async def roll_arc_for_the_rest(work: UnitOfWork, arc: int) -> None:
    work.require_gm("roll for the others")
    await _roll_arc(work, arc, None)


async def _roll_arc(work: UnitOfWork, arc: int, owner_id: int | None) -> None:
    if arc != work.campaign.arc_entry:
        raise Refusal("That arc's rolls lapsed when the next arc closed or the rules changed.")
    party = await (work.records.owned_by(owner_id) if owner_id else work.records.party())
    due = [c for c in party if work.campaign.arc_roll_due(c)]
    if not due:
        raise Refusal(
            f"{'You have' if owner_id else 'There is'} no roll left for this arc. Each character "
            f"who was in play when it closed gets one, unless their Wealth is {MAX_WEALTH}."
        )
    for character in due:
        result = work.procedure(character).roll_arc(character, work.terms(), work.die)
        detail = Detail(roll=result.roll, note=result.note)
        work.record(Kind.ARC_ROLL, (character, result.purse), detail=detail, about=arc)


async def untold_rise(context: Context, number: int) -> Character:
    """Whose arc roll this is, if the caller may tell its story."""
    entry = await context.records.entry(number)
    character = await context.in_play(entry.character_id if entry else None)
    if not entry or entry.kind is not Kind.ARC_ROLL or entry.undone_by:
        raise Refusal("A GM undid that roll, so there is no story to tell.")
    if await context.records.sequels(number):
        raise Refusal("That story has already been told. `/character history` has it.")
    return character


async def tell_story(work: UnitOfWork, number: int, story: str) -> None:
    character = await untold_rise(work, number)
    detail = Detail(note=checked(story, "story", NOTE_LENGTH, required=True))
    work.record(Kind.STORY, (character, character), detail=detail, about=number)
