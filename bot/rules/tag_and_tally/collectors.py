"""The two rolls that a debt brings each session: for the collectors, and to clear it."""

from msgspec.structs import replace

from bot.rules import debt
from bot.rules.checks import Die, Outcome
from bot.rules.procedure import P, Result, Terms, with_catch
from bot.rules.purse import Purse
from bot.rules.tag_and_tally.checks import WealthCheck, wealth_check

COLLECTORS = {
    Outcome.FAIL_AND: "The collectors arrive, and they have come for a fight.",
    Outcome.FAIL_BUT: "The collectors arrive, but they are patient, for now.",
    Outcome.SUCCESS_BUT: "The collectors make an offer: do them a favour, and they drop the debt.",
    Outcome.SUCCESS: "Nobody comes to collect this session.",
    Outcome.SUCCESS_AND: (
        "The collectors are generous: this session's roll to clear is hindered by one, not two."
    ),
}


def collectors_check(purse: Purse, terms: Terms) -> WealthCheck:
    return wealth_check(purse, terms, (1, "collectors"))


def clear_check(purse: Purse, terms: Terms) -> WealthCheck:
    generous = purse.debt is not None and purse.debt.generous
    step = (1, "generous collectors") if generous else (2, "clearing a debt")
    return wealth_check(purse, terms, step)


def roll(purse: P, terms: Terms, die: Die) -> Result[P]:
    assert purse.debt is not None
    if debt.due(purse, terms.calendar) is debt.DebtRoll.COLLECTORS:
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
