"""Answering a request: approving, denying, declining or withdrawing it, or posting it again."""

from bot.errors import Refusal
from bot.model.entry import Detail, Entry
from bot.model.kinds import ASKS, REQUESTS, Kind
from bot.services.characters import characters, traits
from bot.services.core import asking
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import buying, pushing, selling

_APPROVALS = {
    Kind.ASKED_TO_BUY: buying.approve,
    Kind.ASKED_TO_SELL: selling.approve,
    Kind.ASKED_TO_CREATE: characters.approve,
    Kind.ASKED_TO_PUSH: pushing.approve,
    Kind.ASKED_TO_SET: traits.approve,
}


async def approve(work: UnitOfWork, number: int) -> None:
    work.require_gm("approve a request")
    request = await asking.still_waiting(work, number, ASKS)
    await _APPROVALS[request.kind](work, request)
    work.stop_waiting(number)


async def _close(work: UnitOfWork, request: Entry, kind: Kind) -> None:
    named = await work.records.characters(request.character_ids)
    steps = [(named[i], named[i]) for i in request.character_ids]
    detail = Detail(request.detail.name if work.may_repeat(request) else "", undid=request.kind)
    work.record(kind, *steps, detail=detail, about=request.number)
    work.stop_waiting(request.number)


async def deny(work: UnitOfWork, number: int) -> None:
    work.require_gm("deny a request")
    await _close(work, await asking.still_waiting(work, number, ASKS), Kind.DENIED)


async def decline(work: UnitOfWork, number: int) -> None:
    request = await asking.still_waiting(work, number, frozenset({Kind.ASKED_FOR_HELP}))
    await work.in_play(request.other_id)
    await _close(work, request, Kind.DECLINED)


async def withdraw(work: UnitOfWork, number: int) -> None:
    request = await asking.still_waiting(work, number, REQUESTS)
    if (asker := await asking.asker_of(work, request)) != work.user_id:
        raise Refusal(f"Only <@{asker}>, who asked, can withdraw that. A GM can deny it.")
    await _close(work, request, Kind.WITHDRAWN)


async def show_again(work: UnitOfWork, number: int) -> None:
    """Post a waiting request or a pile afresh, for when its message is buried or deleted."""
    work.require_gm()
    entry, records = await work.records.entry(number), work.records
    if not (entry and (await records.request(number) or (await records.container(number)).items)):
        raise Refusal("That is no longer waiting. `/gm party` shows what is.")
    if not work.may_repeat(entry):
        work.ask("That is from a channel that not everyone here can see.", "Post it here")
    work.record(Kind.SHOWN_AGAIN, about=number)
