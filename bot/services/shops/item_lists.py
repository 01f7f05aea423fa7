"""A typed list of items, as things that someone could own."""

from bot import limits
from bot.catalog import typed_lists
from bot.errors import Refusal
from bot.model.holdings import Holding, ItemInfo
from bot.services.core.context import Context
from bot.services.shops import costs, shelves
from bot.text import checked_name, echo, fold

EXAMPLE = "`2 × Ruby (cost 3); Torn map (cost 1)`"


async def read(context: Context, text: str) -> list[tuple[Holding, bool]]:
    """Each item as a find, and whether a shop or the list gave its cost. For a GM."""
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
        if part.cost is not None:
            typed = costs.read(context, part.cost)
            info = holding.info if offers else ItemInfo(price=typed.price)
            holding = Holding(holding.name, typed.cost, True, quantity, info)
        read.append((holding, bool(offers) or part.cost is not None))
    return read
