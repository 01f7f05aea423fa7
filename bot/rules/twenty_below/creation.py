"""20 Below: shopping at character creation, from a temporary pool."""

from msgspec.structs import replace

from bot.rules.checks import Check, Die, Outcome
from bot.rules.house import HouseRule
from bot.rules.procedure import (
    RULING,
    Barred,
    Deal,
    Feature,
    P,
    Procedure,
    Result,
    Terms,
    forbid_modifier,
)
from bot.rules.purse import Calendar, Purse
from bot.rules.twenty_below.checks import RollUnder

DEFAULT_POOL = 2

HELP = {
    "creation": (
        "A new character shops from a temporary pool, **creation-Wealth**: the Wealth that "
        "they bought, or 2 if they bought none. With the Destitute flaw it is 0.",
        "They also take one **starting kit**, free and with no roll, of a level up to that pool.",
        "The **gap** is cost − creation-Wealth. If it is more than the pool, the item is out of "
        "reach. Otherwise roll 2d10 at or under the pool + 6, however cheap the item.",
        "You get the item either way. A failure takes the gap from the pool (at least 1), and a "
        "roll of 20 takes twice that. A roll of 2 always succeeds.",
        "The pool has no effect on your Wealth in play.",
        RULING + "the pool stops at 0, and only `/character ready` ends creation. Until then "
        "nothing is sold or given, and dropping an item refunds nothing. A failed roll does not "
        "put a kit out of reach.",
    )
}


def starting_pool(purse: Purse) -> int:
    if purse.destitute:
        return 0
    return DEFAULT_POOL if purse.default_wealth or not purse.wealth else purse.wealth


class CreationShopping(Procedure):
    wealth_name = "creation-Wealth"
    features = frozenset({Feature.CREATION, Feature.DESTITUTE})
    house_rules = frozenset({HouseRule.POOL_STAYS_AT_ONE})
    allows_gifts = False
    help = HELP

    def wealth(self, purse: Purse, calendar: Calendar) -> int:
        return purse.pool or 0

    def describe_wealth(self, purse: Purse, calendar: Calendar) -> str:
        return f"{purse.pool} (creation-Wealth; plays at {purse.wealth})"

    def shop_hint(self, purse: Purse) -> str:
        if not purse.pool:
            return "Shopping is over until `/character ready` starts play."
        return "You get what you roll for; each % is your chance of losing nothing for it."

    def start(self, purse: P, die: Die) -> Result[P]:
        lower = purse.pool == purse.wealth and 0 < purse.wealth < DEFAULT_POOL
        note = f"It replaces the usual creation-Wealth of {DEFAULT_POOL}, though it is lower."
        return Result(purse, note if lower and not purse.default_wealth else "")

    def purchase(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        pool = self.wealth(purse, terms.calendar)
        gap = cost - pool
        if pool == 0:
            raise Barred("Creation-Wealth is 0, so shopping is over. Use `/character ready`.")
        if gap > pool:
            raise Barred(
                f"Cost {cost} is out of reach: the gap of {gap} is more than creation-Wealth "
                f"{pool}. Pick something of cost {2 * pool} or less."
            )
        check = self.check(purse, None, terms)
        loss = max(1, gap)
        least = int(HouseRule.POOL_STAYS_AT_ONE in terms.house)

        def resolve(die: Die) -> Result[P]:
            roll = check.roll(die)
            if roll.passed:
                return Result(purse, "It takes nothing from creation-Wealth.", roll)
            doubled = roll.outcome is Outcome.CRITICAL_FAILURE
            left = max(least, pool - loss * (2 if doubled else 1))
            note = f"It takes {pool - left or 'nothing'} from creation-Wealth."
            if not left:
                note += " The pool is empty: use /character ready to start play."
            return Result(replace(purse, pool=left), note, roll)

        stakes = (
            f"You get it either way. A failure takes {loss} from creation-Wealth, and a critical "
            f"failure twice that{', but never the last point' if least else ''}."
        )
        return Deal(check, stakes, resolve)

    def sale(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        raise Barred("Nothing sells during creation. `/character ready` starts play.")

    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
        forbid_modifier(terms)
        if level is not None:
            raise Barred("A check in creation has no level. Leave `level` out.")
        pool = self.wealth(purse, terms.calendar)
        return RollUnder(pool + 6, f"creation-Wealth {pool} + 6")
