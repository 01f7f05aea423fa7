"""Loot: granted to one character, or left in a pile for players to claim."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.entry import Detail, Entry
from bot.model.holdings import STASH, Container, Holding, ItemInfo, spelled_as_in
from bot.model.ids import EVERYONE
from bot.model.kinds import Kind
from bot.services.core import guards
from bot.services.core.context import Context
from bot.services.core.names import unlabelled
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.items.inventory import receive
from bot.services.shops import costs, item_lists, shelves
from bot.text import bold, checked, checked_name, fit

ALL = "all"  # In a claim, after the item's place in the pile.


async def grant(
    work: UnitOfWork,
    character: str,
    item: str,
    cost: str | None,
    quantity: int,
    description: str | None = None,
) -> None:
    work.require_gm()
    finder, shops = await work.character(character), work.campaign.shops
    offers = await shelves.offers_of(work, shops, item, whole=True)
    if not offers and cost is None:
        raise await shelves.not_listed(
            work, shops, item, "For a new item, add its `cost`.", whole=True
        )
    if offers:
        find = offers[0].holding(quantity, found=True)
    else:
        find = Holding(checked_name(unlabelled(item)), 0, True, quantity, ItemInfo())
    typed = costs.read(work, cost) if cost is not None else None
    if typed:
        find = find.at_cost(typed.cost, typed.price)
    if description:
        text = checked(description, "description", limits.DESCRIPTION_LENGTH)
        info = find.info or ItemInfo(price=None if typed else offers[0].item.price)
        find = replace(find, info=replace(info, description=text))
    detail = Detail(find.name, find.cost, quantity, read_as=typed.read_as if typed else "")
    work.record(Kind.LOOTED, (finder, receive(finder, [find])), detail=detail)


async def make_pile(work: UnitOfWork, items: str) -> None:
    work.require_gm()
    if sum(each.id != STASH for each in await work.records.containers()) >= limits.OPEN_PILES:
        raise Refusal(
            f"The limit is {limits.OPEN_PILES} piles. `To the stash` clears one, and `/gm party` "
            "brings back any that are buried."
        )
    read = await item_lists.read(work, items)
    if unpriced := [bold(each.holding.name) for each in read if not each.has_cost]:
        work.ask(
            f"No shop lists {fit(unpriced, 600, ', ')}, so each would be a find of cost 0, which "
            f"can still be sold. To give one a cost, write the list like {item_lists.EXAMPLE}.",
            "Post the pile",
        )
    pile = Container(work.next_number)
    for each in read:
        pile = pile.with_items(spelled_as_in(pile.items, each.holding))
    work.record(
        Kind.PILE, detail=Detail(transfers=(work.transfer(Container(pile.id), pile.items),))
    )


def contents(pile: Entry) -> tuple[Holding, ...]:
    """What a pile began with. A claim names an item by its place here."""
    return pile.detail.transfers[0].items


async def _pile(context: Context, number: int) -> tuple[Entry, Container]:
    entry, pile = await context.records.entry(number), await context.records.container(number)
    if not (entry and pile.items):
        raise Refusal("That pile is empty. `/stash show` has whatever was swept up.")
    return entry, pile


async def claim(work: UnitOfWork, number: int, picks: Sequence[str]) -> None:
    """Each pick takes one of an item, or all that is left of it."""
    finder = await work.character(None)
    guards.require_unfrozen(work, finder)
    entry, pile = await _pile(work, number)
    left, wanted = {holding.stack: holding for holding in pile.items}, dict[str, Holding]()
    places = {str(place): holding for place, holding in enumerate(contents(entry))}
    for place, _, amount in (each.partition(" ") for each in sorted(picks)):
        if place not in places or (stack := left.get(places[place].stack)) is None:
            name = bold(places[place].name) if place in places else "that"
            raise Refusal(f"Someone has already claimed {name}. Pick from what is left.")
        wanted[place] = stack if amount == ALL else replace(stack, quantity=1)
    claimed = list(wanted.values())
    transfer = work.transfer(pile, (-holding for holding in claimed))
    # The pile may also be posted before people who have not met this character.
    unmet = work.audience != EVERYONE and not await work.known_to(EVERYONE, [finder])
    detail = Detail(transfers=(transfer,), aside=unmet)
    work.record(Kind.CLAIMED, (finder, receive(finder, claimed)), detail=detail, about=number)


async def sweep(work: UnitOfWork, number: int) -> None:
    work.require_gm("sweep up a pile")
    _, pile = await _pile(work, number)
    stash = await work.records.container(STASH)
    transfers = (
        work.transfer(pile, (-holding for holding in pile.items)),
        work.transfer(stash, (spelled_as_in(stash.items, holding) for holding in pile.items)),
    )
    work.record(Kind.SWEPT, detail=Detail(transfers=transfers), about=number)
