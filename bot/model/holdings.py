"""Stacks of owned things: on a character, in the stash or in a pile of loot."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot import limits
from bot.catalog.item import Cost, Description, Details, Name
from bot.errors import Refusal
from bot.rules.purse import Count
from bot.rules.scale import Price
from bot.text import bold, fold

STASH = 0  # The id of the stash. A pile's id is the ledger entry that made it.


class ItemInfo(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a shop or a GM said of an item when it was acquired."""

    description: Description = ""
    details: Details = ()  # Never those that are the GM's.
    price: Price | None = None


Stack = tuple[str, int, bool, ItemInfo | None, str]


class Holding(Struct, frozen=True, gc=False):
    """A stack of one item, with the name and cost that it was acquired with."""

    name: Name
    cost: Cost
    found: bool  # Loot, which sells.
    # Negative in a change to an inventory, for what is taken away.
    quantity: Annotated[int, Meta(ge=-limits.QUANTITY, le=limits.QUANTITY)] = 1
    info: ItemInfo | None = None  # None for a bundled item, which is looked up.
    note: Description = ""

    @property
    def stack(self) -> Stack:
        return self.name, self.cost, self.found, self.info, self.note

    def __neg__(self) -> Self:
        return replace(self, quantity=-self.quantity)

    def at_cost(self, cost: int, price: Price | None) -> Self:
        """With a cost that someone typed, and the price if they typed that."""
        info = replace(self.info or ItemInfo(), price=price) if self.info or price else None
        return replace(self, cost=cost, info=info)


Holdings = tuple[Holding, ...]


def merge(holdings: Iterable[Holding]) -> Holdings:
    """Add up the stacks, leaving out those that come to nothing."""
    totals: defaultdict[Stack, int] = defaultdict(int)
    for holding in holdings:
        totals[holding.stack] += holding.quantity
    merged = (Holding(*s[:3], total, *s[3:]) for s, total in totals.items() if total)
    return tuple(sorted(merged, key=lambda h: (h.name, h.cost, h.found, h.note, repr(h.info))))


def named(holdings: Iterable[Holding], name: str) -> list[Holding]:
    key = fold(name)
    return [holding for holding in holdings if fold(holding.name) == key]


def spelled_as_in(holdings: Holdings, holding: Holding) -> Holding:
    """Spell an item as its new owner already has it, so that it joins that stack."""
    same = named(holdings, holding.name)
    return replace(holding, name=same[0].name) if same else holding


def changed(
    holdings: Holdings,
    changes: Iterable[Holding],
    owner: str,
    advice: str = "`/item drop` makes room.",
) -> Holdings:
    """Add and take away items, or refuse to pass a limit."""
    stacks = {holding.stack: holding for holding in holdings}
    totals: dict[str, int] = {}
    for change in changes:
        held = stacks.pop(change.stack, None)
        total = change.quantity + (held.quantity if held else 0)
        if total < 0:
            raise Refusal(f"{bold(owner)} no longer has {bold(change.name)}.")
        if total:
            stacks[change.stack] = replace(change, quantity=total)
        if change.quantity > 0:
            totals[change.name] = 0
    if len(stacks) > limits.ITEMS_PER_CHARACTER:
        raise Refusal(
            f"{bold(owner)} has no room: the limit is {limits.ITEMS_PER_CHARACTER:,} "
            f"different items. {advice}"
        )
    for holding in stacks.values():
        if holding.name in totals:
            totals[holding.name] += holding.quantity
    for name, total in totals.items():
        if total > limits.QUANTITY:
            raise Refusal(
                f"{bold(owner)} would have {total:,} of {bold(name)}; the limit is "
                f"{limits.QUANTITY:,} of one item. {advice}"
            )
    return tuple(stacks.values())


class Container(Struct, frozen=True):
    """The stash, or a pile. An empty one is not stored."""

    id: Count
    items: Holdings = ()

    @property
    def name(self) -> str:
        return "The stash" if self.id == STASH else "The pile"

    def with_items(self, *changes: Holding) -> Self:
        advice = "`/stash take` makes room." if self.id == STASH else "Give fewer."
        return replace(self, items=changed(self.items, changes, self.name, advice))


class Transfer(Struct, frozen=True):
    """What a ledger entry put in a container, or took from it."""

    container_id: Count
    items: Holdings

    def __neg__(self) -> Self:
        return replace(self, items=tuple(-holding for holding in self.items))
