"""Browsing: what is for sale here, and what each cost means for a character."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from msgspec.structs import replace

from bot.catalog.catalog import Catalog, CostKey, search
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.shop import Shop
from bot.rules.procedure import Barred, Deal
from bot.services.core.context import Context
from bot.services.core.names import one_of
from bot.services.shops import shelves
from bot.services.shops.shelves import Offer
from bot.text import fold

PAGE_SIZE = 10
MOST_MATCHES = 1_000


@dataclass(frozen=True, slots=True)
class Quote:
    """What a cost means for a character: a deal, or the reason that there is none."""

    label: str
    deal: Deal[Character] | None = None
    barred: str = ""


SOLD_OUT = Quote("sold out", barred="It is sold out until it is restocked.")
Quoted = tuple[Offer, Quote | None]


@dataclass(frozen=True, slots=True)
class Filters:
    search: str = ""
    category: str = ""
    affordable: bool = False
    shop: str | None = None


@dataclass(frozen=True)
class Page:
    campaign: Campaign
    character: Character | None
    filters: Filters
    number: int
    pages: int
    total: int
    lines: list[Quoted]
    categories: dict[str, str]  # Names by folded name.
    shops: list[Shop]  # All that sell here.


def _quote(context: Context, character: Character, costs: CostKey, key: str = "") -> Quote:
    terms = replace(context.terms(character), index=costs[1], item=key)
    try:
        deal = context.procedure(character).purchase(character, costs[0], terms)
    except Barred as barred:
        return Quote(barred.label, barred=str(barred))
    facts = [
        deal.check.percent if deal.check else "",
        deal.loss,
        deal.needs_gm and "if a GM agrees",
    ]
    return Quote(", ".join(filter(None, facts)) or "free", deal)


def quoted(context: Context, character: Character | None, offers: Sequence[Offer]) -> list[Quoted]:
    quotes: dict[tuple[CostKey, str], Quote] = {}

    def quote(offer: Offer) -> Quote | None:
        if offer.item.stock == 0:
            return SOLD_OUT
        if character is None:
            return None
        key = fold(offer.item.name) if character.failures else ""  # Only a retry depends on it.
        if (asked := ((offer.cost, offer.item.index), key)) not in quotes:
            quotes[asked] = _quote(context, character, *asked)
        return quotes[asked]

    return [(offer, quote(offer)) for offer in offers]


async def _shown(
    context: Context,
    shop: Shop,
    catalog: Catalog,
    matches: list[str] | None,
    filters: Filters,
    in_reach: Callable[[CostKey], bool],
) -> list[str]:
    costs, scale = None, context.rules.scale
    if filters.affordable:
        costs = frozenset(
            (cost, index)
            for cost, index in catalog.cost_keys
            if in_reach((shop.marked_up(cost, scale), index))
        )
    keys = catalog.page_order(matches, fold(filters.category), costs, context.is_gm)
    if filters.affordable and shop.version and (gone := await context.records.sold_out(shop)):
        return [key for key in keys if key not in gone]
    return keys


async def page(context: Context, filters: Filters, number: int = 0) -> Page:
    shops, hidden = shelves.shops_here(context, filters.shop), context.is_gm
    catalogs = await shelves.catalogs(context, shops)
    categories = dict(
        chain(*(c.categories(hidden=hidden).items() for c in dict.fromkeys(catalogs)))
    )
    if filters.category:
        advice = "`/shop` by itself shows them all."
        one_of(
            filters.category,
            categories.values(),
            "The shop has no category {}.",
            advice,
            "category",
        )
    matches = None
    if filters.search:
        matches = list(islice(search(catalogs, filters.search, hidden=hidden), MOST_MATCHES))
    buyer = await context.character(None) if filters.affordable else None
    in_reach = cache(lambda costs: bool(buyer and _quote(context, buyer, costs).deal))
    shown = [
        await _shown(context, *pair, matches, filters, in_reach)
        for pair in zip(shops, catalogs, strict=True)
    ]
    total = sum(map(len, shown))
    pages = max(1, -(-total // PAGE_SIZE))
    number %= pages
    offers, skip = list[Offer](), number * PAGE_SIZE
    for shop, keys in zip(shops, shown, strict=True):
        if wanted := keys[skip : skip + PAGE_SIZE - len(offers)]:
            found = await shelves.find(context, [shop], wanted, hidden=hidden)
            offers += [found[key][0] for key in wanted if key in found]
        skip = max(0, skip - len(keys))
    lines = quoted(context, context.active, offers)
    here = shelves.shops_here(context)
    return Page(
        context.campaign, context.active, filters, number, pages, total, lines, categories, here
    )


async def offer_here(
    context: Context, shop_id: int, name: str, asked_in: int | None = None
) -> Offer:
    """An item that a menu or request named earlier, if it is still within reach.

    A request can be answered from another channel than the one that it was `asked_in`. If that
    cannot be found, like an archived thread, it is enough that the shop sold there at the time.
    """
    shop, places = context.campaign.shop(shop_id), context.caller.places
    if shop and asked_in:
        places += context.caller.channels.places_of(asked_in) or (shop.place_id,)
    shops = [shop] if shop and shop.sells_in(places) else []
    found = await shelves.find(context, shops, [fold(name)], hidden=context.is_gm)
    if not found:
        raise shelves.delisted(name)
    return found[fold(name)][0]
