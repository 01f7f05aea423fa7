"""Buying an item."""

from msgspec.structs import replace

from bot.catalog.item import Item
from bot.errors import Refusal
from bot.model.character import Character, Holding
from bot.model.entry import Detail, Entry, Kind
from bot.rules import debt
from bot.services.core.context import delisted
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import orders
from bot.services.trade.orders import Order
from bot.text import bold, fold


async def buy(work: UnitOfWork, order: Order) -> None:
    character = await work.character(order.character)
    if order.index is not None:
        work.require_gm("set an `index`")
    listed, item = await orders.priced(work, order.item, order.cost)
    if item is None:
        advice = "`/shop` shows what it has. For anything else, add a `cost` and a GM decides."
        raise await work.not_listed(order.item, advice)
    detail = Detail(
        item.name,
        item.cost,
        order.quantity,
        listed=listed is not None,
        index=order.index or (listed.index if listed else None),
        modifier=order.modifier,
        reason=orders.modifier_reason(work, order),
    )
    await _purchase(work, character, listed, detail)


async def buy_as_shown(work: UnitOfWork, character_id: int | None, shown: Item, terms: str) -> None:
    """The shop's Buy button: that item, at that cost, on the terms that its page gave."""
    character = await (work.in_play(character_id) if character_id else work.character(None))
    detail = Detail(shown.name, shown.cost, listed=True, index=shown.index)
    listed = await _still_listed(work, detail)
    deal = work.procedure(character).purchase(character, shown.cost, work.terms(index=shown.index))
    if deal.terms != terms:
        work.ask(f"For {bold(character.name)} as things now stand: {deal.terms}", "Buy")
    await _purchase(work, character, listed, detail)


async def approve(work: UnitOfWork, request: Entry) -> None:
    character = await work.in_play(request.character_id)
    listed = await _still_listed(work, request.detail) if request.detail.listed else None
    if not listed and (twin := await work.listed(request.detail.name)):
        hidden = ", hidden" if twin.hidden else ""
        work.ask(
            f"The shop has {bold(twin.name)} at cost {twin.cost}{hidden}. Approve "
            f"it at cost {request.detail.cost} anyway?",
            "Approve anyway",
        )
    await _purchase(work, character, listed, replace(request.detail, note=""), request.number)


async def _still_listed(work: UnitOfWork, detail: Detail) -> Item:
    listed = await work.listed(detail.name)
    if listed is None or fold(listed.name) != fold(detail.name):
        raise delisted(detail.name)
    if (listed.cost, listed.index) != (detail.cost, detail.index):
        raise Refusal(
            f"The price of {bold(detail.name)} has changed since then: it is now cost "
            f"{listed.cost}. Nothing was bought; `/shop` shows the new terms."
        )
    return listed


async def _purchase(
    work: UnitOfWork,
    character: Character,
    listed: Item | None,
    detail: Detail,
    approved: int | None = None,
) -> None:
    assert detail.cost is not None
    orders.require_free_to_trade(work, character)
    stock = listed.stock if listed else None
    if stock is not None and stock < detail.quantity:
        left = f"has only {stock:,} left in stock" if stock else "is sold out"
        raise Refusal(f"{bold(detail.name)} {left}. A GM restocks it with `/gm catalog edit`.")
    terms = work.terms(detail.modifier, detail.index)
    deal = work.procedure(character).purchase(character, detail.cost, terms)
    if deal.check and detail.quantity > 1:
        raise Refusal(
            f"{bold(detail.name)} needs a roll, so it is bought singly. Leave `quantity` out."
        )
    holding = orders.as_held(character, Holding(detail.name, detail.cost, False, detail.quantity))
    items = character.with_items(holding).items  # Refuses a full inventory before any roll.

    needs_gm = deal.needs_gm if listed else "the shop does not list it"
    if needs_gm and not work.is_gm:
        await work.request(Kind.ASKED_TO_BUY, character, replace(detail, note=needs_gm))
        return

    result = deal.resolve(work.die)
    after, note = result.purse, result.note
    if result.traded:
        after = replace(after, items=items)
    if result.owes:
        after = debt.owe(after, work.debt_for(detail.name))
        if after.debt:
            note = f"With no Wealth to pay, they go into debt. {note}".strip()
    if result.traded and listed and stock is not None:
        sold = replace(listed, stock=stock - detail.quantity)
        work.writes.item(work.campaign.id, fold(listed.name), sold)
        detail = replace(detail, from_stock=True)
    work.record(
        Kind.BOUGHT if result.traded else Kind.NOT_BOUGHT,
        (character, after),
        detail=replace(detail, roll=result.roll, note=note, choice=after.unpaid is not None),
        about=approved,
    )
