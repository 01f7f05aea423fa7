"""Pushing a Resource for something that is not an item."""

from msgspec.structs import replace

from bot.model.character import Character
from bot.model.entry import Detail, Entry
from bot.model.kinds import Kind
from bot.rules.procedure import Feature
from bot.services.core import asking, guards
from bot.services.core.context import Context
from bot.services.core.names import PICK_ONE, one_of
from bot.services.core.unit_of_work import UnitOfWork


def resource_named(context: Context, typed: str, option: str) -> str:
    context.rules.require(Feature.RESOURCES, "`/help` explains this campaign's rules.")
    return one_of(typed, context.rules.play.resources, "There is no Resource {}.", PICK_ONE, option)


async def push(
    work: UnitOfWork, resource: str, index: int, reason: str | None, character: str | None
) -> None:
    name = resource_named(work, resource, "resource")
    detail = Detail(name, index=index, reason=guards.checked_reason(reason))
    await _push(work, await work.character(character), detail)


async def approve(work: UnitOfWork, request: Entry) -> None:
    await _push(work, await work.in_play(request.character_id), request.detail, request.number)


async def _push(
    work: UnitOfWork, character: Character, detail: Detail, approved: int | None = None
) -> None:
    assert detail.index is not None
    guards.require_free_to_trade(work, character)
    play, terms = work.rules.play, work.terms(character)
    deal = play.push(character, detail.name, detail.index, terms)
    if deal.needs_gm and not work.is_gm:
        await asking.request(
            work, Kind.ASKED_TO_PUSH, replace(detail, note=deal.needs_gm), character
        )
        return
    result = deal.resolve(work.die)
    was, now = (
        play.resource_now(c, detail.name, terms.calendar) for c in (character, result.purse)
    )
    detail = replace(detail, roll=result.roll, note=result.note, resource=(was, now))
    work.record(Kind.PUSHED, (character, result.purse), detail=detail, about=approved)
