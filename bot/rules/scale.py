"""Prices, and the scales that turn them into a game's costs."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

Currency = Literal["dollars", "gold"]

HIGHEST_PRICE = 1e15


class Price(Struct, frozen=True, gc=False, omit_defaults=True):
    amount: Annotated[float, Meta(ge=0, le=HIGHEST_PRICE)]
    currency: Currency = "dollars"
    text: Annotated[str, Meta(max_length=100)] = ""  # As its list wrote it, such as "5 sp".

    def __str__(self) -> str:
        amount = f"{self.amount:,.2f}".removesuffix(".00")
        return self.text or (f"${amount}" if self.currency == "dollars" else f"{amount} gp")


@dataclass(frozen=True, eq=False)
class Scale:
    """A game's costs. Rule sets that share a scale can swap characters."""

    name: str  # Stored with each item.
    cost_word: str  # What the game calls a cost: "level".
    ceilings: Mapping[Currency, tuple[float, ...]]  # The highest price at each cost, from 0.
    help: tuple[str, ...]
    names: tuple[str, ...] = ()  # Of each cost, if the game has any.

    @property
    def costs(self) -> range:
        return range(len(self.ceilings["dollars"]))

    def cost_of(self, price: Price) -> int:
        """The lowest cost that covers a price."""
        return min(self.costs[-1], bisect_left(self.ceilings[price.currency], price.amount))

    def price_of(self, cost: int) -> Price:
        """The price at the top of a cost."""
        return Price(self.ceilings["dollars"][cost])

    def describe(self, cost: int) -> str:
        return f"{cost} · {self.names[cost]}" if self.names else f"{cost} ({self.cost_word})"
