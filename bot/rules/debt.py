"""Tag and Tally: paying for a purchase, and the two rolls that a debt brings each session."""

from enum import StrEnum

from msgspec.structs import replace

from bot.rules.checks import Die, Outcome, WealthCheck
from bot.rules.procedure import Barred, P, Result, Terms, with_catch
from bot.rules.purse import Calendar, Debt, Purse
from bot.rules.tag_and_tally.play import wealth_check


class DebtRoll(StrEnum):
    COLLECTORS = "collectors"
    CLEAR = "clear"


COLLECTORS = {
    Outcome.FAIL_AND: "The collectors arrive, and they have come for a fight.",
    Outcome.FAIL_BUT: "The collectors arrive, but they are patient, for now.",
    Outcome.SUCCESS_BUT: "The collectors make an offer: do them a favour, and they drop the debt.",
    Outcome.SUCCESS: "Nobody comes to collect this session.",
    Outcome.SUCCESS_AND: (
        "The collectors are generous: this session's roll to clear is hindered by one, not two."
    ),
}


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


def collectors_check(purse: Purse, terms: Terms) -> WealthCheck:
    return wealth_check(purse, terms, (1, "collectors"))


def clear_check(purse: Purse, terms: Terms) -> WealthCheck:
    generous = purse.debt is not None and purse.debt.generous
    step = (1, "generous collectors") if generous else (2, "clearing a debt")
    return wealth_check(purse, terms, step)


def roll(purse: P, which: DebtRoll, terms: Terms, die: Die) -> Result[P]:
    assert purse.debt is not None
    if which is DebtRoll.COLLECTORS:
        rolled = collectors_check(purse, terms).roll(die)
        faced = replace(
            purse.debt,
            faced=terms.calendar.session,
            earned=True,
            generous=rolled.outcome is Outcome.SUCCESS_AND,
            favour=purse.debt.favour or rolled.outcome is Outcome.SUCCESS_BUT,
        )
        return Result(replace(purse, debt=faced), COLLECTORS[rolled.outcome], rolled)
    rolled = clear_check(purse, terms).roll(die)
    if rolled.passed:
        return Result(replace(purse, debt=None), with_catch(rolled, ""), rolled)
    standing = replace(purse.debt, earned=False, generous=False)
    return Result(replace(purse, debt=standing), "They roll again next session.", rolled)


def lapse(purse: P, calendar: Calendar) -> P:
    """Keep the debt, but drop the rolls that it has due or earned."""
    if purse.debt is None:
        return purse
    idle = replace(purse.debt, faced=calendar.session, earned=False, generous=False)
    return replace(purse, debt=idle)
