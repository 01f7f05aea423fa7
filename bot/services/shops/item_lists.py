"""A typed list of items, as things that someone could own."""

from typing import NamedTuple

from bot import limits
from bot.catalog import typed_lists
from bot.errors import Refusal
from bot.model.holdings import Holding, ItemInfo
from bot.rules.scale import Price
from bot.services.core.context import Context
from bot.services.shops import costs, shelves
from bot.text import checked_name, echo, fold

EXAMPLE = "`2 × Ruby (cost 3); Torn map (cost 1)`"


class Listed(NamedTuple):
    holding: Holding  # As a find.
    has_cost: bool  # From a shop, or from the list.
    price: Price | None  # What the list gave, in a form that suits any scale.


async def read(context: Context, text: str) -> list[Listed]:
    """For a GM."""
    parts = [typed_lists.read(part) for part in typed_lists.split(text)]
    if not parts:
        raise Refusal(f"That list is empty. Write it like {EXAMPLE}.")
    if len(parts) > limits.ITEMS_PER_LIST:
        raise Refusal(
            f"That list has {len(parts):,} items; the limit is {limits.ITEMS_PER_LIST}. Split it."
        )
    keys = {fold(name) for part in parts for name in (part.text, part.name)}
    found = await shelves.find(context, context.campaign.shops, keys, hidden=True, whole=True)
    read = []
    for part in parts:
        name, quantity = (part.text, 1) if fold(part.text) in found else (part.name, part.quantity)
        if not 1 <= quantity <= limits.QUANTITY:
            raise Refusal(f"In {echo(part.text)}, give from 1 to {limits.QUANTITY:,}.")
        offers = found.get(fold(name))
        holding = Holding(checked_name(name, "item name"), 0, True, quantity, ItemInfo())
        if offers:
            holding = offers[0].holding(quantity, found=True)
        price = None
        if part.cost is not None:
            typed = costs.read(context, part.cost)
            holding = holding.at_cost(typed.cost, typed.price)
            price = typed.price or context.rules.scale.price_of(typed.cost)
        read.append(Listed(holding, bool(offers or price), price))
    return read
