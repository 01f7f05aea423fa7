"""d20 Modern's table from prices to purchase DCs."""

from bot.rules.procedure import RULING
from bot.rules.scale import Scale

HIGHEST_DC = 81
DOLLARS_PER_GOLD = 20

_DC_2_TO_9 = (5, 12, 20, 30, 40, 55, 70, 90)
_DC_10_TO_17 = (120, 150, 200, 275, 350, 500, 650, 900)  # Times ten for each eight DCs more.
# No price falls at DC 1, since only what is free is under DC 2.
_DOLLARS = (
    0,
    0,
    *_DC_2_TO_9,
    *(_DC_10_TO_17[step % 8] * 10 ** (step // 8) for step in range(HIGHEST_DC - 9)),
)

PURCHASE_DCS = Scale(
    "purchase-dcs",
    "purchase DC",
    {"dollars": _DOLLARS, "gold": tuple(price / DOLLARS_PER_GOLD for price in _DOLLARS)},
    (
        "Where a command takes a `cost`, a bare number is a purchase DC. A price is converted:",
        " · ".join(f"**{dc}** ${_DOLLARS[dc]:,}" for dc in range(2, 19)),
        f"Each eight DCs more multiply the price by ten, up to DC {HIGHEST_DC}.",
        RULING + "a price takes the lowest DC that covers it, and what is free is DC 0. "
        f"1 gp is ${DOLLARS_PER_GOLD}.",
    ),
)
