"""The shop's pages, the page for one item, the cart, and a shop front."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.catalog.item import Kit
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.services.posts.snapshots import PostSnapshot
from bot.services.shops.browsing import Filters, Page, Quote
from bot.services.shops.shelves import Offer
from bot.services.trade.cart import Priced
from bot.text import bold, clip, count, fit, fold, plain
from bot.ui.views import items
from bot.ui.views.actions import Action
from bot.ui.views.markup import dotted, lines
from bot.ui.views.message import FIELD, NEUTRAL, Button, Message

HEADING = 40


def _facts(offer: Offer, quote: Quote | None) -> str:
    item = offer.item
    price = item.price if offer.cost == item.cost else None  # A markup has no price of its own.
    return dotted(
        f"cost {offer.cost}",
        quote.label if quote else "",
        f"{item.stock:,} left" if item.stock else "",
        clip(items.price(price), 24) if price and price.amount else "",
        "service" if item.service else "",
        "hidden" if item.hidden else "",
    )


def _standing(campaign: Campaign, character: Character) -> str:
    procedure = campaign.rule_set.procedure(character)
    wealth = f"{procedure.wealth_name} **{procedure.wealth(character, campaign.calendar)}**"
    return f"{bold(character.name)} has {wealth}. {procedure.shop_hint(character)}"


def _intro(campaign: Campaign, character: Character | None) -> str:
    if character is None:
        return "Make a character with `/character create` to see your odds."
    unpaid = "Your last purchase is not paid for yet: press a button on its roll, or in `/debt`."
    return lines(
        _standing(campaign, character),
        "🧊 A GM has frozen trading." if campaign.frozen or character.frozen else "",
        unpaid if character.unpaid else "",
    )


def _rows(page: Page) -> list[str]:
    rows, last = [], ""
    several = len(page.shops) > 1 and page.filters.shop is None
    for offer, quote in page.lines:
        category = "" if page.filters.search else page.categories.get(fold(offer.item.category), "")
        heading = dotted(
            *(plain(clip(part, HEADING)) for part in (offer.shop.name * several, category))
        )
        if heading and heading != last:
            rows.append(f"__{heading}__")
        last = heading
        rows.append(f"{bold(offer.item.name)} · {_facts(offer, quote)}")
    return rows


def _cart_line(each: Priced) -> str:
    cost = "" if each.cost is None else f"cost {each.cost}"
    return dotted(bold(clip(each.line.name, 60)), cost, each.quote.label)


def listing(page: Page, cart: Sequence[Priced]) -> discord.Embed:
    filters, campaign = page.filters, page.campaign
    empty = "Nothing matches. `/shop` by itself shows everything."
    if not page.shops:
        empty = "No shop is open in this channel. A GM opens one with `/gm shop open`."
    elif filters == Filters(shop=filters.shop):
        empty = "The shop is empty. A GM fills it with `/gm catalog import`, `add`, or `/gm setup`."
    here = [
        shop.name
        for shop in page.shops
        if filters.shop is None or fold(shop.name) == fold(filters.shop)
    ]
    name = "Shop" if len(campaign.shops) == 1 else plain(here[0]) if len(here) == 1 else "Shops"
    open_here = f"Open here: {fit(list(map(bold, here)), 200, ', ')}." * (len(here) > 1)
    intro = lines(_intro(campaign, page.character), open_here)
    text = f"{intro}\n\n{fit(_rows(page), 3_300) or empty}"
    embed = discord.Embed(title=f"🛒 {name}", description=text, colour=NEUTRAL)
    if cart:
        embed.add_field(name="Your cart", value=fit(list(map(_cart_line, cart)), FIELD))
    footer = dotted(
        f"Page {page.number + 1} of {page.pages:,}",
        count(page.total, "item"),
        filters.category,
        filters.search and f"“{filters.search}”",
        "affordable" if filters.affordable else "",
    )
    return embed.set_footer(text=footer)


def item_page(
    campaign: Campaign, buyer: Character | None, offer: Offer, quote: Quote | None, *, for_gm: bool
) -> discord.Embed:
    item = offer.item
    embed = items.page(item.name, item.description, campaign.rule_set.scale, offer.cost, item.price)
    markup = f" (cost {item.cost} before its markup)" * (offer.cost != item.cost)
    facts = {
        "Shop": plain(offer.shop.name) + markup if markup or len(campaign.shops) > 1 else "",
        "Category": plain(item.category) if fold(item.category) else "",
        "Stock": "" if item.stock is None else f"{item.stock:,}",
        "Service": "It leaves nothing on your sheet." if item.service else "",
    }
    for name, value in facts.items():
        if value:
            embed.add_field(name=name, value=value)
    if buyer:
        embed.set_footer(text=f"Buying for {buyer.name}")
    stakes = None
    if quote and (deal := quote.deal):
        stakes = (
            "At stake",
            lines(deal.terms, deal.needs_gm and f"It needs a GM because {deal.needs_gm}."),
        )
    elif quote:
        stakes = quote.label.capitalize(), quote.barred
    position = len(embed.fields)
    if stakes:
        embed.add_field(name=stakes[0], value=stakes[1], inline=False)
    items.add_details(embed, [detail for detail in item.details if for_gm or not detail.gm_only])
    if stakes:  # It goes last, next to the Buy button.
        embed.remove_field(position).add_field(name=stakes[0], value=stakes[1], inline=False)
    return embed


def cart_page(campaign: Campaign, buyer: Character, cart: Sequence[Priced]) -> discord.Embed:
    rows = []
    for each in cart:
        deal = each.quote.deal
        stakes = deal.stakes if deal and not deal.is_free else ""
        rows.append(lines(_cart_line(each), stakes and f"> {stakes}"))
    advice = "They are bought in this order, up to a payment choice, a refusal or worse terms."
    text = f"{_standing(campaign, buyer)}\n\n{fit(rows, 3_300) or 'Your cart is empty.'}"
    return discord.Embed(title="🛒 Cart", description=text, colour=NEUTRAL).set_footer(text=advice)


def kits_page(taker: Character, kits: Sequence[Kit], footer: str) -> discord.Embed:
    text = f"{bold(taker.name)} takes one, free and with no roll."
    embed = discord.Embed(title="🎒 Starting kits", description=text, colour=NEUTRAL)
    for kit in kits:
        inside = [plain(i.name) + f" ×{i.quantity:,}" * (i.quantity > 1) for i in kit.items]
        embed.add_field(
            name=f"{plain(kit.name)} · level {kit.level}",
            value=fit(inside, 450, ", "),
            inline=False,
        )
    return embed.set_footer(text=footer or None)


def front(snapshot: PostSnapshot) -> Message:
    campaign, entry = snapshot.campaign, snapshot.entry
    shop = campaign.shop(entry.detail.shop_id)
    if shop is None:
        return Message(f"🏚️ {bold(entry.detail.name)} is gone.")
    places = snapshot.entry.detail.places
    state = "Open. Press **Browse** to see what is for sale, with your odds."
    if not shop.sells_in(places):
        state = f"Moved to <#{shop.place_id}>." if shop.is_open else "Closed for now."
    embed = discord.Embed(title=f"🏪 {plain(shop.name)}", description=state, colour=NEUTRAL)
    browse = Button("Browse", Action.BROWSE.on(campaign, entry), ButtonStyle.primary, "🛒")
    return Message(embeds=[embed], controls=[browse] * shop.sells_in(places), may_change=True)
