"""Paying for a purchase, rolling for a debt, and having one forgiven."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.kinds import SESSION_PROMPTS, Kind
from bot.rules import debt
from bot.rules.debt import DebtRoll
from bot.rules.purse import Debt
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold


async def _causes(context: Context, debts: Sequence[Debt]) -> dict[int, str]:
    """What each debt was for, by its entry, unless that was said where this channel cannot see."""
    entries = await context.records.entries_numbered(owed.entry for owed in debts)
    private = {entry.number for entry in entries if not context.may_repeat(entry)}
    return {owed.entry: "" if owed.entry in private else owed.item for owed in debts}


async def pay(work: UnitOfWork, purchase: int) -> None:
    await _choose(work, purchase, Kind.PAID, debt.pay)


async def take_debt(work: UnitOfWork, purchase: int) -> None:
    await _choose(work, purchase, Kind.TOOK_DEBT, debt.take_debt)


async def _choose(
    work: UnitOfWork, purchase: int, kind: Kind, settle: Callable[[Character], Character]
) -> None:
    entry = await work.records.entry(purchase)
    buyer = await work.in_play(entry.character_id if entry else None)
    if entry and entry.undone_by:
        raise Refusal("A GM undid that purchase, so there is nothing to pay.")
    if not (buyer.unpaid and buyer.unpaid.entry == purchase):
        raise Refusal(f"That purchase is already settled. `/sheet` shows {bold(buyer.name)} now.")
    detail = Detail(buyer.unpaid.item if work.may_repeat(entry) else "")
    work.record(kind, (buyer, settle(buyer)), detail=detail, about=purchase)


def default(work: UnitOfWork, character: Character) -> Character:
    """An open payment choice becomes a debt when the character's next session starts."""
    if not (unpaid := character.unpaid):
        return character
    owing = debt.take_debt(character)
    detail = Detail(unpaid.item, note="No choice was made before the next session.")
    work.record(Kind.TOOK_DEBT, (character, owing), detail=detail, about=unpaid.entry, public=False)
    return owing


async def _session_entry(context: Context, character: Character) -> int | None:
    """The entry that started the character's session, on whose prompts their rolls are shown."""
    number = context.campaign.session_number(character)
    if session := context.campaign.session_numbered(number):
        return session.entry
    return await context.records.session_start(number, context.last_entry + 1)


async def _roll_all(work: UnitOfWork, characters: Sequence[Character]) -> None:
    causes = await _causes(work, [character.debt for character in characters if character.debt])
    for character in characters:
        session = await _session_entry(work, character)
        while (which := work.campaign.debt_roll_due(character)) and character.debt:
            result = work.rules.play.roll_debt(character, work.terms(character), work.die)
            kind = Kind.NOT_CLEARED if result.purse.debt else Kind.CLEARED
            work.record(
                Kind.COLLECTORS if which is DebtRoll.COLLECTORS else kind,
                (character, result.purse),
                detail=Detail(causes[character.debt.entry], roll=result.roll, note=result.note),
                about=session,
            )
            character = result.purse


async def _due_on_prompt(context: Context, number: int, among: list[Character]) -> list[Character]:
    prompt, campaign = await context.records.entry(number), context.campaign
    if prompt is None or prompt.kind not in SESSION_PROMPTS:
        raise Refusal("That prompt is not from this campaign.")
    due = [character for character in among if campaign.debt_roll_due(character, prompt.session)]
    if not due and not campaign.session_numbered(prompt.session):
        raise Refusal(
            f"That prompt is from session {prompt.session}, whose rolls are made or have lapsed. "
            "`/debt` shows what is due now."
        )
    return await context.known_to(context.audience, due)


async def roll_mine(work: UnitOfWork, prompt: int) -> None:
    mine = await _due_on_prompt(work, prompt, await work.records.owned_by(work.user_id))
    if not mine:
        others = " As a GM, `Roll the rest` rolls for others." if work.is_gm else ""
        raise Refusal(f"You have no debt roll due here. `/debt` shows where you stand.{others}")
    await _roll_all(work, mine)


async def roll_the_rest(work: UnitOfWork, prompt: int) -> None:
    work.require_gm("roll for the others")
    rest = await _due_on_prompt(work, prompt, await work.records.unsettled())
    if not rest:
        raise Refusal("Everyone has already rolled; nothing is due.")
    await _roll_all(work, rest)


async def roll_for(work: UnitOfWork, character_id: int) -> None:
    character = await work.in_play(character_id)
    if not work.campaign.debt_roll_due(character):
        raise Refusal(f"{bold(character.name)} has no roll due. `/debt` shows where they stand.")
    await _roll_all(work, [character])


async def forgive(work: UnitOfWork, offer: int) -> None:
    work.require_gm("forgive a debt")
    entry = await work.records.entry(offer)
    debtor = await work.in_play(entry.character_id if entry else None)
    if not (entry and debtor.debt and work.campaign.offer_stands(entry, debtor)):
        raise Refusal("That offer no longer stands: the debt is gone, or the roll was undone.")
    detail = Detail((await _causes(work, [debtor.debt]))[debtor.debt.entry])
    about = await _session_entry(work, debtor)
    work.record(Kind.FORGIVEN, (debtor, replace(debtor, debt=None)), detail=detail, about=about)
