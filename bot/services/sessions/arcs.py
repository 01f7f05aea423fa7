"""The end of an arc: the rolls that it offers, and the stories of those who rise."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import NOTE_LENGTH, Detail
from bot.model.kinds import Kind
from bot.model.session import Arc
from bot.rules.procedure import Feature
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.sessions import rosters
from bot.text import checked


async def _covered(context: Context) -> list[Character]:
    """The roster of this channel's sign-up session, unless one for everyone has been held since."""
    campaign = context.campaign
    since = campaign.session.number if campaign.session else 0
    session = campaign.sign_up_in(context.caller.channel_id)
    if session and session.number > since:
        if roster := await rosters.roster(context, session):
            return roster
        raise Refusal(f"Nobody is on the roster of session {session.number}. `Roster` adds them.")
    if campaign.sessions_held > since:
        context.ask(
            "No sign-up session has been held in this channel, so this arc would be for every "
            "character in the campaign.",
            "Close it for everyone",
        )
    return await context.records.party()


async def close(work: UnitOfWork, name: str | None) -> None:
    work.require_gm()
    work.rules.require(Feature.ARCS, "`/gm adjust` sets Wealth.")
    campaign, covered = work.campaign, await work.known_to(work.audience, await _covered(work))
    due = tuple(character.id for character in covered if campaign.can_rise(character))
    lapsed = {character.id for character in covered}
    older = (
        replace(arc, due=tuple(i for i in arc.due if i not in lapsed)) for arc in campaign.arcs
    )
    calendar = replace(campaign.calendar, arc=campaign.calendar.arc + 1)
    arcs = tuple(arc for arc in (*older, Arc(calendar.arc, work.next_number, due)) if arc.due)
    work.save(replace(campaign, calendar=calendar, arcs=arcs))
    work.record(
        Kind.ARC_CLOSED, detail=Detail(checked(name or "", "name", limits.NAME_LENGTH), due=due)
    )


async def roll_mine(work: UnitOfWork, entry: int) -> None:
    await _roll(work, entry, work.user_id)


async def roll_the_rest(work: UnitOfWork, entry: int) -> None:
    work.require_gm("roll for the others")
    await _roll(work, entry, None)


async def _roll(work: UnitOfWork, entry: int, owner_id: int | None) -> None:
    arc = next((arc for arc in work.campaign.arcs if arc.entry == entry), None)
    if arc is None:
        raise Refusal("That arc's rolls lapsed when the next arc closed or the rules changed.")
    party = await (work.records.owned_by(owner_id) if owner_id else work.records.party())
    due = [character for character in party if work.campaign.arc_roll_due(character) == arc]
    if not due:
        raise Refusal(
            f"{'You have' if owner_id else 'There is'} no roll left for this arc. Each character "
            f"that it lists gets one, unless their Wealth is {work.rules.max_wealth}."
        )
    for character in due:
        result = work.rules.play.roll_arc(character, work.terms(character), work.die)
        detail = Detail(roll=result.roll, note=result.note)
        work.record(Kind.ARC_ROLL, (character, result.purse), detail=detail, about=entry)


async def untold_rise(context: Context, number: int) -> Character:
    """Whose arc roll this is, if the caller may tell its story."""
    entry = await context.records.entry(number)
    character = await context.in_play(entry.character_id if entry else None)
    if not entry or entry.kind is not Kind.ARC_ROLL or entry.undone_by:
        raise Refusal("A GM undid that roll, so there is no story to tell.")
    if any(sequel.kind is Kind.STORY for sequel in await context.records.sequels(number)):
        raise Refusal("That story has already been told. `/character history` has it.")
    return character


async def tell_story(work: UnitOfWork, number: int, story: str) -> None:
    character = await untold_rise(work, number)
    rise = await work.records.entry(number)
    aside = rise is not None and not work.caller.channels.includes(work.audience, rise.heard_by)
    detail = Detail(note=checked(story, "story", NOTE_LENGTH, required=True), aside=aside)
    work.record(Kind.STORY, (character, character), detail=detail, about=number)
