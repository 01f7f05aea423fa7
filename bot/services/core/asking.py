"""Posting a request, and finding out whether one still waits."""

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail, Entry
from bot.model.kinds import Kind
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork

_FATES = {
    Kind.DENIED: "That request has already been denied.",
    Kind.DECLINED: "That request has already been declined.",
    Kind.WITHDRAWN: "That request has been withdrawn.",
    Kind.UNDONE: "A GM has withdrawn that check.",
    Kind.LAPSED: "That lapsed when the rules changed or the character moved on. Ask afresh.",
    Kind.CHECKED: "That check has already been rolled. A GM calls another with `/gm check`.",
    Kind.REDACTED: "That member has erased their data, so the button does nothing.",
}


async def request(
    work: UnitOfWork, kind: Kind, detail: Detail, *characters: Character, after: Entry | None = None
) -> None:
    """Post something that waits for another's press. `after` is a request that led to this one."""
    asker = await asker_of(work, after) if after else work.user_id
    waiting, ids = await work.records.waiting(asker), [character.id for character in characters]
    if any((e.kind, e.character_ids, e.detail) == (kind, ids, detail) for e in waiting):
        raise Refusal("You have already asked for that, and it is still waiting.")
    if len(waiting) >= limits.REQUESTS_PER_MEMBER and not after:
        raise Refusal(
            f"You have {len(waiting)} requests waiting, which is the limit. Withdraw some, or ask "
            "a GM to answer them; `/gm party` lists them."
        )
    steps = [(character, character) for character in characters]
    entry = work.record(kind, *steps, detail=detail, about=after.number if after else None)
    work.wait_on(entry.number, asker)


async def asker_of(context: Context, entry: Entry) -> int:
    waiting = await context.records.request(entry.number)
    assert waiting is not None
    return waiting.user_id


async def still_waiting(context: Context, number: int, kinds: frozenset[Kind]) -> Entry:
    entry = await context.records.entry(number)
    if entry and entry.kind in kinds and await context.records.request(number):
        return entry
    answers = await context.records.sequels(number)
    fate = answers[-1].kind if answers else Kind.REDACTED
    raise Refusal(_FATES.get(fate, "That request has already been approved."))
