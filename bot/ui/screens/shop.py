"""The shop's pages, and the page for one item."""

from dataclasses import replace
from functools import partial
from itertools import groupby

import discord
from discord import ButtonStyle

from bot.catalog.item import Item
from bot.rules.tag_and_tally.costs import COST_NAMES
from bot.services.shops import browsing
from bot.services.shops.browsing import Filters, Page, Quote
from bot.services.trade import buying
from bot.text import bold, clip, count, fold, plain
from bot.ui.interaction.invocation import Invocation
from bot.ui.views.message import NEUTRAL, Button, Control, Message, Select, option, page_buttons
from bot.ui.views.sentences import dotted, lines

HEADING = 40


def _facts(item: Item, quote: Quote | None) -> str:
    facts = [
        f"cost {item.cost}",
        quote.label if quote else "",
        f"{item.stock:,} left" if item.stock else "",
        "hidden" if item.hidden else "",
    ]
    return dotted(*facts)


def _intro(page: Page) -> str:
    campaign, character = page.campaign, page.character
    if character is None:
        return "Make a character with `/character create` to see your odds."
    procedure = campaign.rule_set.procedure(character)
    wealth = procedure.wealth(character, campaign.calendar)
    return lines(
        f"{bold(character.name)} has {procedure.wealth_name} **{wealth}**. {procedure.odds_hint}",
        "🧊 A GM has frozen trading." if campaign.frozen or character.frozen else "",
        "Your last purchase is not paid for yet: press a button on its roll, or in `/debt`."
        if character.unpaid
        else "",
    )


def _page(page: Page) -> Message:
    filters, number = page.filters, page.number
    rows = []
    for category, group in groupby(page.lines, key=lambda line: line[0].category):
        if category and not filters.search:
            rows.append(f"__{plain(clip(category, HEADING))}__")
        rows += [f"{bold(item.name)} · {_facts(item, quote)}" for item, quote in group]
    empty = "Nothing matches. `/shop` by itself shows everything."
    if filters == Filters():
        empty = "The shop is empty. A GM fills it with `/gm catalog import`, `add`, or `/gm setup`."
    embed = discord.Embed(
        title="🛒 Shop", description=f"{_intro(page)}\n\n{lines(*rows) or empty}", colour=NEUTRAL
    )
    shown = [
        filters.category,
        filters.search and f"“{filters.search}”",
        "affordable" if filters.affordable else "",
    ]
    footer = [
        f"Page {number + 1} of {page.pages:,}",
        count(page.total, "item"),
        *filter(None, shown),
    ]
    embed.set_footer(text=" · ".join(footer))

    controls: list[Control] = []
    names, categories = [item.name for item, _ in page.lines], ["", *page.categories]

    async def pick_item(call: Invocation) -> None:
        await _show_item(call, names[int(call.values[0])], filters, number)

    async def pick_category(call: Invocation) -> None:
        await show(replace(filters, category=categories[int(call.values[0])]), call)

    if names:
        items = [option(i.name, n, hint=i.description) for n, (i, _) in enumerate(page.lines)]
        controls.append(Select("Pick an item to see or buy", items, pick_item))
    if page.categories:
        options = [
            option(name or "All categories", n, chosen=fold(name) == fold(filters.category))
            for n, name in enumerate(categories)
        ]
        controls.append(Select("Category", options, pick_category))
    controls += page_buttons(number, page.pages, partial(show, filters))
    return Message(embeds=[embed], controls=controls)


async def show(filters: Filters, call: Invocation, number: int = 0) -> None:
    await call.show(_page(await browsing.page(await call.context(), filters, number)))


async def _show_item(call: Invocation, name: str, filters: Filters, number: int) -> None:
    context = await call.context()
    item, quote = await browsing.detail(context, name)
    embed = discord.Embed(
        title=plain(item.name), description=plain(item.description), colour=NEUTRAL
    )
    embed.add_field(name="Cost", value=f"{item.cost} · {COST_NAMES[item.cost]}")
    if item.category:
        embed.add_field(name="Category", value=plain(item.category))
    if item.stock is not None:
        embed.add_field(name="Stock", value=f"{item.stock:,}")
    terms = ""
    if quote and (deal := quote.deal):
        approval = f"It needs a GM because {deal.needs_gm}." if deal.needs_gm else ""
        embed.add_field(name="At stake", value=lines(terms := deal.terms, approval), inline=False)
    elif quote:
        embed.add_field(name=quote.label.capitalize(), value=quote.barred, inline=False)
    shopper = context.active.id if context.active else None

    async def back(call: Invocation) -> None:
        await show(filters, call, number)

    async def buy(call: Invocation) -> None:
        await call.commit(buying.buy_as_shown, shopper, item, terms)
        await back(call)

    barred = quote is not None and quote.deal is None
    buttons = [
        Button("Buy", buy, ButtonStyle.success, disabled=barred),
        Button("Back", back, once=False),
    ]
    await call.show(Message(embeds=[embed], controls=buttons))
