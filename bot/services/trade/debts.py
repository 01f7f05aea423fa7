"""Paying for a purchase, rolling for a debt, and having one forgiven."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import SESSION_PROMPTS, Detail, Kind
from bot.rules import debt
from bot.rules.debt import DebtRoll
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold


async def pay(work: UnitOfWork, purchase: int) -> None:
    await _choose(work, purchase, Kind.PAID, debt.pay)


async def take_debt(work: UnitOfWork, purchase: int) -> None:
    await _choose(work, purchase, Kind.TOOK_DEBT, debt.take_debt)


async def _choose(
    work: UnitOfWork, purchase: int, kind: Kind, settle: Callable[[Character], Character]
) -> None:
    buyer = work.active
    if not (buyer and buyer.unpaid and buyer.unpaid.entry == purchase):
        entry = await work.records.entry(purchase)
        buyer = await work.in_play(entry.character_id if entry else None)
        if entry and entry.undone_by:
            raise Refusal("A GM undid that purchase, so there is nothing to pay.")
    if not (buyer.unpaid and buyer.unpaid.entry == purchase):
        raise Refusal(f"That purchase is already settled. `/sheet` shows {bold(buyer.name)} now.")
    work.record(kind, (buyer, settle(buyer)), detail=Detail(buyer.unpaid.item), about=purchase)


def _roll_all(work: UnitOfWork, characters: Iterable[Character]) -> None:
    for character in characters:
        while (
            (which := work.campaign.debt_roll_due(character))
            and character.debt
            and work.campaign.session
        ):
            result = debt.roll(character, which, work.terms(), work.die)
            if which is DebtRoll.COLLECTORS:
                kind = Kind.COLLECTORS
            else:
                kind = Kind.NOT_CLEARED if result.purse.debt else Kind.CLEARED
            detail = Detail(character.debt.item, roll=result.roll, note=result.note)
            about = work.campaign.session.entry
            work.record(kind, (character, result.purse), detail=detail, about=about)
            character = result.purse


async def _due_on_prompt(
    context: Context, prompt: int, characters: list[Character]
) -> list[Character]:
    entry = await context.records.entry(prompt)
    if entry is None or entry.kind not in SESSION_PROMPTS:
        raise Refusal("That prompt is not from this campaign.")
    waiting = [c for c in characters if context.campaign.debt_roll_due(c)]
    if entry.session != context.campaign.calendar.session:
        # An old prompt still serves for a roll to clear that was earned in its session.
        waiting = [c for c in waiting if c.debt and c.debt.earned and c.debt.faced == entry.session]
        if not waiting:
            raise Refusal(
                f"That prompt is from session {entry.session}, whose rolls are made or have "
                "lapsed. `/debt` shows what is due now."
            )
    return waiting


async def roll_mine(work: UnitOfWork, prompt: int) -> None:
    mine = await _due_on_prompt(work, prompt, await work.records.owned_by(work.user_id))
    if not mine:
        others = " As a GM, `Roll the rest` rolls for others." if work.is_gm else ""
        raise Refusal(f"You have no debt roll due. `/debt` shows where you stand.{others}")
    _roll_all(work, mine)


async def roll_the_rest(work: UnitOfWork, prompt: int) -> None:
    work.require_gm("roll for the others")
    rest = await _due_on_prompt(work, prompt, await work.records.unsettled())
    if not rest:
        raise Refusal("Everyone has already rolled; nothing is due.")
    _roll_all(work, rest)


async def roll_for(work: UnitOfWork, character_id: int) -> None:
    character = await work.in_play(character_id)
    if not work.campaign.debt_roll_due(character):
        raise Refusal(f"{bold(character.name)} has no roll due. `/debt` shows where they stand.")
    _roll_all(work, [character])


async def forgive(work: UnitOfWork, offer: int) -> None:
    work.require_gm("forgive a debt")
    entry = await work.records.entry(offer)
    debtor = await work.in_play(entry.character_id if entry else None)
    owed = debtor.debt
    if not (entry and not entry.undone_by and owed and owed.favour and owed.entry < offer):
        raise Refusal("That offer no longer stands: the debt is gone, or the roll was undone.")
    forgiven = replace(debtor, debt=None)
    work.record(Kind.FORGIVEN, (debtor, forgiven), detail=Detail(owed.item), about=entry.about)
