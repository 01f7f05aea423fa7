"""A GM's answer to a request."""

from bot.errors import Refusal
from bot.model.entry import ASKS, Entry, Kind
from bot.services.characters import characters
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import buying, selling

_APPROVALS = {
    Kind.ASKED_TO_BUY: buying.approve,
    Kind.ASKED_TO_SELL: selling.approve,
    Kind.ASKED_TO_CREATE: characters.approve,
}
_FATES = {
    Kind.DENIED: "That request has already been denied.",
    Kind.LAPSED: "That lapsed when the rules changed or the character left. Ask afresh.",
    Kind.CHECKED: "That check has already been rolled. A GM calls another with `/gm check`.",
    Kind.REDACTED: "That member has erased their data, so the button does nothing.",
}


async def still_waiting(context: Context, number: int, kinds: frozenset[Kind]) -> Entry:
    entry = await context.records.entry(number)
    if entry and entry.kind in kinds and await context.records.request(number):
        return entry
    answers = await context.records.sequels(number)
    fate = answers[0].kind if answers else Kind.REDACTED
    raise Refusal(_FATES.get(fate, "That request has already been approved."))


async def approve(work: UnitOfWork, number: int) -> None:
    work.require_gm("approve a request")
    request = await still_waiting(work, number, ASKS)
    await _APPROVALS[request.kind](work, request)
    work.stop_waiting(number)


async def deny(work: UnitOfWork, number: int) -> None:
    work.require_gm("deny a request")
    await still_waiting(work, number, ASKS)
    work.record(Kind.DENIED, about=number)
    work.stop_waiting(number)


async def show_again(work: UnitOfWork, number: int) -> None:
    """Post a waiting request afresh, for when its message is buried or deleted."""
    work.require_gm()
    entry = await work.records.entry(number)
    if entry is None or not await work.records.request(number):
        raise Refusal("That is no longer waiting. `/gm party` shows what is.")
    work.characters |= await work.records.characters([entry.character_id])
    work.post(entry)
