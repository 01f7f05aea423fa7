"""Browsing: what is for sale, and what each price means for a character."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from bot.catalog.catalog import CostKey, find_names
from bot.catalog.item import Item
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.rules.procedure import Barred, Deal
from bot.services.core.context import Context, delisted, unknown
from bot.text import echo, fold

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Quote:
    """What a price means for a character: a deal, or the reason that there is none."""

    label: str
    deal: Deal[Character] | None = None
    barred: str = ""


@dataclass(frozen=True, slots=True)
class Filters:
    search: str = ""
    category: str = ""
    affordable: bool = False


@dataclass(frozen=True)
class Page:
    campaign: Campaign
    character: Character | None
    filters: Filters
    number: int
    pages: int
    total: int
    lines: list[tuple[Item, Quote | None]]
    categories: list[str]


def _quote(context: Context, character: Character, price: CostKey) -> Quote:
    cost, index = price
    try:
        deal = context.procedure(character).purchase(character, cost, context.terms(index=index))
    except Barred as barred:
        return Quote(barred.label, barred=str(barred))
    if deal.check is None:
        return Quote("free", deal)
    return Quote(deal.check.percent + (", if a GM agrees" if deal.needs_gm else ""), deal)


SOLD_OUT = Quote("sold out", barred="It is sold out until a GM restocks it.")


async def quoted(
    context: Context, character: Character | None, items: Iterable[Item]
) -> list[tuple[Item, Quote | None]]:
    stocked = await context.with_stock(list(items))
    prices = {(item.cost, item.index) for item in stocked}
    quotes = {price: _quote(context, character, price) for price in prices} if character else {}
    return [(i, SOLD_OUT if i.stock == 0 else quotes.get((i.cost, i.index))) for i in stocked]


async def page(context: Context, filters: Filters, number: int = 0) -> Page:
    catalog, character = await context.searchable_catalog(), context.active
    categories = catalog.categories(hidden=context.is_gm)
    if filters.category and fold(filters.category) not in categories:
        problem = f"The shop has no category {echo(filters.category)}."
        near = find_names(filters.category, categories.values())
        raise unknown(problem, "`/shop` by itself shows them all.", "category", near)
    prices = None
    if filters.affordable:
        character = await context.character(None)
        prices = frozenset(p for p in catalog.prices if _quote(context, character, p).deal)
    items = catalog.listing(filters.search, filters.category, prices, hidden=context.is_gm)
    if filters.affordable and catalog.has_stock and (gone := await context.records.sold_out()):
        items = [item for item in items if item.stock is None or item.name not in gone]
    pages = max(1, -(-len(items) // PAGE_SIZE))
    number %= pages
    lines = await quoted(context, character, items[number * PAGE_SIZE : (number + 1) * PAGE_SIZE])
    names = list(islice(categories.values(), 24))
    return Page(context.campaign, character, filters, number, pages, len(items), lines, names)


async def detail(context: Context, name: str) -> tuple[Item, Quote | None]:
    item = (await context.catalog()).get(fold(name), hidden=context.is_gm)
    if item is None:
        raise delisted(name)
    return (await quoted(context, context.active, [item]))[0]
