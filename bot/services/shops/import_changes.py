"""What an imported row makes of the item that a shop has, and how to say so."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot import limits
from bot.catalog.files.reading import Listed
from bot.catalog.item import Item, ItemDetail, Kit
from bot.text import clip, count, fold

_UNSET = Item("", 0)
_BUNDLED_FIELDS = ("category", "description", "price", "service")


def merged(listed: Listed, old: Item | None) -> Item:
    """An update keeps what the file does not mention: a hidden item stays hidden."""
    new = listed.item
    if old is None:
        return replace(new, full=_full(listed, new.stock, None))
    keeps_price = new.price is None and new.cost == old.cost and "price" not in listed.given
    updated = replace(
        old,
        **{field: getattr(new, field) for field in ("name", "cost", *listed.given - {"price"})},
        price=old.price if keeps_price else new.price,
        details=_merged_details(listed, old.details),
    )
    return replace(updated, full=_full(listed, updated.stock, old))


def _full(listed: Listed, stock: int | None, old: Item | None) -> int | None:
    """What a restock refills to. Only an export states it; any other file sets it with a stock."""
    if "full" not in listed.given and old and old.stock == stock:
        return old.full
    return stock if stock is None or listed.item.full is None else listed.item.full


def _merged_details(listed: Listed, old: tuple[ItemDetail, ...]) -> tuple[ItemDetail, ...]:
    if not old or old == listed.item.details:
        return listed.item.details
    given = set(map(fold, listed.detail_labels))
    details = (*listed.item.details, *(it for it in old if fold(it.label) not in given))
    return old if set(details) == set(old) else details[: limits.DETAILS_PER_ITEM]


def without_bundled(item: Item, bundled: Item) -> Item:
    """Only what the GM gave an item that began as a bundled one."""
    same = (field for field in _BUNDLED_FIELDS if getattr(item, field) == getattr(bundled, field))
    return replace(item, **{field: getattr(_UNSET, field) for field in same})


def describe(changed: Iterable[tuple[Item, Item]]) -> list[str]:
    """A line for each item. Changes of stock or secrecy, which a GM may not expect, come first."""
    ordered = sorted(
        changed, key=lambda it: (it[0].stock, it[0].hidden) == (it[1].stock, it[1].hidden)
    )
    return [f"{old.name}: {', '.join(_differences(old, new))}" for old, new in ordered]


def _differences(old: Item, new: Item) -> Iterator[str]:
    for field, unset in {
        "stock": "unlimited",
        "cost": "",
        "price": "none",
        "name": "",
        "category": "none",
        "index": "usual",
    }.items():
        if (pair := (getattr(old, field), getattr(new, field)))[0] != pair[1]:
            before, after = (unset if it in (None, "") else clip(str(it), 40) for it in pair)
            yield f"{field} {before} → {after}"
    # A new stock is taken to be the number to refill to, unless this says otherwise.
    if new.full != (old.full if new.stock == old.stock else new.stock):
        yield f"restocks to {new.full}"
    if old.hidden != new.hidden:
        yield "now hidden" if new.hidden else "now shown to players"
    if old.service != new.service:
        yield "now a service" if new.service else "no longer a service"
    if old.description != new.description:
        yield "new description" if new.description else "no description"
    if labels := sorted({detail.label for detail in set(old.details) ^ set(new.details)}):
        yield f"details ({clip(', '.join(labels), 80)})"


def describe_kits(before: Iterable[Kit], after: Iterable[Kit]) -> list[str]:
    old, new = ({fold(kit.name): kit for kit in kits} for kits in (before, after))
    lines = [
        f"{kit.name}: {'changed' if key in old else 'new'}, level {kit.level}, "
        + count(len(kit.items), "item")
        for key, kit in new.items()
        if old.get(key) != kit
    ]
    if gone := [kit.name for key, kit in old.items() if key not in new]:
        lines.append(f"Gone with the bundled items: {', '.join(gone)}")
    return lines
