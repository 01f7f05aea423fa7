"""Paying for a purchase, and which roll a debt has due. The rolls belong to the game."""

from enum import StrEnum

from msgspec.structs import replace

from bot.rules.procedure import Barred, P
from bot.rules.purse import Calendar, Debt, Purse


class DebtRoll(StrEnum):
    COLLECTORS = "collectors"
    CLEAR = "clear"


def owe(purse: P, debt: Debt) -> P:
    """After a passed purchase: a choice of payment, or at Wealth 0 a debt at once."""
    return replace(purse, unpaid=debt) if purse.wealth else replace(purse, debt=debt)


def pay(purse: P) -> P:
    if not purse.wealth:
        raise Barred("There is no Wealth left to pay with. Press `Take debt`.")
    return replace(purse.with_wealth(purse.wealth - 1), unpaid=None)


def take_debt(purse: P) -> P:
    return replace(purse, debt=purse.unpaid, unpaid=None)


def due(purse: Purse, calendar: Calendar) -> DebtRoll | None:
    """The next roll to make. A clear that was earned comes before newer collectors."""
    debt = purse.debt
    if debt is None:
        return None
    if debt.earned and (debt.faced < calendar.session or not calendar.in_session):
        return DebtRoll.CLEAR
    if max(debt.session, debt.faced) < calendar.session:
        return DebtRoll.COLLECTORS
    return None


def lapse(purse: P, calendar: Calendar) -> P:
    """Keep the debt, but drop the rolls that it has due or earned."""
    if purse.debt is None:
        return purse
    idle = replace(purse.debt, faced=calendar.session, earned=False, generous=False)
    return replace(purse, debt=idle)
