"""A shop, the items that a GM has put in it, and a character's cart."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from bot import limits
from bot.catalog import bundled
from bot.catalog.item import Item, Name
from bot.model.ids import WHOLE_SERVER, Snowflake
from bot.rules.purse import Count, Moment
from bot.rules.rulesets import SCALES
from bot.rules.scale import Price, Scale
from bot.text import fold

CatalogName = Literal["modern", "fantasy", "sci-fi", "none"]
Restock = Literal["never", "session", "daily", "weekly"]
RESTOCK_DAYS = {"daily": 1, "weekly": 7}
MAX_MARKUP = 3
MAIN_SHOP = 0  # Its id. A further shop's is the ledger entry that made it.


class Shop(Struct, frozen=True, omit_defaults=True):
    id: Count
    name: Name
    catalog: CatalogName = "none"
    place_id: Snowflake = WHOLE_SERVER
    is_open: bool = True
    markup: Annotated[int, Meta(ge=-MAX_MARKUP, le=MAX_MARKUP)] = 0
    restock: Restock = "never"
    restock_at: Moment | None = None
    restocked: Count = 0  # The ledger entry of its latest restock.
    rotate: Annotated[int, Meta(ge=0, le=limits.ROTATING_ITEMS)] = 0
    offered: tuple[str, ...] = ()  # If it rotates: the folded names on offer.
    version: Count = 0  # Changes with its listings, and is 0 if it has never had any.

    def sells_in(self, places: tuple[int, ...]) -> bool:
        return self.is_open and (self.place_id == WHOLE_SERVER or self.place_id in places)

    def offers(self, key: str) -> bool:
        return not self.rotate or key in self.offered

    def in_force(self, listings: Iterable["Listing"]) -> dict[str, "Listing"]:
        """By folded name: its own, and else its changes to the bundled catalog that it has now."""
        found: dict[str, Listing] = {}
        for listing in listings:
            if listing.shop_id == self.id and listing.edits in ("", self.catalog):
                key = fold(listing.name)
                found[key] = found.get(key, listing) if listing.edits else listing
        return found

    def item(self, key: str, listing: "Listing | None", scale: Scale) -> Item | None:
        """What it has under a folded name, given the listing in force for that, if any."""
        if listing is None:
            return bundled.items(self.catalog, scale).get(key)
        return None if listing.removed else listing.item(self, scale)

    def items(self, in_force: Mapping[str, "Listing"], scale: Scale) -> dict[str, Item]:
        keys = chain(bundled.items(self.catalog, scale), in_force)
        return {key: item for key in keys if (item := self.item(key, in_force.get(key), scale))}

    def marked_up(self, cost: int, scale: Scale) -> int:
        return min(scale.costs[-1], max(min(1, cost), cost + self.markup))


def cost_in(scale: Scale, cost: int, given_in: str, price: Price | None) -> int:
    """A cost that may have been given under another game's rules."""
    if given_in == scale.name:
        return cost
    return scale.cost_of(price or SCALES[given_in].price_of(cost))


class Listing(Item, frozen=True, gc=False, omit_defaults=True):
    """An item as a shop stores it. It takes the place of a bundled item of the same name."""

    shop_id: Count = MAIN_SHOP
    edits: CatalogName | Literal[""] = ""  # The bundled catalog that it is a change to, if any.
    removed: bool = False  # The change is that the bundled item is gone.
    scale: str = "levels"  # That of `cost`.
    # `Shop.restocked` when `stock` was written. After a later restock the item is full, so a
    # restock need not visit every item.
    stocked: Count = 0
    serial: Count = 0  # Given at its first sale, so that an undo finds it under any name.

    def item(self, shop: Shop, scale: Scale) -> Item:
        return replace(
            Item(*astuple(self)[: len(Item.__struct_fields__)]),
            cost=cost_in(scale, self.cost, self.scale, self.price),
            stock=self.stock if self.stocked == shop.restocked else self.full,
        )


class CartLine(Struct, frozen=True, gc=False):
    shop_id: Count
    name: Name


class Cart(Struct, frozen=True):
    lines: Annotated[tuple[CartLine, ...], Meta(max_length=limits.CART_ITEMS)] = ()
