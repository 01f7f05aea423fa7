"""Buying an item."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail, Entry
from bot.model.holdings import Holding, ItemInfo
from bot.model.kinds import Kind
from bot.rules import debt
from bot.rules.procedure import Deal, Feature
from bot.services.core import asking, guards
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.items.inventory import receive
from bot.services.shops import browsing, kits, shelves
from bot.services.shops.shelves import Offer
from bot.services.trade import orders
from bot.services.trade.orders import Order
from bot.text import bold


async def buy(work: UnitOfWork, order: Order, *, confirm: bool = False) -> None:
    """With `confirm`, the buyer has not seen the item's terms, and is shown them first."""
    character = await work.character(order.character)
    if order.index is not None:
        work.require_gm("set an `index`")
    if order.index or order.take or order.helper:
        work.rules.require_options(
            index=(order.index, Feature.INDEX),
            take=(order.take, Feature.TAKING),
            helper=(order.helper, Feature.HELPERS),
        )
    shops = shelves.shops_here(work, order.shop)
    offers = await shelves.offers_of(work, shops, order.item)
    enough = (o for o in offers if o.item.stock is None or o.item.stock >= order.quantity)
    offer = next(enough, offers[0] if offers else None)
    priced = orders.priced(work, order, offer)
    if priced is None:
        advice = (
            "`/shop` shows what is sold. For anything else, add a `cost` and a GM decides. For a "
            "bribe or a favour, add `service:True` too."
        )
        if order.shop:
            advice = "Leave `shop` out to try every shop here."
        raise await shelves.not_listed(work, shops, order.item, advice)
    helper = await work.anyone(order.helper, "helper") if order.helper else None
    listed = detail_of(work, offer) if offer else priced
    detail = replace(
        listed,
        cost=priced.cost,
        read_as=priced.read_as,
        price=priced.price,
        quantity=order.quantity,
        index=order.index or listed.index,
        service=order.service or listed.service,
        take=order.take,
        helper_id=helper.id if helper else None,
    )
    detail = orders.with_modifiers(work, character, order, detail)
    if confirm and not (deal := deal_for(work, character, offer, detail, helper)).is_free:
        work.ask(f"Buy {bold(detail.name)} at cost {detail.cost}? {deal.terms}", "Buy")
    await purchase(work, character, offer, detail)


def detail_of(context: Context, offer: Offer) -> Detail:
    item, shop = offer.item, offer.shop
    return Detail(
        item.name,
        offer.cost,
        listed=True,
        shop_id=shop.id,
        shop=shop.name if len(context.campaign.shops) > 1 else "",
        index=item.index,
        service=item.service,
    )


async def buy_as_shown(work: UnitOfWork, buyer_id: int | None, shown: Detail, terms: str) -> None:
    """The shop's Buy button: that item, for that buyer, on the terms that its page gave."""
    character, offer = await work.character(None), await _still_offered(work, shown)
    deal = deal_for(work, character, offer, shown)
    if character.id != buyer_id:
        who = bold(character.name)
        work.ask(f"You now play {who}. Buy {bold(shown.name)} for them? {deal.terms}", "Buy")
    elif deal.terms != terms:
        work.ask(f"For {bold(character.name)} as things now stand: {deal.terms}", "Buy")
    await purchase(work, character, offer, shown)


async def approve(work: UnitOfWork, request: Entry) -> None:
    character, detail = await work.in_play(request.character_id), request.detail
    offer = await _still_offered(work, detail, request.channel_id) if detail.listed else None
    shops = work.campaign.shops
    if not offer and (twins := await shelves.offers_of(work, shops, detail.name, whole=True)):
        twin = twins[0]
        work.ask(
            f"{bold(twin.shop.name)} has {bold(twin.item.name)} at cost {twin.cost}"
            f"{', hidden' if twin.item.hidden else ''}. Approve it at cost {detail.cost} anyway?",
            "Approve anyway",
        )
    await purchase(work, character, offer, replace(detail, note=""), request)


async def help_with(work: UnitOfWork, number: int) -> None:
    request = await asking.still_waiting(work, number, frozenset({Kind.ASKED_FOR_HELP}))
    await work.in_play(request.other_id)
    buyer, detail = await work.in_play(request.character_id, anyone=True), request.detail
    offer = await _still_offered(work, detail, request.channel_id) if detail.listed else None
    await purchase(work, buyer, offer, detail, request)
    work.stop_waiting(number)


