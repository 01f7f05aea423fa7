"""What buying, selling, giving and looting have in common."""

from msgspec import Struct

from bot import limits
from bot.catalog.item import Item
from bot.catalog.prices import parse_cost
from bot.errors import Refusal
from bot.model.character import Character, Holding
from bot.services.core.context import Context, unlabelled
from bot.text import bold, checked, checked_name


class Order(Struct, frozen=True):
    """A trade as a member typed it."""

    item: str
    cost: str | None = None
    quantity: int = 1
    modifier: int = 0
    reason: str | None = None
    character: str | None = None
    index: int | None = None


def require_unfrozen(context: Context, character: Character) -> None:
    if context.campaign.frozen:
        raise Refusal("The shop is frozen. A GM opens it again with `/gm unfreeze`.")
    if character.frozen:
        raise Refusal(f"{bold(character.name)}'s trading is frozen until a GM uses `/gm unfreeze`.")


def require_paid_up(character: Character) -> None:
    if character.unpaid:
        raise Refusal(
            f"{bold(character.name)} must first choose how to pay for "
            f"{bold(character.unpaid.item)}. `/debt` brings back the buttons."
        )


def require_free_to_trade(context: Context, character: Character) -> None:
    require_unfrozen(context, character)
    require_paid_up(character)


def checked_reason(reason: str | None) -> str:
    return checked(reason or "", "reason", limits.REASON_LENGTH)


def modifier_reason(context: Context, order: Order) -> str:
    reason = checked_reason(order.reason)
    if order.modifier and not reason and not context.is_gm:
        raise Refusal("A `modifier` needs a `reason`: name the tag that hinders or eases you.")
    return reason


async def priced(context: Context, typed: str, cost: str | None) -> tuple[Item | None, Item | None]:
    """The catalog's item of this name, and the item to trade. Either may be missing."""
    listed = await context.listed(typed)
    if cost is None:
        return listed, listed
    if listed and not context.is_gm:
        raise Refusal(
            f"The shop lists {bold(listed.name)} at cost {listed.cost}, so leave `cost` out. A GM "
            "is needed to give it another."
        )
    name = listed.name if listed else checked_name(unlabelled(typed))
    return listed, Item(name, parse_cost(cost, context.campaign.currency))


def as_held(character: Character, holding: Holding) -> Holding:
    """Spell an item as the character already has it, so that it joins that stack."""
    name = next((stack.name for stack in character.stacks(holding.name)), holding.name)
    return Holding(name, holding.cost, holding.found, holding.quantity)
