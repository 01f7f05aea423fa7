"""20 Below in play: Pushing a Resource."""

from bot.rules.checks import Check, Die, Outcome, Roll
from bot.rules.house import HouseRule
from bot.rules.procedure import (
    RULING,
    Barred,
    Deal,
    Facts,
    Feature,
    P,
    Procedure,
    Result,
    Standard,
    Terms,
    Trait,
    forbid_modifier,
)
from bot.rules.purse import Calendar, Purse
from bot.rules.twenty_below import resources
from bot.rules.twenty_below.checks import RollUnder
from bot.rules.twenty_below.resources import WEALTH

MAX_INDEX = 6
PLAIN_CHECK_INDEX = 3
WORDS = (
    "No Wealth Resource",
    "Financially comfortable",
    "Well-off",
    "Wealthy",
    "Very wealthy",
    "A fortune",
)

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
    "resources": (
        "Wealth is one of 23 **Resources**, each rated 1 to 5. `/character resource` puts the "
        "others on your sheet.",
        "`/push` calls on one for something that is not an item, such as a favour from your "
        "Contacts. It is the same roll as for a purchase, and each Resource has its own strain.",
        RULING + "a Resource that you lack is at 0. A GM approves a push in the same cases as a "
        "purchase, and any change to a Resource once play has begun.",
    ),
    "selling": (RULING + "a sale gains nothing. `/sell` parts with an item, after asking.",),
    "debt": (
        "These rules have no debt. A push may leave **strain**, which lowers your effective "
        "Wealth until the next Month. `/debt` shows yours.",
    ),
}


class PushingAResource(Procedure):
    wealth_name = "effective Wealth"
    # Income and lifestyle do nothing here. They are kept for a change of rules.
    features = frozenset(
        {Feature.MONTHS, Feature.STRAIN, Feature.INDEX, Feature.RESOURCES}
        | {Feature.INCOME, Feature.LIFESTYLE}
    )
    house_rules = frozenset({HouseRule.FREE_PUSHES})
    resources = resources.NAMES
    help = HELP

    def wealth(self, purse: Purse, calendar: Calendar) -> int:
        return resources.effective(purse, WEALTH, calendar)

    def resource_now(self, purse: Purse, resource: str, calendar: Calendar) -> int:
        return resources.effective(purse, resource, calendar)

    def describe_wealth(self, purse: Purse, calendar: Calendar) -> str:
        now = self.wealth(purse, calendar)
        if strain := purse.strain_now(calendar):
            return f"{now} (Wealth {purse.wealth}, less strain {strain})"
        return f"{now} · {WORDS[now]}"

    def facts(self, purse: Purse, calendar: Calendar, standard: Standard) -> Facts:
        return resources.facts(purse, calendar)

    def shop_hint(self, purse: Purse) -> str:
        return "You get what you roll for, and risk strain; each % is your chance to pass."

    def set_trait(self, purse: P, trait: Trait) -> Deal[P]:
        return resources.set_level(purse, trait)

    def purchase(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        effective = self.wealth(purse, terms.calendar)
        if cost <= effective:
            return Deal.certain(purse, "Their effective Wealth covers it, so there is no roll.")
        deal = self.push(purse, WEALTH, terms.index or cost - effective, terms)
        if cost == MAX_INDEX:
            deal.needs_gm = "it is a push at cost 6"
        return deal

    def push(self, purse: P, resource: str, index: int, terms: Terms) -> Deal[P]:
        if purse.in_creation:
            raise Barred("Nothing is pushed during creation. `/character ready` starts play.")
        effective = resources.effective(purse, resource, terms.calendar)
        if effective + 2 < index < MAX_INDEX:
            raise Barred(
                f"Index {index} is more than two above effective {resource} {effective}, so it is "
                f"out of reach. Ask for less: Index {effective + 2} at most, or 6 with a GM."
            )
        check = _check(resource, effective, index, terms)

        def resolve(die: Die) -> Result[P]:
            roll = check.roll(die)
            left = _left_after(roll, index, effective)
            if left == effective:
                return Result(purse, "It adds no strain.", roll)
            strained = resources.strained_to(purse, resource, left, terms.calendar)
            return Result(strained, f"Effective {resource} is {left} until the next Month.", roll)

        stakes = f"You get it either way. {_risk(resource, index, effective)}"
        return Deal(check, stakes, resolve, _approval(resource, index, effective, terms))

    def sale(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        warning = "Under 20 Below a sale gains no Wealth; it only parts with the item."
        return Deal.certain(purse, "Sales gain nothing under these rules.", warning)

    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
        index = PLAIN_CHECK_INDEX if level is None else level
        return _check(WEALTH, self.wealth(purse, terms.calendar), index, terms)


def _check(resource: str, effective: int, index: int, terms: Terms) -> Check:
    forbid_modifier(terms)
    if not 1 <= index <= MAX_INDEX:
        raise Barred(f"Under 20 Below the level is an Index, from 1 to {MAX_INDEX}.")
    working = f"effective {resource} {effective} + 10 − Index {index}"
    return RollUnder(effective + 10 - index, working)


def _left_after(roll: Roll, index: int, effective: int) -> int:
    if index == MAX_INDEX:
        return 0
    if index > effective:
        return effective if roll.outcome is Outcome.CRITICAL_SUCCESS else 0
    return effective if roll.passed else max(1, effective - 1)


def _approval(resource: str, index: int, effective: int, terms: Terms) -> str:
    if index == MAX_INDEX:
        return "it is a push at Index 6"
    riskless = effective == 0 or effective == index == 1
    needs_gm = riskless and HouseRule.FREE_PUSHES not in terms.house
    return f"at effective {resource} {effective}, no roll could add any strain" if needs_gm else ""


def _risk(resource: str, index: int, effective: int) -> str:
    if index == MAX_INDEX:
        return f"Effective {resource} drops to 0 until the next Month, whatever you roll."
    if index > effective:
        return f"Effective {resource} drops to 0 until the next Month, unless you roll a 2."
    return f"A failure lowers effective {resource} by 1 until the next Month, but not below 1."
