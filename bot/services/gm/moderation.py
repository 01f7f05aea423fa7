"""A GM's direct controls: setting values, freezing trade, and the new Month."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.ids import EVERYONE
from bot.model.kinds import Kind
from bot.rules import adjusting
from bot.rules.procedure import Feature
from bot.services.characters import membership
from bot.services.core import guards
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.items.inventory import part_with
from bot.text import bold, fold


@dataclass(frozen=True, kw_only=True)
class Adjustment(adjusting.Values):
    """What the GM gave. None leaves a value as it is."""

    character: str
    debt: bool | None = None
    reason: str | None = None
    item: str | None = None
    quantity: int = 1
    player_id: int | None = None


async def adjust(work: UnitOfWork, wish: Adjustment) -> None:
    work.require_gm()
    old, campaign = await work.character(wish.character), work.campaign
    reason = guards.checked_reason(wish.reason)
    new = adjusting.adjust(work.rules, old, wish, campaign.calendar)
    if wish.debt is not None:
        new = _with_debt(work, new, wish.debt, reason)
    if new.in_creation:
        guards.require_paid_up(new)
    notes = adjusting.differences(old, new, campaign.calendar)
    if wish.item:
        new, _, taken = part_with(new, wish.item, wish.quantity)
        notes.append(f"{taken.quantity:,} × {taken.name} removed")
    forgiven: dict[str, int] = {}
    if wish.reset_retries:
        owned = {campaign.sale_key(new, fold(holding.name)) for holding in new.items}
        forgiven = {key: -n for key, n in campaign.failed_sales.items() if key in owned}
        notes.append("retries reset")
    if wish.player_id not in (None, old.owner_id):
        new = replace(new, owner_id=wish.player_id or 0, secret=False)
        notes.append("handed to another player")
    if not notes:
        raise Refusal(f"That changes nothing for {bold(old.name)}. Give a new value to set.")
    note = ". ".join(filter(None, [", ".join(notes), await membership.make_way(work, old, new)]))
    work.record(
        Kind.ADJUSTED, (old, new), detail=Detail(reason=reason, note=note, failed_sales=forgiven)
    )


def _with_debt(work: UnitOfWork, character: Character, in_debt: bool, reason: str) -> Character:
    if not in_debt:
        return replace(character, debt=None)
    work.rules.require(Feature.DEBT, "Leave `debt` out.")
    guards.require_paid_up(character)
    # The debtor reads what a debt is for, so a reason that was given in private stays out of it.
    cause = reason if reason and work.audience == EVERYONE else "a GM's ruling"
    return replace(character, debt=character.debt or work.debt_for(character, cause))


async def freeze(work: UnitOfWork, character: str | None, frozen: bool) -> None:
    work.require_gm()
    target = await work.character(character) if character else None
    if (target or work.campaign).frozen == frozen:
        who = f"{bold(target.name)}'s trading" if target else "The shop"
        state = "already frozen" if frozen else "not frozen"
        raise Refusal(f"{who} is {state}. `/gm party` shows what is.")
    if target:
        still = "The whole shop is still frozen." if work.campaign.frozen and not frozen else ""
        kind = Kind.FROZEN if frozen else Kind.UNFROZEN
        work.record(kind, (target, replace(target, frozen=frozen)), detail=Detail(note=still))
    else:
        work.save(replace(work.campaign, frozen=frozen))
        work.announce(["The shop is frozen: no trading." if frozen else "The shop is open again."])


async def new_month(work: UnitOfWork) -> None:
    work.require_gm()
    work.rules.require(Feature.MONTHS, "Time moves with `/gm session` and `/gm arc`.")
    calendar = replace(work.campaign.calendar, month=work.campaign.calendar.month + 1)
    work.save(replace(work.campaign, calendar=calendar))
    work.announce([f"Month {calendar.month + 1} begins. All strain is lifted."])
