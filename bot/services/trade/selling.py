"""Selling an item."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character, Holding
from bot.model.entry import Detail, Entry, Kind
from bot.rules.house import HouseRule
from bot.rules.procedure import Deal
from bot.services.core.context import Context, held, not_held, unlabelled
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import orders
from bot.services.trade.orders import Order
from bot.text import bold, fold

ASK = "Ask the GM"
BOUGHT_GEAR = "it was bought, not found"
UNRECORDED = "it is a find that no GM has entered"


async def sell(work: UnitOfWork, order: Order) -> None:
    character = await work.character(order.character)
    orders.require_free_to_trade(work, character)
    if stacks := held(character, order.item):
        holding = stacks[-1]
        if order.cost is not None:
            raise Refusal(
                f"{bold(character.name)} has {bold(holding.name)} at cost {holding.cost}, and it "
                "sells at that. Leave `cost` out."
            )
        sells = holding.found or not work.procedure(character).sells_only_finds
        doubt = "" if sells else BOUGHT_GEAR
    elif character.stacks(unlabelled(order.item)):
        raise not_held(character, order.item)
    else:
        _, item = await orders.priced(work, order.item, order.cost)
        if item is None:
            advice = "For a find that the GM never entered, add its `cost` and a GM decides."
            raise not_held(character, order.item, advice)
        holding, doubt = Holding(item.name, item.cost, found=True), UNRECORDED
    reason = orders.modifier_reason(work, order)
    detail = Detail(holding.name, holding.cost, modifier=order.modifier, reason=reason)

    deal = _deal(work, character, detail)
    questions = [deal.warning] if deal.warning else []
    if doubt == BOUGHT_GEAR:
        questions.append(f"Only things found in play sell, and {bold(holding.name)} was bought.")
    elif doubt and order.cost is None:
        questions.append(f"{bold(character.name)} has no {bold(holding.name)} on their sheet.")
    needs_gm = "" if work.is_gm else " and ".join(filter(None, [doubt, deal.needs_gm]))
    if questions:
        sale = f"{bold(character.name)}'s sale of {bold(holding.name)}"
        offer = f"A GM can allow {sale}." if needs_gm else f"Go ahead with {sale}?"
        work.ask(" ".join([*questions, offer]), ASK if needs_gm else "Sell anyway")
    given_up = () if doubt == UNRECORDED else (replace(holding, quantity=-1),)
    if needs_gm:
        request = replace(detail, note=needs_gm, items=given_up)
        await work.request(Kind.ASKED_TO_SELL, character, request)
    else:
        _sale(work, character, replace(detail, items=given_up))


async def approve(work: UnitOfWork, request: Entry) -> None:
    character = await work.in_play(request.character_id)
    orders.require_free_to_trade(work, character)
    detail = request.detail
    entered = [stack for stack in held(character, detail.name) if stack.found]
    if entered and not detail.items:  # A GM has put the find on the sheet since.
        detail = replace(detail, cost=entered[-1].cost, items=(replace(entered[-1], quantity=-1),))
    if warning := _deal(work, character, detail).warning:
        work.ask(f"{warning} Approve it anyway?", "Approve anyway")
    _sale(work, character, detail, request.number)


def _deal(context: Context, character: Character, detail: Detail) -> Deal[Character]:
    assert detail.cost is not None
    failures = context.campaign.failed_sales.get(fold(detail.name), 0)
    terms = context.terms(detail.modifier, failed_sales=failures)
    return context.procedure(character).sale(character, detail.cost, terms)


def _sale(
    work: UnitOfWork, character: Character, detail: Detail, approved: int | None = None
) -> None:
    """`detail.items` is what leaves the sheet: nothing, for a find that was never on it."""
    assert detail.cost is not None
    deal = _deal(work, character, detail)
    if detail.items:
        sold, kept = character.with_items(*detail.items), character
    else:
        find = orders.as_held(character, Holding(detail.name, detail.cost, found=True))
        sold, kept = character, character.with_items(find)
    result = deal.resolve(work.die)
    if not result.traded and HouseRule.FREE_RETRIES not in work.campaign.house:
        detail = replace(detail, failed_sales={fold(detail.name): 1})
    work.record(
        Kind.SOLD if result.traded else Kind.NOT_SOLD,
        (character, replace(result.purse, items=(sold if result.traded else kept).items)),
        detail=replace(detail, roll=result.roll, note=result.note, items=()),
        about=approved,
    )
