"""A cost as a member typed it."""

from msgspec import Struct

from bot.catalog.prices import read_typed_cost
from bot.rules.scale import Price
from bot.services.core.context import Context
from bot.text import clip, tidy


class TypedCost(Struct, frozen=True):
    cost: int
    price: Price | None
    read_as: str  # For the answer, since "5" and "12" may be read in different ways.


def read(context: Context, typed: str) -> TypedCost:
    scale = context.rules.scale
    cost, price = read_typed_cost(typed, context.campaign.currency, scale)
    meaning = f"{scale.cost_word} {cost}"
    if price:
        meaning = f"a price of {Price(price.amount, price.currency)}, which is {meaning}"
    return TypedCost(cost, price, f"“{clip(tidy(typed), 100)}” was read as {meaning}.")
