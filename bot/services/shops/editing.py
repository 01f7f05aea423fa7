"""A GM's changes to single catalog items."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.catalog.catalog import bundled
from bot.catalog.item import Item
from bot.catalog.prices import parse_cost
from bot.errors import Refusal
from bot.model.campaign import Removal
from bot.services.core.unit_of_work import Change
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


def _edited(change: Change, item: Item, edit: Edit) -> Item:
    return Item(
        checked_name(edit.name or item.name),
        item.cost if edit.cost is None else parse_cost(edit.cost, change.campaign.currency),
        _text(edit.category, item.category, "category", limits.NAME_LENGTH),
        _text(edit.description, item.description, "description", limits.DESCRIPTION_LENGTH),
        item.stock if edit.stock is None else None if edit.stock == UNLIMITED else edit.stock,
        item.hidden if edit.hidden is None else edit.hidden,
        item.index if edit.index is None else None if edit.index == NO_INDEX else edit.index,
    )


def _summary(item: Item) -> str:
    stock = "" if item.stock is None else f", {item.stock:,} in stock"
    return f"{item.name} (cost {item.cost}{stock}{f', Index {item.index}' if item.index else ''})"


def restocked(change: Change) -> None:
    """Mark every cached copy of this catalog as out of date."""
    change.save(replace(change.campaign, catalog_version=change.campaign.catalog_version + 1))


async def _put(change: Change, item: Item, *, new_name: bool) -> None:
    key = fold(item.name)
    if new_name and (taken := (await change.catalog()).get(key, hidden=True)):
        raise Refusal(f"The shop already has {bold(taken.name)}. `/gm catalog edit` changes it.")
    change.writes.item(change.campaign.id, key, item)
    change.writes.removal(change.campaign.id, key, None)


def _take_out(change: Change, item: Item) -> None:
    key = fold(item.name)
    change.writes.item(change.campaign.id, key, None)
    if bundled(change.campaign.catalog).get(key, hidden=True):
        change.writes.removal(change.campaign.id, key, Removal(item.name))


async def _existing(change: Change, name: str) -> Item:
    if item := await change.listed(name):
        return item
    raise await change.not_listed(name, "`/gm catalog add` makes a new item.", "name")


def _finish(change: Change, note: str, *, secret: bool) -> str:
    """Returns what to tell the GM in private, when the table must not know."""
    restocked(change)
    change.announce([note], public=not secret)
    return f"{plain(note)} It is hidden, so the table was not told." if secret else ""


async def add(change: Change, edit: Edit) -> str:
    change.require_gm()
    item = _edited(change, Item("", 0), edit)
    require_room(len(await change.catalog()) + 1)
    await _put(change, item, new_name=True)
    return _finish(change, f"New in the shop: {_summary(item)}.", secret=item.hidden)


async def edit(change: Change, name: str, edit: Edit) -> str:
    change.require_gm()
    old = await _existing(change, name)
    new = _edited(change, old, edit)
    if new == old:
        raise Refusal(f"That changes nothing about {bold(old.name)}. Give a new value to set.")
    renamed = fold(new.name) != fold(old.name)
    await _put(change, new, new_name=renamed)
    if renamed:
        _take_out(change, old)
    what = "New" if old.hidden and not new.hidden else "Changed"
    return _finish(change, f"{what} in the shop: {_summary(new)}.", secret=new.hidden)


async def remove(change: Change, name: str) -> str:
    change.require_gm()
    item = await _existing(change, name)
    _take_out(change, item)
    return _finish(change, f"Gone from the shop: {item.name}.", secret=item.hidden)
