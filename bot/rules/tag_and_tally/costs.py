"""Tag and Tally's table from prices to cost levels."""

from bisect import bisect_left
from decimal import Decimal
from typing import Literal

Currency = Literal["dollars", "gold"]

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
GOLD_PER_COIN = {
    "pp": Decimal(10),
    "gp": Decimal(1),
    "ep": Decimal("0.5"),
    "sp": Decimal("0.1"),
    "cp": Decimal("0.01"),
}


def cost_level(price: Decimal, currency: Currency) -> int:
    return bisect_left(CEILINGS[currency], price)
