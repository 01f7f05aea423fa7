"""A GM's answer to a request."""

from bot.errors import Refusal
from bot.model.entry import ASKS, Entry, Kind
from bot.services.characters import characters
from bot.services.core.context import Scene
from bot.services.core.unit_of_work import Change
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


async def still_waiting(scene: Scene, number: int, kinds: frozenset[Kind]) -> Entry:
    entry = await scene.records.entry(number)
    if entry and entry.kind in kinds and await scene.records.request(number):
        return entry
    answers = await scene.records.sequels(number)
    fate = answers[0].kind if answers else Kind.REDACTED
    raise Refusal(_FATES.get(fate, "That request has already been approved."))


async def approve(change: Change, number: int) -> None:
    change.require_gm("approve a request")
    request = await still_waiting(change, number, ASKS)
    await _APPROVALS[request.kind](change, request)
    change.stop_waiting(number)


async def deny(change: Change, number: int) -> None:
    change.require_gm("deny a request")
    await still_waiting(change, number, ASKS)
    change.record(Kind.DENIED, about=number)
    change.stop_waiting(number)


async def show_again(change: Change, number: int) -> None:
    """Post a waiting request afresh, for when its message is buried or deleted."""
    change.require_gm()
    entry = await change.records.entry(number)
    if entry is None or not await change.records.request(number):
        raise Refusal("That is no longer waiting. `/gm party` shows what is.")
    change.characters |= await change.records.characters([entry.character_id])
    change.post(entry)
