"""A plain Wealth check that a GM calls for and a player rolls."""

from msgspec.structs import replace

from bot.model.entry import Detail
from bot.model.kinds import Kind
from bot.rules.procedure import with_catch
from bot.services.core import asking, guards
from bot.services.core.unit_of_work import UnitOfWork


async def call(
    work: UnitOfWork, character: str, level: int | None, modifier: int, reason: str | None
) -> None:
    work.require_gm()
    called = await work.character(character)
    check = work.procedure(called).check(called, level, work.terms(called, modifier))
    detail = Detail(
        level=level, modifier=modifier, reason=guards.checked_reason(reason), note=check.target
    )
    entry = work.record(Kind.CHECK_CALLED, (called, called), detail=detail)
    work.wait_on(entry.number, called.owner_id)


async def roll(work: UnitOfWork, number: int) -> None:
    called = await asking.still_waiting(work, number, frozenset({Kind.CHECK_CALLED}))
    character, detail = await work.in_play(called.character_id), called.detail
    terms = work.terms(character, detail.modifier)
    rolled = work.procedure(character).check(character, detail.level, terms).roll(work.die)
    note = with_catch(rolled, "It passes.") if rolled.passed else "It fails."
    detail = replace(detail, roll=rolled, note=note, reason=detail.reason * work.may_repeat(called))
    work.record(Kind.CHECKED, (character, character), detail=detail, about=number)
    work.stop_waiting(number)
