"""d20 Modern in play: starting Wealth, selling, and the roll at a new level."""

from bisect import bisect_left

from msgspec.structs import replace

from bot.rules.checks import Check, Die, SideRoll
from bot.rules.d20_modern import buying
from bot.rules.d20_modern.checks import BonusCheck, Swing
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
)
from bot.rules.purse import Calendar, Purse
from bot.rules.ruleset import STARTING_BONUS

MAX_BONUS = 99
USUAL_BONUS = 8  # The most that 2d4 gives.
RESALE = 3  # A sale's value is this far under the purchase DC.
PLAIN_CHECK_DC = 15
RANKS, MODIFIER = "Profession ranks", "Profession modifier"
WORDS = {
    0: "Impoverished",
    4: "Struggling",
    10: "Middle class",
    15: "Affluent",
    20: "Wealthy",
    30: "Rich",
    MAX_BONUS: "Very rich",
}

HELP = {
    "buying": (
        "With a **Wealth bonus** at or above an item's **purchase DC**, there is no roll. "
        "Otherwise roll d20 + your bonus, and meet the DC. A failure loses nothing.",
        "A purchase lowers your bonus by 1 if the DC is 1 to 10 above it, by 1d6 if 11 to 15 "
        "above, and by 2d6 if further. A DC of 15 or more loses 1 more, roll or no roll. At bonus "
        "0, nothing of DC 10 or more can be bought.",
        "`take` uses 10 or 20 in place of the die, except at bonus 0. Shopping takes DC hours, "
        "and twenty times that for a 20. A `helper` rolls d20 + their bonus against 10: on a pass "
        "you have +2, and they lose 1.",
        RULING + "a GM approves taking 20, another try at an item that failed this session, and "
        "a `modifier` below −1. A helper loses their 1 only if the purchase is made. `quantity` "
        "is for purchases with no roll and no loss. The bonus stops at 99.",
    ),
    "selling": (
        "An item's **sale value** is its DC − 3. You gain what buying at that DC would lose you.",
        RULING + "a GM approves a sale of bought gear that would raise your bonus.",
    ),
    "levels": (
        "A new character has 2d4, plus any `bonus` from occupation, feats and Profession.",
        "At a new level, roll d20 + your Profession modifier against your bonus. A pass gains 1, "
        "and 1 more for each full 5 over. Pass or fail, you gain 1 for each five ranks or part.",
        RULING + "`/gm arc` offers that roll. `/character profession` sets your ranks and "
        "modifier, once a GM approves.",
    ),
}


def _raised(purse: P, gain: int) -> P:
    return purse.with_wealth(min(MAX_BONUS, purse.wealth + gain))


class D20Modern(Procedure):
    wealth_name = "Wealth bonus"
    features = frozenset(
        {Feature.ARCS, Feature.TAKING, Feature.HELPERS, Feature.PROFESSION, Feature.ROLLED_START}
    )
    house_rules = frozenset({HouseRule.FREE_RETRIES})
    arc_stakes = "It is the check for a new level, so set your `/character profession` first."
    help = HELP

    def describe_wealth(self, purse: Purse, calendar: Calendar) -> str:
        tops = list(WORDS)
        return f"{purse.wealth} · {WORDS[tops[bisect_left(tops, purse.wealth)]]}"

    def facts(self, purse: Purse, calendar: Calendar, standard: Standard) -> Facts:
        ranks, modifier = purse.own.get(RANKS, 0), purse.own.get(MODIFIER, 0)
        return [("Profession", _profession(ranks, modifier))]

    def shop_hint(self, purse: Purse) -> str:
        return "Each cost is a purchase DC. Each % is your chance to get the item."

    def start(self, purse: P, die: Die) -> Result[P]:
        if not purse.default_wealth:
            return Result(purse, "")
        own = dict(purse.own)
        rolled = SideRoll("Starting Wealth", 4, (die(4), die(4)), own.pop(STARTING_BONUS, 0))
        started = replace(purse.with_wealth(min(MAX_BONUS, max(0, rolled.total))), own=own)
        return Result(started, "", side_rolls=(rolled,))

    def set_trait(self, purse: P, trait: Trait) -> Deal[P]:
        ranks, modifier = trait.values
        after = replace(purse, own=purse.own | {RANKS: ranks, MODIFIER: modifier})
        said = f"Profession: {_profession(ranks, modifier)}"
        return Deal.certain(after, said, needs_gm="it raises their Wealth at each new level")

    def purchase(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        return buying.purchase(purse, cost, terms)

    def sale(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        if terms.modifier:
            raise Barred("A sale has no roll under d20 Modern. Leave `modifier` out.")
        value = max(0, cost - RESALE)
        gain = Swing.at(value, purse.wealth)
        if not gain or purse.wealth == MAX_BONUS:
            warning = f"Its sale value of {value} gains nothing at Wealth bonus {purse.wealth}."
            return Deal.certain(purse, "It gains nothing.", warning)

        def resolve(die: Die) -> Result[P]:
            amount, dice = gain.roll("Gain", die)
            return Result(_raised(purse, amount), f"Its sale value is {value}.", side_rolls=dice)

        needs_gm = "" if terms.found else "it was bought, not found"
        return Deal(None, f"It gains {gain}.", resolve, needs_gm)

    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
        dc = PLAIN_CHECK_DC if level is None else level
        return buying.wealth_check(purse, dc, "DC", terms, helped=False)

    def roll_arc(self, purse: P, terms: Terms, die: Die) -> Result[P]:
        roll = BonusCheck(purse.wealth, purse.own.get(MODIFIER, 0), "their Wealth bonus").roll(die)
        for_the_check = 1 + (roll.total - purse.wealth) // 5 if roll.passed else 0
        for_ranks = (max(0, purse.own.get(RANKS, 0)) + 4) // 5
        risen = replace(_raised(purse, for_the_check + for_ranks), arc_rolled=terms.calendar.arc)
        note = (
            f"A new level: +{for_the_check} from the Profession check, and +{for_ranks} from ranks."
        )
        return Result(risen, note, roll)


def _profession(ranks: int, modifier: int) -> str:
    return f"{ranks} rank{'s' * (ranks != 1)}, modifier {modifier:+}"
