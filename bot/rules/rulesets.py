"""The rule sets that a campaign picks from. To add one, add it to RULE_SETS."""

from bot.rules.d20_modern.costs import PURCHASE_DCS
from bot.rules.d20_modern.play import MAX_BONUS, USUAL_BONUS, D20Modern
from bot.rules.procedure import RULING
from bot.rules.ruleset import Creation, RuleSet
from bot.rules.tag_and_tally.costs import LEVELS
from bot.rules.tag_and_tally.play import MAX_WEALTH, TagAndTally
from bot.rules.twenty_below.creation import CreationShopping, starting_pool
from bot.rules.twenty_below.pushing import PushingAResource
from bot.rules.twenty_below.resources import MAX_LEVEL

_SHOPPING = Creation(CreationShopping(), starting_pool)

RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet(
            "combined",
            f"20 Below's shopping at creation, then Tag and Tally in play. {RULING}the pairing "
            "is ours; they are separate games.",
            TagAndTally(),
            LEVELS,
            default_wealth=3,
            max_wealth=MAX_WEALTH,
            creation=_SHOPPING,
        ),
        RuleSet(
            "20-below",
            "20 Below: shopping at creation, then Pushing a Resource in play.",
            PushingAResource(),
            LEVELS,
            default_wealth=0,
            max_wealth=MAX_LEVEL,
            creation=_SHOPPING,
        ),
        RuleSet(
            "tag-and-tally",
            "Tag and Tally: play starts at once, with Wealth checks, sales and debt.",
            TagAndTally(),
            LEVELS,
            default_wealth=3,
            max_wealth=MAX_WEALTH,
        ),
        RuleSet(
            "d20-modern",
            "d20 Modern: your Wealth is a bonus to a d20, and each cost is a purchase DC.",
            D20Modern(),
            PURCHASE_DCS,
            default_wealth=USUAL_BONUS,
            max_wealth=MAX_BONUS,
            bundled_kits=False,
        ),
    )
}
DEFAULT_RULES = "combined"
SCALES = {rules.scale.name: rules.scale for rules in RULE_SETS.values()}


def highest_wealth(rules: RuleSet) -> int:
    """On this scale. A retired character keeps what they had under earlier rules."""
    return max(other.max_wealth for other in RULE_SETS.values() if other.scale is rules.scale)
