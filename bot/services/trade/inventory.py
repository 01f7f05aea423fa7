"""Items that move without a purchase or sale: gifts, discards and loot."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character, Holding
from bot.model.entry import Detail, Kind
from bot.services.core.context import held, not_held
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import orders
from bot.text import bold


def take(character: Character, typed: str, quantity: int) -> list[Holding]:
    """That many of an item, from as many of its stacks as it takes."""
    stacks = held(character, typed)
    if not stacks:
        raise not_held(character, typed)
    if (have := sum(stack.quantity for stack in stacks)) < quantity:
        raise Refusal(
            f"{bold(character.name)} has only {have:,} of {bold(stacks[0].name)}. Give a smaller "
            "`quantity`."
        )
    taken = []
    for stack in stacks:
        if share := min(quantity, stack.quantity):
            taken.append(replace(stack, quantity=share))
            quantity -= share
    return taken


async def give(work: UnitOfWork, item: str, to: str, quantity: int, character: str | None) -> None:
    giver = await work.character(character)
    receiver = await work.anyone(to, "to")
    if receiver.id == giver.id:
        raise Refusal(f"{bold(giver.name)} already has it. Name another character in `to`.")
    orders.require_free_to_trade(work, giver)
    orders.require_unfrozen(work, receiver)
    for party in (giver, receiver):
        if not work.procedure(party).allows_gifts:
            raise Refusal(
                f"{bold(party.name)} is still in creation, where nothing is given. "
                "`/character ready` starts their play."
            )
    gifts = take(giver, item, quantity)
    work.record(
        Kind.GAVE,
        (giver, giver.with_items(*(-gift for gift in gifts))),
        (receiver, receiver.with_items(*(orders.as_held(receiver, gift) for gift in gifts))),
        detail=Detail(gifts[0].name, quantity=quantity),
    )


async def drop(work: UnitOfWork, item: str, quantity: int, character: str | None) -> None:
    owner = await work.character(character)
    orders.require_unfrozen(work, owner)
    dropped = take(owner, item, quantity)
    work.record(
        Kind.DROPPED,
        (owner, owner.with_items(*(-holding for holding in dropped))),
        detail=Detail(dropped[0].name, quantity=quantity),
    )


async def loot(
    work: UnitOfWork, character: str, item: str, cost: str | None, quantity: int
) -> None:
    work.require_gm()
    finder = await work.character(character)
    _, found = await orders.priced(work, item, cost)
    if found is None:
        raise await work.not_listed(item, "For a new item, add its `cost`.")
    holding = orders.as_held(finder, Holding(found.name, found.cost, True, quantity))
    work.record(
        Kind.LOOTED,
        (finder, finder.with_items(holding)),
        detail=Detail(found.name, found.cost, quantity),
    )
