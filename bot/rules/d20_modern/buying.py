"""Buying: the Wealth check, taking 10 or 20, and a helper."""

from msgspec.structs import replace

from bot.rules.checks import Die, SideRoll
from bot.rules.d20_modern.checks import BonusCheck, Swing
from bot.rules.house import HouseRule
from bot.rules.procedure import Barred, Deal, P, Result, Terms, ease_approval
from bot.rules.purse import Purse

BEYOND_THE_POOR = 10  # At bonus 0, nothing of this DC or more can be bought.
HELP_DC = 10
HELP_BONUS = 2


def wealth_check(purse: Purse, dc: int, name: str, terms: Terms, helped: bool) -> BonusCheck:
    working = f"{name} {dc}, {terms.modifier:+} modifier" if terms.modifier else name
    bonus = purse.wealth + HELP_BONUS * helped
    return BonusCheck(max(0, dc + terms.modifier), bonus, working, terms.take)


def _after_loss(purse: P, loss: Swing, die: Die) -> Result[P]:
    amount, dice = loss.roll("Loss", die)
    left = max(0, purse.wealth - amount)
    return Result(purse.with_wealth(left), "", side_rolls=dice)


def _without_a_roll(purse: P, loss: Swing, terms: Terms) -> Deal[P]:
    if terms.helper:
        raise Barred("That needs no roll, so there is nothing to help with. Leave `helper` out.")
    note = "Their Wealth bonus covers it, so there is no roll."
    if not loss:
        return Deal.certain(purse, note)
    stakes = f"{note} It lowers the bonus by {loss}."
    return Deal(None, stakes, lambda die: _after_loss(purse, loss, die), loss=f"lose {loss}")


def _approval(purse: Purse, terms: Terms) -> str:
    if terms.take == 20:
        return "taking 20 costs days"
    retried = terms.item in purse.failures_now(terms.calendar)
    if retried and HouseRule.FREE_RETRIES not in terms.house:
        return "a try at it has already failed this session"
    return ease_approval(terms)


def _possible_check(purse: Purse, dc: int, terms: Terms) -> BonusCheck:
    if purse.wealth == 0 and dc >= BEYOND_THE_POOR:
        raise Barred(
            f"At Wealth bonus 0, nothing of DC {BEYOND_THE_POOR} or more can be bought. Pick "
            "something cheaper, or sell a find."
        )
    if purse.wealth == 0 and terms.take:
        raise Barred("At Wealth bonus 0 you must roll. Leave `take` out.")
    best = wealth_check(purse, dc, "purchase DC", terms, helped=terms.helper is not None)
    if not best.odds and terms.take and (rolled := replace(best, take=None)).odds:
        raise Barred(
            f"Taking {terms.take} gives {terms.take + best.bonus}, which cannot pass DC {best.dc}. "
            f"Leave `take` out to roll, at {rolled.percent}."
        )
    if not best.odds:
        helper = "a `helper`, " if replace(best, bonus=purse.wealth + HELP_BONUS).odds else ""
        raise Barred(
            f"A roll cannot pass DC {best.dc} with a bonus of {best.bonus}, so it is out of reach. "
            f"It takes more Wealth, {helper}or something cheaper."
        )
    return wealth_check(purse, dc, "purchase DC", terms, helped=False)


def purchase(purse: P, dc: int, terms: Terms) -> Deal[P]:
    loss = Swing.at(dc, purse.wealth)
    if dc <= purse.wealth:
        return _without_a_roll(purse, loss, terms)
    alone, helper = _possible_check(purse, dc, terms), terms.helper
    hours = f"Shopping takes {dc * (20 if terms.take == 20 else 1):,} hours."

    def resolve(die: Die) -> Result[P]:
        aid = (SideRoll("Help", 20, (die(20),), helper.wealth),) if helper else ()
        helped = any(roll.total >= HELP_DC for roll in aid)
        said = ["The help adds 2." if helped else "The help adds nothing."] if helper else []
        roll = wealth_check(purse, dc, "purchase DC", terms, helped).roll(die)
        if not roll.passed:
            failed = purse.with_failure(terms.item, terms.calendar)
            note = " ".join([*said, "Nothing is lost.", hours])
            return Result(failed, note, roll, traded=False, side_rolls=aid)
        paid = _after_loss(purse, loss, die)
        left = None
        if helper and helped and helper.wealth:
            left = helper.wealth - 1
        note = " ".join([*said, hours])
        return Result(paid.purse, note, roll, side_rolls=aid + paid.side_rolls, helper_wealth=left)

    stakes = f"On a pass you get it, and lose {loss} Wealth. On a failure you lose nothing."
    return Deal(alone, stakes, resolve, _approval(purse, terms), loss=f"lose {loss}")
