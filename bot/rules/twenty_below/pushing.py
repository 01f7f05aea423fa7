"""20 Below in play: Pushing a Resource."""

from msgspec.structs import replace

from bot.rules.checks import Check, Die, Outcome, Roll, RollUnder
from bot.rules.procedure import RULING, Barred, Deal, P, Procedure, Result, Terms, forbid_modifier
from bot.rules.purse import Calendar, Purse

MAX_INDEX = 6
PLAIN_CHECK_INDEX = 3

HELP = {
    "buying": (
        "**Effective Wealth** is your Wealth less this Month's **strain**. Anything that costs "
        "no more than that is yours with no roll.",
        "For more, you **push**: roll 2d10 at or under effective Wealth + 10 − the **Index**. "
        "You get the item either way; the roll decides the strain.",
        "Index up to effective Wealth: a failure lowers it by 1, but not below 1. One or two "
        "above: it drops to 0 unless you roll a 2. Further above: refused. Index 6 is always "
        "allowed, and always drops it to 0.",
        RULING + "the Index is cost − effective Wealth unless a GM sets it. A GM approves a push "
        "at cost 6 or Index 6, and one that could cost nothing. `/gm month` starts a new Month, "
        "which lifts all strain.",
    ),
    "selling": (RULING + "a sale gains nothing. `/sell` parts with an item, after asking.",),
    "debt": (
        "These rules have no debt. A push may leave **strain**, which lowers your effective "
        "Wealth until the next Month. `/debt` shows yours.",
    ),
}


class PushingAResource(Procedure):
    wealth_name = "effective Wealth"
    odds_hint = "You get what you roll for, and risk strain; each % is your chance to pass."
    has_months = True
    help = HELP

    def wealth(self, purse: Purse, calendar: Calendar) -> int:
        return max(0, purse.wealth - purse.strain_now(calendar))

    def purchase(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        effective = self.wealth(purse, terms.calendar)
        if cost <= effective:
            return Deal.certain(purse, "Their effective Wealth covers it, so there is no roll.")
        index = terms.index or cost - effective
        if effective + 2 < index < MAX_INDEX:
            raise Barred(
                f"Index {index} is more than two above effective Wealth {effective}, so it is "
                "out of reach. Pick something cheaper, or ask a GM to set another Index."
            )
        check = self.check(purse, index, terms)

        def left_after(roll: Roll) -> int:
            if index == MAX_INDEX:
                return 0
            if index > effective:
                return effective if roll.outcome is Outcome.CRITICAL_SUCCESS else 0
            return effective if roll.passed else max(1, effective - 1)

        def resolve(die: Die) -> Result[P]:
            roll = check.roll(die)
            left = left_after(roll)
            if left == effective:
                return Result(purse, "It adds no strain.", roll)
            month = terms.calendar.month
            strained = replace(purse, strain=purse.wealth - left, strain_month=month)
            return Result(strained, f"Effective Wealth is {left} until the next Month.", roll)

        needs_gm = ""
        if MAX_INDEX in (cost, index):
            needs_gm = "it is a push at cost 6 or Index 6"
        elif effective == 0 or effective == index == 1:
            needs_gm = "no roll could add any strain"
        return Deal(check, f"You get it either way. {_risk(index, effective)}", resolve, needs_gm)

    def sale(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        warning = "Under 20 Below a sale gains no Wealth; it only parts with the item."
        return Deal.certain(purse, "Sales gain nothing under these rules.", warning)

    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
        forbid_modifier(terms)
        index = PLAIN_CHECK_INDEX if level is None else level
        if not 1 <= index <= MAX_INDEX:
            raise Barred(f"Under 20 Below the level is an Index, from 1 to {MAX_INDEX}.")
        effective = self.wealth(purse, terms.calendar)
        working = f"effective Wealth {effective} + 10 − Index {index}"
        return RollUnder(effective + 10 - index, working)


def _risk(index: int, effective: int) -> str:
    if index == MAX_INDEX:
        return "Effective Wealth drops to 0 until the next Month, whatever you roll."
    if index > effective:
        return "Effective Wealth drops to 0 until the next Month, unless you roll a 2."
    return "A failure lowers effective Wealth by 1 until the next Month, but not below 1."
