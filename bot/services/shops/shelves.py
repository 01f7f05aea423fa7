"""Finding an item by its exact name: which shops have it, at what cost, and how many."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from bot import limits
from bot.catalog import bundled
from bot.catalog.catalog import Catalog, search
from bot.catalog.item import Item
from bot.errors import Refusal
from bot.model.holdings import Holding, ItemInfo
from bot.model.shop import Listing, Shop
from bot.services.core.context import Context
from bot.services.core.names import PICK_ONE, SUGGESTIONS, one_of, unknown, unlabelled
from bot.text import bold, echo, fold


class Offer(Struct, frozen=True):
    shop: Shop
    item: Item  # With its present stock, and its cost before markup.
    cost: int
    listing: Listing | None  # None for a bundled item that the GM has not changed.

    def holding(self, quantity: int, *, found: bool = False) -> Holding:
        item, info = self.item, None
        if self.listing:
            details = tuple(detail for detail in item.details if not detail.gm_only)
            info = ItemInfo(item.description, details, item.price)
        return Holding(item.name, item.cost, found, quantity, info)


def shop_named(context: Context, typed: str | None, option: str = "shop") -> Shop:
    """For a GM, who may name any. Left out, it is the first."""
    shops = {shop.name: shop for shop in context.campaign.shops}
    if typed is None:
        return context.campaign.shops[0]
    return shops[one_of(typed, shops, "There is no shop called {}.", PICK_ONE, option)]


def shops_here(context: Context, typed: str | None = None) -> list[Shop]:
    """The open shops that sell in the caller's channel, or the one of them that was named."""
    here = {s.name: s for s in context.campaign.shops if s.sells_in(context.caller.places)}
    if typed is None:
        return list(here.values())
    advice = "It may be closed, or sell in another channel. `/shop` shows what is sold here."
    return [here[one_of(typed, here, "No shop called {} is open here.", advice, "shop")]]


async def find(
    context: Context,
    shops: Sequence[Shop],
    keys: Iterable[str],
    *,
    hidden: bool,
    whole: bool = False,
) -> dict[str, list[Offer]]:
    """Offers by folded name, the best for a buyer first: in stock, then cheapest.

    With `whole`, they are in the order of the shops, and include what one that rotates holds back.
    """
    keys, scale = list(keys), context.rules.scale
    stored = defaultdict[int, list[Listing]](list)
    if edited := [shop.id for shop in shops if shop.version]:
        for listing in await context.records.listings(edited, keys):
            stored[listing.shop_id].append(listing)
    found: dict[str, list[Offer]] = {}
    for shop in shops:
        in_force = shop.in_force(stored[shop.id])
        for key in keys:
            item = shop.item(key, own := in_force.get(key), scale)
            if item and (hidden or not item.hidden) and (whole or shop.offers(key)):
                offer = Offer(shop, item, shop.marked_up(item.cost, scale), own)
                found.setdefault(key, []).append(offer)
    for offers in () if whole else found.values():
        offers.sort(key=lambda offer: (offer.item.stock == 0, offer.cost))
    return found


async def offers_of(
    context: Context, shops: Sequence[Shop], typed: str, *, whole: bool = False
) -> list[Offer]:
    """Those for exactly this name that the caller may see."""
    keys = dict.fromkeys([fold(typed), fold(unlabelled(typed))])
    found = await find(context, shops, keys, hidden=context.is_gm, whole=whole)
    return next((found[key] for key in keys if key in found), [])


async def _loaded(context: Context, shops: Sequence[Shop], whole: bool) -> list[Catalog]:
    get = context.catalogs.get
    return [await get(context.records, context.campaign, shop, whole=whole) for shop in shops]


async def catalogs(
    context: Context, shops: Sequence[Shop], *, whole: bool = False
) -> list[Catalog]:
    loaded = await _loaded(context, shops, whole)
    await context.catalogs.warm(context.campaign.guild_id, loaded)
    return loaded


async def best_matches(
    context: Context, shops: Sequence[Shop], typed: str, most: int, *, whole: bool = False
) -> list[Offer]:
    searched = await _loaded(context, shops, whole)
    cold = (each for each in searched if not each.is_warm)
    await context.catalogs.warm(
        context.campaign.guild_id,
        (each for each in cold if not each.starts_many(typed, most, hidden=context.is_gm)),
    )
    keys = list(islice(search(searched, typed, hidden=context.is_gm), most))
    found = await find(context, shops, keys, hidden=context.is_gm, whole=whole)
    return [found[key][0] for key in keys if key in found]


async def not_listed(
    context: Context,
    shops: Sequence[Shop],
    typed: str,
    advice: str,
    option: str = "item",
    *,
    whole: bool = False,
) -> Refusal:
    async def explain(context: Context) -> Refusal:
        near = await best_matches(context, shops, unlabelled(typed), SUGGESTIONS, whole=whole)
        where = f"{bold(shops[0].name)} has no" if len(shops) == 1 else "No open shop here has"
        if len(context.campaign.shops) == len(shops) == 1:
            where = "The shop has no"
        names = [offer.item.name for offer in near]
        return unknown(f"{where} {echo(typed)}.", advice, option, names)

    return await context.slow_refusal(explain)


def delisted(name: str) -> Refusal:
    return Refusal(f"{bold(name)} is no longer in the shop here. `/shop` shows what is.")


async def size(context: Context, shop: Shop) -> int:
    base = bundled.items(shop.catalog, context.rules.scale)
    return await context.records.shelf_size(shop, base) if shop.version else len(base)


async def require_room(context: Context) -> None:
    """Called after a change, which the refusal takes back."""
    require_within_limit(sum([await size(context, shop) for shop in context.campaign.shops]))


def require_within_limit(items: int) -> None:
    if items > limits.CATALOG_ITEMS:
        raise Refusal(
            f"That would make {items:,} items; the limit is {limits.CATALOG_ITEMS:,} in a "
            "campaign's shops together. Remove some, or drop the bundled ones with "
            "`/gm setup catalog:none`."
        )
