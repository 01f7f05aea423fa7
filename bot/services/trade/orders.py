"""A trade as a member typed it, and the terms that it brings to a roll."""

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail
from bot.rules.procedure import Feature, Terms
from bot.services.core.context import Context
from bot.services.core.guards import checked_reason
from bot.services.core.names import one_of, unlabelled
from bot.services.shops import costs
from bot.services.shops.shelves import Offer
from bot.text import bold, checked_name, fold


class Order(Struct, frozen=True):
    item: str
    cost: str | None = None
    quantity: int = 1
    modifier: int = 0
    reason: str | None = None
    character: str | None = None
    index: int | None = None
    tag: str | None = None
    take: int | None = None
    helper: str | None = None
    shop: str | None = None
    service: bool = False


def priced(context: Context, order: Order, offer: Offer | None) -> Detail | None:
    """The item's name and cost: as typed, or else as a shop has it. None if neither says."""
    if order.cost is None:
        return Detail(offer.item.name, offer.cost) if offer else None
    if offer and not context.is_gm:
        raise Refusal(
            f"The shop lists {bold(offer.item.name)} at cost {offer.cost}, so leave `cost` out. A "
            "GM is needed to give it another."
        )
    name = offer.item.name if offer else checked_name(unlabelled(order.item))
    typed = costs.read(context, order.cost)
    return Detail(name, typed.cost, read_as=typed.read_as, price=typed.price)


def with_modifiers(context: Context, character: Character, order: Order, detail: Detail) -> Detail:
    if not (order.modifier or order.reason or order.tag):
        return detail
    reason, tag = checked_reason(order.reason), None
    if order.modifier and not reason and not context.is_gm:
        raise Refusal("A `modifier` needs a `reason`: say what makes the roll harder or easier.")
    if order.tag:
        context.rules.require(Feature.TAGS, "Leave `tag` out.")
        advice = "`/sheet` lists their tags, and `/character tag` asks a GM for one."
        name = one_of(order.tag, character.tags, "They have no tag {}.", advice, "tag")
        tag = name, character.tags[name]
    return replace(detail, modifier=order.modifier, reason=reason, tag=tag)


def terms(
    context: Context, character: Character, detail: Detail, helper: Character | None = None
) -> Terms:
    campaign, key = context.campaign, fold(detail.name)
    failed = campaign.failed_sales
    return Terms(
        campaign.calendar_of(character),
        campaign.house,
        detail.modifier,
        detail.index,
        failed.get(campaign.sale_key(character, key), 0) if failed else 0,
        key,
        found=all(holding.found for holding in detail.items),
        tag=detail.tag[1] if detail.tag else 0,
        take=detail.take,
        helper=helper,
    )
