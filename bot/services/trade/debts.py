"""Paying for a purchase, rolling for a debt, and having one forgiven."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import SESSION_PROMPTS, Detail, Kind
from bot.rules import debt
from bot.rules.debt import DebtRoll
from bot.services.core.context import Scene
from bot.services.core.unit_of_work import Change
from bot.text import bold


async def pay(change: Change, purchase: int) -> None:
    await _choose(change, purchase, Kind.PAID, debt.pay)


async def take_debt(change: Change, purchase: int) -> None:
    await _choose(change, purchase, Kind.TOOK_DEBT, debt.take_debt)


async def _choose(
    change: Change, purchase: int, kind: Kind, settle: Callable[[Character], Character]
) -> None:
    buyer = change.active
    if not (buyer and buyer.unpaid and buyer.unpaid.entry == purchase):
        entry = await change.records.entry(purchase)
        buyer = await change.in_play(entry.character_id if entry else None)
        if entry and entry.undone_by:
            raise Refusal("A GM undid that purchase, so there is nothing to pay.")
    if not (buyer.unpaid and buyer.unpaid.entry == purchase):
        raise Refusal(f"That purchase is already settled. `/sheet` shows {bold(buyer.name)} now.")
    change.record(kind, (buyer, settle(buyer)), detail=Detail(buyer.unpaid.item), about=purchase)


def _roll_all(change: Change, characters: Iterable[Character]) -> None:
    for character in characters:
        while (
            (which := change.campaign.debt_roll_due(character))
            and character.debt
            and change.campaign.session
        ):
            result = debt.roll(character, which, change.terms(), change.die)
            if which is DebtRoll.COLLECTORS:
                kind = Kind.COLLECTORS
            else:
                kind = Kind.NOT_CLEARED if result.purse.debt else Kind.CLEARED
            detail = Detail(character.debt.item, roll=result.roll, note=result.note)
            about = change.campaign.session.entry
            change.record(kind, (character, result.purse), detail=detail, about=about)
            character = result.purse


async def _due_on_prompt(scene: Scene, prompt: int, characters: list[Character]) -> list[Character]:
    entry = await scene.records.entry(prompt)
    if entry is None or entry.kind not in SESSION_PROMPTS:
        raise Refusal("That prompt is not from this campaign.")
    waiting = [c for c in characters if scene.campaign.debt_roll_due(c)]
    if entry.session != scene.campaign.calendar.session:
        # An old prompt still serves for a roll to clear that was earned in its session.
        waiting = [c for c in waiting if c.debt and c.debt.earned and c.debt.faced == entry.session]
        if not waiting:
            raise Refusal(
                f"That prompt is from session {entry.session}, whose rolls are made or have "
                "lapsed. `/debt` shows what is due now."
            )
    return waiting


async def roll_mine(change: Change, prompt: int) -> None:
    mine = await _due_on_prompt(change, prompt, await change.records.owned_by(change.user_id))
    if not mine:
        others = " As a GM, `Roll the rest` rolls for others." if change.is_gm else ""
        raise Refusal(f"You have no debt roll due. `/debt` shows where you stand.{others}")
    _roll_all(change, mine)


async def roll_the_rest(change: Change, prompt: int) -> None:
    change.require_gm("roll for the others")
    rest = await _due_on_prompt(change, prompt, await change.records.unsettled())
    if not rest:
        raise Refusal("Everyone has already rolled; nothing is due.")
    _roll_all(change, rest)


async def roll_for(change: Change, character_id: int) -> None:
    character = await change.in_play(character_id)
    if not change.campaign.debt_roll_due(character):
        raise Refusal(f"{bold(character.name)} has no roll due. `/debt` shows where they stand.")
    _roll_all(change, [character])


async def forgive(change: Change, offer: int) -> None:
    change.require_gm("forgive a debt")
    entry = await change.records.entry(offer)
    debtor = await change.in_play(entry.character_id if entry else None)
    owed = debtor.debt
    if not (entry and not entry.undone_by and owed and owed.favour and owed.entry < offer):
        raise Refusal("That offer no longer stands: the debt is gone, or the roll was undone.")
    forgiven = replace(debtor, debt=None)
    change.record(Kind.FORGIVEN, (debtor, forgiven), detail=Detail(owed.item), about=entry.about)
