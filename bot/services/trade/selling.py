"""Selling an item."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail, Entry
from bot.model.holdings import Holding, ItemInfo, named
from bot.model.kinds import Kind
from bot.rules.house import HouseRule
from bot.rules.procedure import Deal
from bot.services.core import asking, guards
from bot.services.core.context import Context
from bot.services.core.names import held, not_held, unlabelled
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.items.inventory import receive
from bot.services.shops import kits, shelves
from bot.services.trade import orders
from bot.services.trade.orders import Order
from bot.text import bold, fold

ASK = "Ask the GM"
BOUGHT_GEAR = "it was bought, not found"
UNRECORDED = "it is a find that no GM has entered"


async def _wares(context: Context, character: Character, order: Order) -> tuple[Detail, str]:
    """What is to be sold, and why a GM must allow it. `items` is what leaves the sheet."""
    if stacks := held(character.items, order.item):
        holding = stacks[-1]
        if order.cost is not None:
            raise Refusal(
                f"{bold(character.name)} has {bold(holding.name)} at cost {holding.cost}, and it "
                "sells at that. Leave `cost` out."
            )
        sells = holding.found or not context.procedure(character).sells_only_finds
        detail = Detail(holding.name, holding.cost, items=(replace(holding, quantity=-1),))
        return detail, "" if sells else BOUGHT_GEAR
    if named(character.items, unlabelled(order.item)):
        raise not_held(character.name, character.items, order.item)
    offers = await shelves.offers_of(context, shelves.shops_here(context), order.item)
    offer = replace(offers[0], cost=offers[0].item.cost) if offers else None
    if priced := orders.priced(context, order, offer):
        return priced, UNRECORDED
    advice = "For a find that the GM never entered, add its `cost` and a GM decides."
    raise not_held(character.name, character.items, order.item, advice)


async def sell(work: UnitOfWork, order: Order, *, confirm: bool = False) -> None:
    """With `confirm`, the seller typed another name, and is shown the terms first."""
    character = await work.character(order.character)
    guards.require_free_to_trade(work, character)
    detail, doubt = await _wares(work, character, order)
    detail = orders.with_modifiers(work, character, order, detail)
    deal = _deal(work, character, detail)

    questions = [deal.warning] if deal.warning else []
    if doubt == BOUGHT_GEAR:
        questions.append(f"Only things found in play sell, and {bold(detail.name)} was bought.")
    elif doubt and order.cost is None:
        questions.append(f"{bold(character.name)} has no {bold(detail.name)} on their sheet.")
    needs_gm = "" if work.is_gm else " and ".join(filter(None, [doubt, deal.needs_gm]))
    if questions:
        sale = f"{bold(character.name)}'s sale of {bold(detail.name)}"
        offer = f"A GM can allow {sale}." if needs_gm else f"Go ahead with {sale}?"
        work.ask(" ".join([*questions, offer]), ASK if needs_gm else "Sell anyway")
    elif confirm and deal.check:
        work.ask(f"Sell {bold(detail.name)}? {deal.terms}", "Sell")
    if needs_gm:
        await asking.request(work, Kind.ASKED_TO_SELL, replace(detail, note=needs_gm), character)
    else:
        _sale(work, character, detail, deal)


async def approve(work: UnitOfWork, request: Entry) -> None:
    character, detail = await work.in_play(request.character_id), request.detail
    guards.require_free_to_trade(work, character)
    stacks = held(character.items, detail.name)
    if detail.items:  # It may have been given a note since.
        stacks = [s for s in stacks if (s.cost, s.found) == (detail.cost, detail.items[0].found)]
    else:  # A GM may have put the find on the sheet since.
        stacks = [stack for stack in stacks if stack.found]
    if stacks:
        detail = replace(detail, cost=stacks[-1].cost, items=(replace(stacks[-1], quantity=-1),))
    if (deal := _deal(work, character, detail)).warning:
        work.ask(f"{deal.warning} Approve it anyway?", "Approve anyway")
    _sale(work, character, detail, deal, request.number)


def _deal(context: Context, character: Character, detail: Detail) -> Deal[Character]:
    assert detail.cost is not None
    terms = orders.terms(context, character, detail)
    return context.procedure(character).sale(character, detail.cost, terms)


def _sale(
    work: UnitOfWork,
    character: Character,
    detail: Detail,
    deal: Deal[Character],
    approved: int | None = None,
) -> None:
    assert detail.cost is not None
    if detail.items:
        sold, kept = character.with_items(*detail.items), character
    else:  # A find that was never on the sheet goes there if it does not sell.
        find = Holding(detail.name, detail.cost, True, info=ItemInfo(price=detail.price))
        sold, kept = character, receive(character, [find])
    result = deal.resolve(work.die)
    if not result.roll:
        detail = replace(detail, modifier=0, tag=None)
    if not result.traded and HouseRule.FREE_RETRIES not in work.campaign.house:
        key = work.campaign.sale_key(character, fold(detail.name))
        detail = replace(detail, failed_sales={key: 1})
    after = replace(result.purse, items=(sold if result.traded else kept).items)
    work.record(
        Kind.SOLD if result.traded else Kind.NOT_SOLD,
        (character, kits.after_trading(work, after) if result.traded else after),
        detail=replace(
            detail, roll=result.roll, side_rolls=result.side_rolls, note=result.note, items=()
        ),
        about=approved,
    )
