"""A GM's changes to single items in a shop."""

from dataclasses import dataclass

from msgspec.structs import asdict, replace

from bot import limits
from bot.catalog import bundled
from bot.catalog.item import Item
from bot.errors import Refusal
from bot.model.shop import Listing, Shop
from bot.rules.scale import Scale
from bot.services.core.guards import CLEAR
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import costs, restocking, shelves
from bot.services.shops.shelves import Offer
from bot.text import bold, checked, checked_name, fold, plain

UNLIMITED = -1  # As `stock`.
NO_INDEX = 0


@dataclass(frozen=True)
class Edit:
    """What the GM gave. None leaves a value as it is."""

    name: str | None = None
    cost: str | None = None
    category: str | None = None
    description: str | None = None
    stock: int | None = None
    hidden: bool | None = None
    index: int | None = None
    service: bool | None = None


def listing_for(
    item: Item, shop: Shop, scale: Scale, old: Listing | None, *, restocks: bool
) -> Listing:
    """An item as the shop's own. It `restocks` if the GM has just set its stock."""
    return Listing(
        **asdict(item),
        shop_id=shop.id,
        scale=scale.name,
        stocked=shop.restocked,
        serial=old.serial if old and not restocks else 0,  # Or an undo would overfill it.
    )


def _text(typed: str | None, old: str, what: str, limit: int) -> str:
    text = old if typed is None else "" if typed == CLEAR else checked(typed, what, limit)
    return text if fold(text) else ""


def _edited(work: UnitOfWork, item: Item, edit: Edit) -> tuple[Item, str]:
    """The item, and how a typed cost was read."""
    typed = costs.read(work, edit.cost) if edit.cost is not None else None
    if typed and (typed.price or typed.cost != item.cost):
        item = replace(item, cost=typed.cost, price=typed.price)
    if edit.stock is not None:
        stock = None if edit.stock == UNLIMITED else edit.stock
        item = replace(item, stock=stock, full=stock)
    edited = replace(
        item,
        name=checked_name(edit.name or item.name),
        category=_text(edit.category, item.category, "category", limits.NAME_LENGTH),
        description=_text(
            edit.description, item.description, "description", limits.DESCRIPTION_LENGTH
        ),
        hidden=item.hidden if edit.hidden is None else edit.hidden,
        index=item.index if edit.index is None else None if edit.index == NO_INDEX else edit.index,
        service=item.service if edit.service is None else edit.service,
    )
    return edited, typed.read_as if typed else ""


def _summary(item: Item) -> str:
    facts = [
        f"cost {item.cost}",
        "" if item.stock is None else f"{item.stock:,} in stock",
        f"Index {item.index}" if item.index else "",
        "a service" if item.service else "",
    ]
    return f"{item.name} ({', '.join(filter(None, facts))})"


async def _require_free(work: UnitOfWork, shop: Shop, name: str) -> None:
    if taken := await shelves.find(work, [shop], [fold(name)], hidden=True, whole=True):
        name = taken[fold(name)][0].item.name
        raise Refusal(f"The shop already has {bold(name)}. `/gm catalog edit` changes it.")


async def _existing(work: UnitOfWork, shop: Shop, name: str) -> Offer:
    if offers := await shelves.offers_of(work, [shop], name, whole=True):
        return offers[0]
    advice = "`/gm catalog add` makes a new item."
    raise await shelves.not_listed(work, [shop], name, advice, "name", whole=True)


def _take_out(work: UnitOfWork, offer: Offer) -> None:
    shop, name = offer.shop, offer.item.name
    if offer.listing:
        work.put_listing(offer.listing, delete=True)
    if fold(name) in bundled.items(shop.catalog, work.rules.scale):
        work.put_listing(Listing(name, 0, shop_id=shop.id, edits=shop.catalog, removed=True))


async def _finish(
    work: UnitOfWork, shop: Shop, item: Item, verb: str, what: str, read_as: str = ""
) -> str:
    """Returns what to tell the GM in private, when the table must not know."""
    where = shop.name if len(work.campaign.shops) > 1 else "the shop"
    note = f"{verb} {where}: {what}. {read_as}".rstrip()
    await restocking.top_up_offer(work, shop.id)
    on_show = shop.sells_in(work.caller.places) and not shop.rotate
    work.announce([note], public=on_show and not item.hidden)
    if item.hidden:
        return f"{plain(note)} It is hidden, so the table was not told."
    return (
        ""
        if on_show
        else f"{plain(note)} Players here may not see it in the shop, so only you are told."
    )


async def add(work: UnitOfWork, edit: Edit, shop_name: str | None = None) -> str:
    work.require_gm()
    shop = shelves.shop_named(work, shop_name)
    item, read_as = _edited(work, Item("", 0), edit)
    await _require_free(work, shop, item.name)
    work.put_listing(listing_for(item, shop, work.rules.scale, None, restocks=True))
    await shelves.require_room(work)
    return await _finish(work, shop, item, "New in", _summary(item), read_as)


async def edit(work: UnitOfWork, name: str, edit: Edit, shop_name: str | None = None) -> str:
    work.require_gm()
    shop = shelves.shop_named(work, shop_name)
    old = await _existing(work, shop, name)
    new, read_as = _edited(work, old.item, edit)
    if new == old.item:
        raise Refusal(f"That changes nothing about {bold(new.name)}. Give a new value to set.")
    listing = listing_for(new, shop, work.rules.scale, old.listing, restocks=edit.stock is not None)
    if fold(new.name) != fold(old.item.name):  # Under a new name it is the GM's own.
        await _require_free(work, shop, new.name)
        _take_out(work, old)
        restocking.rename_offer(work, shop.id, fold(old.item.name), fold(new.name))
    else:
        listing = replace(listing, edits=old.listing.edits if old.listing else shop.catalog)
    work.put_listing(listing)
    what = "New in" if old.item.hidden and not new.hidden else "Changed in"
    return await _finish(work, shop, new, what, _summary(new), read_as)


async def remove(work: UnitOfWork, name: str, shop_name: str | None = None) -> str:
    work.require_gm()
    shop = shelves.shop_named(work, shop_name)
    old = await _existing(work, shop, name)
    _take_out(work, old)
    return await _finish(work, shop, old.item, "Gone from", old.item.name)
