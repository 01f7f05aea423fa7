"""Values that a GM sets by hand, and the words for how a purse differs from another."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.rules.procedure import Feature, P
from bot.rules.purse import Calendar, Lifestyle, Purse
from bot.rules.ruleset import STARTING_BONUS, RuleSet


@dataclass(frozen=True, kw_only=True)
class Values:
    """None leaves a value as it is."""

    wealth: int | None = None
    income: int | None = None
    lifestyle: Lifestyle | None = None
    strain: int | None = None
    reopen_creation: bool = False
    creation_wealth: int | None = None
    reset_retries: bool = False


def adjust(rules: RuleSet, purse: P, values: Values, calendar: Calendar) -> P:
    rules.require_options(
        income=(values.income, Feature.INCOME),
        lifestyle=(values.lifestyle, Feature.LIFESTYLE),
        strain=(values.strain, Feature.STRAIN),
    )
    if values.wealth is not None:
        purse = purse.with_wealth(rules.allow(values.wealth))
    if values.income not in (None, purse.income):
        purse = replace(purse, income=rules.allow(values.income or 0), income_set=True)
    if values.lifestyle:
        purse = replace(purse, lifestyle=values.lifestyle)
    if values.strain is not None:
        purse = replace(purse, strain=rules.allow(values.strain), strain_month=calendar.month)
    if values.reopen_creation or values.creation_wealth is not None:
        purse = rules.begin_creation(purse, values.creation_wealth)
    return replace(purse, failures=()) if values.reset_retries else purse


def differences(old: Purse, new: Purse, calendar: Calendar) -> list[str]:
    values = {
        "Wealth": (old.wealth, new.wealth),
        "income": (old.income, new.income),
        "lifestyle": (old.lifestyle, new.lifestyle),
        "strain": (old.strain_now(calendar), new.strain_now(calendar)),
    }
    notes = [f"{name} {was} → {now}" for name, (was, now) in values.items() if was != now]
    if new.wealth == old.wealth and new.default_wealth != old.default_wealth:
        notes.append(f"Wealth set at {new.wealth}")
    if (old.debt is None) != (new.debt is None):
        notes.append("now in debt" if new.debt else "debt cleared")
    if old.pool != new.pool:
        notes.append(
            f"in creation with creation-Wealth {new.pool}" if new.in_creation else "starts play"
        )
    return notes


def summary(rules: RuleSet, purse: Purse) -> list[str]:
    """All that a GM lets in with a new character, a line for each thing. The text is plain."""
    wealth = f"Wealth {purse.wealth}"
    if purse.default_wealth and rules.has(Feature.ROLLED_START):
        wealth = f"Wealth to be rolled, with a bonus of {purse.own.get(STARTING_BONUS, 0)}"
    elif rules.has(Feature.DEBT):  # Where income and lifestyle count.
        wealth += f", income {purse.income}, living {purse.lifestyle} their means"
    debt = purse.debt
    lasting = [
        *(f"{name} {each.level}" for name, each in purse.resources.items()),
        *(f"{name} {steps:+}" for name, steps in purse.tags.items()),
        *(f"{name} {value}" for name, value in purse.own.items() if name != STARTING_BONUS),
    ]
    lines = [
        wealth,
        f"Shops with creation-Wealth {purse.pool}" if purse.in_creation else "Starts in play",
        "Destitute" if purse.destitute else "",
        f"In debt for {debt.item}" if debt else "",
        "Has earned a roll to clear it" if debt and debt.earned else "",
        "The collectors would drop it for a favour" if debt and debt.favour else "",
        f"Has yet to pay for {purse.unpaid.item}" if purse.unpaid else "",
        f"Strain {purse.strain}" if purse.strain else "",
        f"Kit: {purse.kit}" if purse.kit else "",
        ", ".join(lasting),
    ]
    return [line for line in lines if line]
