"""A GM's direct controls: setting values, freezing trade, and the new Month."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character, Holding
from bot.model.entry import Detail, Kind
from bot.rules.purse import Lifestyle
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import inventory, orders
from bot.text import bold, fold


@dataclass(frozen=True)
class Adjustment:
    """What the GM gave. None leaves a value as it is."""

    character: str
    wealth: int | None = None
    income: int | None = None
    debt: bool | None = None
    lifestyle: Lifestyle | None = None
    reason: str | None = None
    item: str | None = None
    quantity: int = 1
    reopen_creation: bool = False
    creation_wealth: int | None = None
    reset_retries: bool = False
    strain: int | None = None


async def adjust(work: UnitOfWork, wish: Adjustment) -> None:
    work.require_gm()
    old = new = await work.character(wish.character)
    rules, calendar = work.campaign.rule_set, work.campaign.calendar
    reason = orders.checked_reason(wish.reason)
    if wish.wealth is not None:
        new = new.with_wealth(rules.allow(wish.wealth))
    if wish.income is not None:
        new = replace(new, income=rules.allow(wish.income))
    if wish.lifestyle:
        new = replace(new, lifestyle=wish.lifestyle)
    if wish.debt is not None:
        new = _with_debt(work, new, wish.debt, reason)
    if wish.strain is not None:
        if not rules.play.has_months:
            raise Refusal(f"`{rules.name}` rules have no strain. Leave `strain` out.")
        new = replace(new, strain=wish.strain, strain_month=calendar.month)
    if wish.reopen_creation or wish.creation_wealth is not None:
        orders.require_paid_up(new)
        new = rules.begin_creation(new)
        if wish.creation_wealth is not None:
            new = replace(new, pool=wish.creation_wealth)
    removed: list[Holding] = inventory.take(new, wish.item, wish.quantity) if wish.item else []
    new = new.with_items(*(-holding for holding in removed))

    forgiven: dict[str, int] = {}
    if wish.reset_retries:
        new = replace(new, failures=())
        owned = {fold(holding.name) for holding in new.items}
        forgiven = {key: -n for key, n in work.campaign.failed_sales.items() if key in owned}
    notes = _differences(work, old, new)
    notes += [f"{wish.quantity:,} × {removed[0].name} removed"] if removed else []
    notes += ["retries reset"] if wish.reset_retries else []
    if not notes:
        raise Refusal(f"That changes nothing for {bold(old.name)}. Give a new value to set.")
    detail = Detail(reason=reason, note=", ".join(notes), failed_sales=forgiven)
    work.record(Kind.ADJUSTED, (old, new), detail=detail)


def _with_debt(work: UnitOfWork, character: Character, in_debt: bool, reason: str) -> Character:
    if not in_debt:
        return replace(character, debt=None)
    if not work.campaign.rule_set.play.has_debt:
        raise Refusal(f"`{work.campaign.rules}` rules have no debt. Set `strain` instead.")
    orders.require_paid_up(character)
    return replace(character, debt=character.debt or work.debt_for(reason or "a GM's ruling"))


def _differences(work: UnitOfWork, old: Character, new: Character) -> list[str]:
    calendar = work.campaign.calendar
    values = {
        "Wealth": (old.wealth, new.wealth),
        "income": (old.income, new.income),
        "lifestyle": (old.lifestyle, new.lifestyle),
        "strain": (old.strain_now(calendar), new.strain_now(calendar)),
    }
    notes = [f"{name} {was} → {now}" for name, (was, now) in values.items() if was != now]
    if new.wealth == old.wealth and new.default_wealth != old.default_wealth:
        notes.append(f"Wealth set at {new.wealth}")
    if old.debt != new.debt:
        notes.append("now in debt" if new.debt else "debt cleared")
    if old.pool != new.pool:
        notes.append(f"in creation with creation-Wealth {new.pool}")
    return notes


async def freeze(work: UnitOfWork, character: str | None, frozen: bool) -> None:
    work.require_gm()
    target = await work.character(character) if character else None
    if (target or work.campaign).frozen == frozen:
        who = f"{bold(target.name)}'s trading" if target else "The shop"
        state = "already frozen" if frozen else "not frozen"
        raise Refusal(f"{who} is {state}. `/gm party` shows what is.")
    if target:
        kind = Kind.FROZEN if frozen else Kind.UNFROZEN
        work.record(kind, (target, replace(target, frozen=frozen)))
    else:
        work.save(replace(work.campaign, frozen=frozen))
        work.announce(["The shop is frozen: no trading." if frozen else "The shop is open again."])


async def new_month(work: UnitOfWork) -> None:
    work.require_gm()
    campaign = work.campaign
    if not campaign.rule_set.play.has_months:
        raise Refusal(
            f"`{campaign.rules}` rules have no Months. Time moves with `/gm session` and `/gm arc`."
        )
    calendar = replace(campaign.calendar, month=campaign.calendar.month + 1)
    work.save(replace(campaign, calendar=calendar))
    work.announce([f"Month {calendar.month + 1} begins. All strain is lifted."])
