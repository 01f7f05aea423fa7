"""Tag and Tally's table from prices to cost levels."""

from bot.rules.procedure import RULING
from bot.rules.scale import Currency, Scale

COST_NAMES = (
    "Free",
    "Inexpensive",
    "Moderate",
    "Expensive",
    "Very Expensive",
    "Exorbitant",
    "Priceless",
)
# The highest price at each level from 0 to 5.
CEILINGS: dict[Currency, tuple[int, ...]] = {
    "dollars": (0, 100, 1_000, 10_000, 100_000, 1_000_000),
    "gold": (0, 10, 100, 1_000, 10_000, 100_000),
}

LEVELS = Scale(
    "levels",
    "level",
    # Priceless has no top. Twice the level below stands in for one.
    {currency: (*tops, 2 * tops[-1]) for currency, tops in CEILINGS.items()},
    (
        "Where a command takes a `cost`, give a level or a price. Tag and Tally converts them so:",
        "\n".join(
            f"**{level}** {COST_NAMES[level]}: up to ${dollars:,} or {gold:,} gp"
            for level, (dollars, gold) in enumerate(zip(*CEILINGS.values(), strict=True))
        )
        + f"\n**6** {COST_NAMES[6]}: more, or unique",
        RULING + "1 pp = 10 gp, and 1 gp = 2 ep = 10 sp = 100 cp. Other real currencies "
        "count as dollars, and a range counts as its top.",
    ),
    COST_NAMES,
)
