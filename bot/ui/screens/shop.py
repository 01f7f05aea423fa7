"""Browsing the shop: its pages, one item, and the cart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.model.shop import CartLine
from bot.services.characters import characters
from bot.services.shops import browsing, kits
from bot.services.shops.browsing import Filters, Page
from bot.services.trade import buying, cart
from bot.services.trade.cart import Priced
from bot.text import fold
from bot.ui.interaction.invocation import Invocation
from bot.ui.screens import kits as kit_screen
from bot.ui.views import shop as views
from bot.ui.views.message import OPTIONS, Button, Control, Message, Select, option, page_buttons


def _next_step(buyer_id: int, has_kits: bool) -> Button:
    """For a character in creation."""
    if has_kits:
        return Button("Take a kit", lambda c: kit_screen.show(c, buyer_id), emoji="🎒", once=False)
    return Button("Start play", lambda c: c.commit(characters.start_play, buyer_id))


@dataclass(frozen=True, slots=True)
class Browser:
    """A place in the shop. Each handler reads the shop afresh, and keeps only names and ids."""

    filters: Filters
    number: int = 0

    async def show(self, call: Invocation, note: str = "") -> None:
        context = await call.context()
        page, buyer = await browsing.page(context, self.filters, self.number), context.active
        in_cart = await cart.priced(context, buyer) if buyer else []
        here = replace(self, number=page.number)
        controls = here._menus(page)
        controls += page_buttons(page.number, page.pages, here._turn_to)
        if buyer and in_cart:
            controls += [
                here._check_out(buyer.id, in_cart),
                Button("Cart", here.show_cart, once=False),
            ]
        if buyer and buyer.in_creation:
            has_kits = bool(await kits.within_reach(context.campaign, context.records, buyer))
            controls.append(_next_step(buyer.id, has_kits))
        await call.show(Message(note, [views.listing(page, in_cart)], controls))

    async def _turn_to(self, call: Invocation, number: int) -> None:
        await replace(self, number=number).show(call)

    def _menus(self, page: Page) -> list[Control]:
        lines = [CartLine(offer.shop.id, offer.item.name) for offer, _ in page.lines]
        items = [
            option(o.item.name, n, hint=o.item.description) for n, (o, _) in enumerate(page.lines)
        ]
        buyable = [
            option(offer.item.name, n, hint=f"Cost {offer.cost} · {quote.label}")
            for n, (offer, quote) in enumerate(page.lines)
            if quote and quote.deal
        ]
        menus: list[Control] = []
        if items:
            menus.append(
                Select(
                    "Pick an item to see or buy",
                    items,
                    lambda c: self.show_item(c, lines[int(c.values[0])]),
                )
            )
        if buyable:
            menus.append(
                Select(
                    "Add to cart",
                    buyable,
                    lambda c: self._add(c, [lines[n] for n in sorted(map(int, c.values))]),
                    len(buyable),
                )
            )
        narrowed = page.filters.search and page.pages == 1 and not page.filters.category
        if page.categories and not narrowed:
            menus.append(self._filter("category", "All categories", list(page.categories.values())))
        if len(page.shops) > 1 and not (narrowed and page.filters.shop is None):
            menus.append(self._filter("shop", "All shops here", [shop.name for shop in page.shops]))
        return menus

    def _filter(self, field: str, everything: str, names: Sequence[str]) -> Select:
        current = fold(getattr(self.filters, field) or "")
        choices = ("", *names[: OPTIONS - 1])
        options = [
            option(name or everything, n, chosen=fold(name) == current)
            for n, name in enumerate(choices)
        ]

        async def pick(call: Invocation) -> None:
            name = choices[int(call.values[0])]
            if field == "shop":
                await Browser(replace(self.filters, shop=name or None, category="")).show(call)
            else:
                await Browser(replace(self.filters, category=name)).show(call)

        return Select(field.title(), options, pick)

    async def _add(self, call: Invocation, lines: Sequence[CartLine]) -> None:
        await call.commit(cart.add, lines)
        await self.show(call)

    async def show_item(self, call: Invocation, line: CartLine) -> None:
        context = await call.context()
        offer, buyer = await browsing.offer_here(context, line.shop_id, line.name), context.active
        ((_, quote),) = browsing.quoted(context, buyer, [offer])
        buyer_id, shown = buyer.id if buyer else None, buying.detail_of(context, offer)
        terms = quote.deal.terms if quote and quote.deal else ""

        async def buy(call: Invocation) -> None:
            await call.commit(buying.buy_as_shown, buyer_id, shown, terms)
            await self.show(call)

        barred = quote is not None and quote.deal is None
        buttons = [
            Button("Buy", buy, ButtonStyle.success, disabled=barred),
            Button("Add to cart", lambda c: self._add(c, [line]), disabled=barred),
            Button("Back", self.show, once=False),
        ]
        embed = views.item_page(context.campaign, buyer, offer, quote, for_gm=context.is_gm)
        await call.show(Message(embeds=[embed], controls=buttons))

    def _check_out(self, buyer_id: int, shown: Sequence[Priced]) -> Button:
        async def check_out(call: Invocation) -> None:
            if stopped := await call.commit(cart.check_out, buyer_id, shown):
                await self.show_cart(call, stopped)
            else:
                await self.show(call)

        return Button("Check out", check_out, ButtonStyle.success, "🛒")

    async def show_cart(self, call: Invocation, note: str = "") -> None:
        context = await call.context()
        buyer = await context.character(None)
        shown = await cart.priced(context, buyer)

        async def take_out(call: Invocation) -> None:
            await call.commit(cart.take_out, [shown[int(n)].line for n in call.values])
            await self.show_cart(call)

        controls: list[Control] = []
        if options := [option(each.line.name, n) for n, each in enumerate(shown)]:
            controls += [
                Select("Take out", options, take_out, len(options)),
                self._check_out(buyer.id, shown),
            ]
        controls.append(Button("Back", self.show, once=False))
        await call.show(Message(note, [views.cart_page(context.campaign, buyer, shown)], controls))
