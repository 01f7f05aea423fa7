"""A character, and the stacks of things that they own."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot import limits
from bot.catalog.item import Cost, Name
from bot.errors import Refusal
from bot.model.campaign import Snowflake
from bot.rules.purse import Purse, Tally
from bot.text import bold, fold


class Holding(Struct, frozen=True, gc=False):
    """A stack of one item, with the name and cost that it was acquired with."""

    name: Name
    cost: Cost
    found: bool  # Loot, which sells.
    # Negative in a change to an inventory, for what is taken away.
    quantity: Annotated[int, Meta(ge=-limits.QUANTITY, le=limits.QUANTITY)] = 1

    @property
    def stack(self) -> tuple[str, int, bool]:
        return self.name, self.cost, self.found

    def __neg__(self) -> Self:
        return replace(self, quantity=-self.quantity)


def merge(holdings: Iterable[Holding]) -> tuple[Holding, ...]:
    """Add up the stacks, leaving out those that come to nothing."""
    totals: defaultdict[tuple[str, int, bool], int] = defaultdict(int)
    for holding in holdings:
        totals[holding.stack] += holding.quantity
    return tuple(Holding(*stack, total) for stack, total in sorted(totals.items()) if total)


class Character(Purse, frozen=True, kw_only=True):
    id: Tally  # The number of the ledger entry that made them.
    owner_id: Snowflake
    name: Name
    frozen: bool = False
    retired: bool = False
    items: tuple[Holding, ...] = ()

    def stacks(self, name: str) -> list[Holding]:
        key = fold(name)
        return [holding for holding in self.items if fold(holding.name) == key]

    def with_items(self, *changes: Holding) -> Self:
        """Add and take away items, or refuse to pass a limit."""
        stacks = {holding.stack: holding for holding in self.items}
        for change in changes:
            held = stacks.pop(change.stack, None)
            total = change.quantity + (held.quantity if held else 0)
            if total < 0:
                raise Refusal(f"{bold(self.name)} no longer has {bold(change.name)}.")
            if total:
                stacks[change.stack] = replace(change, quantity=total)
        if len(stacks) > limits.ITEMS_PER_CHARACTER:
            raise Refusal(
                f"{bold(self.name)} has no room: the limit is {limits.ITEMS_PER_CHARACTER:,} "
                "different items. `/item drop` makes room."
            )
        totals_by_name = {change.name: 0 for change in changes if change.quantity > 0}
        for holding in stacks.values():
            if holding.name in totals_by_name:
                totals_by_name[holding.name] += holding.quantity
        for name, total in totals_by_name.items():
            if total > limits.QUANTITY:
                raise Refusal(
                    f"{bold(self.name)} would have {total:,} of {bold(name)}; the limit is "
                    f"{limits.QUANTITY:,} of one item. `/item drop` makes room."
                )
        return replace(self, items=tuple(stacks.values()))
