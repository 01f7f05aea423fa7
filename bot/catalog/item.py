"""One thing for sale, and a starting kit of them."""

from typing import Annotated

from msgspec import Meta, Struct

from bot import limits
from bot.rules.scale import Price

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Description = Annotated[str, Meta(max_length=limits.DESCRIPTION_LENGTH)]
Cost = Annotated[int, Meta(ge=0, le=999)]  # Each scale has a lower limit of its own.
Stock = Annotated[int, Meta(ge=0, le=limits.QUANTITY)]


class ItemDetail(Struct, frozen=True, gc=False, omit_defaults=True):
    """One further column of an item's list, such as Damage or Range."""

    label: Name
    text: Description
    gm_only: bool = False


Details = Annotated[tuple[ItemDetail, ...], Meta(max_length=limits.DETAILS_PER_ITEM)]


class Item(Struct, frozen=True, gc=False):
    name: Name
    cost: Cost
    category: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = ""
    description: Description = ""
    stock: Stock | None = None  # None is unlimited.
    hidden: bool = False
    index: Annotated[int, Meta(ge=1, le=6)] | None = None  # 20 Below's Index, if a GM set one.
    price: Price | None = None  # What it came with, if more than a cost.
    details: Details = ()
    service: bool = False  # Paid for like an item, but nothing goes on the sheet.
    full: Stock | None = None  # The stock that the GM set, to which a restock refills.


class KitItem(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=limits.REASON_LENGTH)]
    quantity: Annotated[int, Meta(ge=1, le=limits.QUANTITY)] = 1
    price: Price | None = None  # If the GM gave it a cost. Otherwise the shops decide.


class Kit(Struct, frozen=True):
    name: Name
    level: Cost
    items: Annotated[tuple[KitItem, ...], Meta(max_length=limits.ITEMS_PER_LIST)]
