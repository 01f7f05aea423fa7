"""A GM's changes to single catalog items."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.catalog.catalog import bundled
from bot.catalog.item import Item
from bot.catalog.prices import parse_cost
from bot.errors import Refusal
from bot.model.campaign import Removal
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold, checked, checked_name, fold, plain

UNLIMITED = -1  # As `stock`.
NO_INDEX = 0
CLEAR = "-"  # As `category` or `description`, since Discord cannot send empty text.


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


def require_room(items: int) -> None:
    if items > limits.CATALOG_ITEMS:
        raise Refusal(
            f"That would make {items:,} items; the limit is {limits.CATALOG_ITEMS:,} a catalog. "
            "Remove some, or drop the bundled ones with `/gm setup catalog:none`."
        )


def _text(typed: str | None, old: str, what: str, limit: int) -> str:
    return old if typed is None else "" if typed == CLEAR else checked(typed, what, limit)


def _edited(work: UnitOfWork, item: Item, edit: Edit) -> Item:
    return Item(
        checked_name(edit.name or item.name),
        item.cost if edit.cost is None else parse_cost(edit.cost, work.campaign.currency),
        _text(edit.category, item.category, "category", limits.NAME_LENGTH),
        _text(edit.description, item.description, "description", limits.DESCRIPTION_LENGTH),
        item.stock if edit.stock is None else None if edit.stock == UNLIMITED else edit.stock,
        item.hidden if edit.hidden is None else edit.hidden,
        item.index if edit.index is None else None if edit.index == NO_INDEX else edit.index,
    )


def _summary(item: Item) -> str:
    stock = "" if item.stock is None else f", {item.stock:,} in stock"
    return f"{item.name} (cost {item.cost}{stock}{f', Index {item.index}' if item.index else ''})"


def restocked(work: UnitOfWork) -> None:
    """Mark every cached copy of this catalog as out of date."""
    work.save(replace(work.campaign, catalog_version=work.campaign.catalog_version + 1))


async def _put(work: UnitOfWork, item: Item, *, new_name: bool) -> None:
    key = fold(item.name)
    if new_name and (taken := (await work.catalog()).get(key, hidden=True)):
        raise Refusal(f"The shop already has {bold(taken.name)}. `/gm catalog edit` changes it.")
    work.writes.item(work.campaign.id, key, item)
    work.writes.removal(work.campaign.id, key, None)


def _take_out(work: UnitOfWork, item: Item) -> None:
    key = fold(item.name)
    work.writes.item(work.campaign.id, key, None)
    if bundled(work.campaign.catalog).get(key, hidden=True):
        work.writes.removal(work.campaign.id, key, Removal(item.name))


async def _existing(work: UnitOfWork, name: str) -> Item:
    if item := await work.listed(name):
        return item
    raise await work.not_listed(name, "`/gm catalog add` makes a new item.", "name")


def _finish(work: UnitOfWork, note: str, *, secret: bool) -> str:
    """Returns what to tell the GM in private, when the table must not know."""
    restocked(work)
    work.announce([note], public=not secret)
    return f"{plain(note)} It is hidden, so the table was not told." if secret else ""


async def add(work: UnitOfWork, edit: Edit) -> str:
    work.require_gm()
    item = _edited(work, Item("", 0), edit)
    require_room(len(await work.catalog()) + 1)
    await _put(work, item, new_name=True)
    return _finish(work, f"New in the shop: {_summary(item)}.", secret=item.hidden)


async def edit(work: UnitOfWork, name: str, edit: Edit) -> str:
    work.require_gm()
    old = await _existing(work, name)
    new = _edited(work, old, edit)
    if new == old:
        raise Refusal(f"That changes nothing about {bold(old.name)}. Give a new value to set.")
    renamed = fold(new.name) != fold(old.name)
    await _put(work, new, new_name=renamed)
    if renamed:
        _take_out(work, old)
    what = "New" if old.hidden and not new.hidden else "Changed"
    return _finish(work, f"{what} in the shop: {_summary(new)}.", secret=new.hidden)


async def remove(work: UnitOfWork, name: str) -> str:
    work.require_gm()
    item = await _existing(work, name)
    _take_out(work, item)
    return _finish(work, f"Gone from the shop: {item.name}.", secret=item.hidden)
