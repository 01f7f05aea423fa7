"""A character's cart: several items, bought in one post."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.shop import Cart, CartLine
from bot.rules.procedure import Barred, Deal
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import browsing, shelves
from bot.services.shops.browsing import Quote
from bot.services.trade import buying
from bot.text import bold, count, fold

GONE = Quote("not for sale here")


@dataclass(frozen=True)
class Priced:
    """A line of the cart as its owner was shown it."""

    line: CartLine
    cost: int | None
    quote: Quote


async def priced(context: Context, character: Character) -> list[Priced]:
    lines = (await context.records.cart(character.id)).lines
    if not lines:
        return []
    keys = {fold(line.name) for line in lines}
    found = await shelves.find(context, shelves.shops_here(context), keys, hidden=context.is_gm)
    quoted = browsing.quoted(context, character, [o for each in found.values() for o in each])
    quotes = {(o.shop.id, fold(o.item.name)): (o.cost, quote or GONE) for o, quote in quoted}
    return [
        Priced(line, *quotes.get((line.shop_id, fold(line.name)), (None, GONE))) for line in lines
    ]


async def add(work: UnitOfWork, lines: Sequence[CartLine]) -> None:
    character = await work.character(None)
    for line in lines:
        await browsing.offer_here(work, line.shop_id, line.name)
    cart = Cart((*(await work.records.cart(character.id)).lines, *lines))
    if len(cart.lines) > limits.CART_ITEMS:
        raise Refusal(
            f"Your cart has {len(cart.lines) - len(lines)} of the {limits.CART_ITEMS} items that "
            "it can hold. Pick fewer, or press `Check out` first."
        )
    work.writes.cart(work.campaign.id, character.id, cart)


async def take_out(work: UnitOfWork, lines: Sequence[CartLine]) -> None:
    character = await work.character(None)
    left = list((await work.records.cart(character.id)).lines)
    for line in lines:
        if line in left:
            left.remove(line)
    work.writes.cart(work.campaign.id, character.id, Cart(tuple(left)))


def _is_worse(shown: Priced, cost: int, deal: Deal[Character]) -> bool:
    was = shown.quote.deal
    if was is None or shown.cost is None or deal.is_free:
        return was is None and not deal.is_free
    odds, odds_shown = (each.check.odds if each.check else 1 for each in (deal, was))
    changed = deal.stakes != was.stakes or bool(deal.needs_gm) > bool(was.needs_gm)
    return cost > shown.cost or odds < odds_shown or (changed and odds == odds_shown)


async def check_out(work: UnitOfWork, buyer_id: int, shown: Sequence[Priced]) -> str:
    """Returns why it stopped, if anything is left in the cart."""
    buyer, first = await work.character(None), work.next_number
    lines = list((await work.records.cart(buyer.id)).lines)
    if buyer.id != buyer_id or lines != [each.line for each in shown]:
        raise Refusal(
            "Your character or cart has changed since that page. `/shop` shows it afresh."
        )
    why = ""
    for each in shown:
        buyer = await work.character(None)
        try:
            offer = await browsing.offer_here(work, each.line.shop_id, each.line.name)
            detail = replace(buying.detail_of(work, offer), part_of=first)
            if _is_worse(each, offer.cost, deal := buying.deal_for(work, buyer, offer, detail)):
                raise Refusal(
                    f"The terms for {bold(detail.name)} are now worse than you were shown "
                    f"({each.quote.label}). {deal.terms}"
                )
            await buying.purchase(work, buyer, offer, detail)
        except (Refusal, Barred) as refusal:
            if work.next_number == first:
                raise
            why = str(refusal)
            break
        lines.remove(each.line)
    work.writes.cart(work.campaign.id, buyer.id, Cart(tuple(lines)))
    return why and f"{why}\nYour cart keeps {count(len(lines), 'item')}."