async def _still_offered(context: Context, detail: Detail, asked_in: int | None = None) -> Offer:
    offer = await browsing.offer_here(context, detail.shop_id, detail.name, asked_in)
    if not detail.read_as and (offer.cost, offer.item.index) != (detail.cost, detail.index):
        raise Refusal(
            f"The price of {bold(detail.name)} has changed since then: it is now cost "
            f"{offer.cost}. Nothing was bought; `/shop` shows the new terms."
        )
    return offer


def _short_of(offer: Offer) -> Refusal:
    name, stock = bold(offer.item.name), offer.item.stock
    if stock:
        return Refusal(f"{name} has only {stock:,} left in stock. Give a smaller `quantity`.")
    when = "A GM restocks it with `/gm shop restock`."
    if offer.shop.restock_at:
        when = f"It is restocked <t:{offer.shop.restock_at}:R>."
    elif offer.shop.restock == "session":
        when = "It is restocked when the next session starts."
    return Refusal(f"{name} is sold out. {when}")


def deal_for(
    context: Context,
    character: Character,
    offer: Offer | None,
    detail: Detail,
    helper: Character | None = None,
) -> Deal[Character]:
    """The purchase as it would go now, or the refusal."""
    assert detail.cost is not None
    guards.require_free_to_trade(context, character)
    if helper:
        guards.require_unfrozen(context, helper)
        if helper.id == character.id:
            raise Refusal("Nobody helps themselves. Name another character in `helper`.")
    if offer and offer.item.stock is not None and offer.item.stock < detail.quantity:
        raise _short_of(offer)
    terms = orders.terms(context, character, detail, helper)
    deal = context.procedure(character).purchase(character, detail.cost, terms)
    if detail.quantity > 1 and not deal.is_free:
        raise Refusal(
            f"{bold(detail.name)} {'needs a roll' if deal.check else 'lowers Wealth'}, so it is "
            "bought singly. Leave `quantity` out."
        )
    return deal


def _holding(offer: Offer | None, detail: Detail) -> Holding:
    """It is owned at its cost before markup, unless a GM gave it another."""
    assert detail.cost is not None
    if offer is None:
        return Holding(
            detail.name, detail.cost, False, detail.quantity, ItemInfo(price=detail.price)
        )
    holding = offer.holding(detail.quantity)
    return holding.at_cost(detail.cost, detail.price) if detail.read_as else holding


async def purchase(
    work: UnitOfWork,
    character: Character,
    offer: Offer | None,
    detail: Detail,
    answered: Entry | None = None,
) -> Entry | None:
    """Buy it, or return None once the request that must come first is posted."""
    helper = await work.in_play(detail.helper_id, anyone=True) if detail.helper_id else None
    deal = deal_for(work, character, offer, detail, helper)
    items = character.items
    if not detail.service:  # A full inventory is refused before any roll.
        items = receive(character, [_holding(offer, detail)]).items
    needs_gm = deal.needs_gm if offer else "the shop does not list it"
    if needs_gm and not work.is_gm and not answered:
        asked = replace(detail, note=needs_gm, part_of=0)
        await asking.request(work, Kind.ASKED_TO_BUY, asked, character, *filter(None, [helper]))
        return None
    if helper and not (answered and answered.kind is Kind.ASKED_FOR_HELP):
        allowed = replace(detail, note=needs_gm)
        await asking.request(work, Kind.ASKED_FOR_HELP, allowed, character, helper, after=answered)
        return None
    if helper and needs_gm and not detail.note and not work.is_gm:
        raise Refusal(f"That now needs a GM because {needs_gm}. Decline, so that they can ask one.")

    result = deal.resolve(work.die)
    after, note = replace(result.purse, items=items) if result.traded else result.purse, result.note
    if result.traded:
        after = kits.after_trading(work, after)
    if result.owes:
        after = debt.owe(after, work.debt_for(character, detail.name))
        if after.debt:
            note = f"With no Wealth to pay, they go into debt. {note}".strip()
    if result.traded and offer and offer.listing and offer.item.stock is not None:
        sold = work.move_stock(offer.listing, offer.item.stock - detail.quantity)
        detail = replace(detail, from_stock=True, serial=sold.serial)
    if not result.roll:
        detail = replace(detail, modifier=0, tag=None, take=None)
    steps = [(character, after)]
    if helper:
        left = result.helper_wealth
        steps.append((helper, helper if left is None else helper.with_wealth(left)))
    choice = after.unpaid is not None
    return work.record(
        Kind.BOUGHT if result.traded else Kind.NOT_BOUGHT,
        *steps,
        detail=replace(
            detail, roll=result.roll, side_rolls=result.side_rolls, note=note, choice=choice
        ),
        about=answered.number if answered else None,
    )
