"""Importing and exporting a shop's items. All but `apply` runs in a worker."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from bot.catalog import bundled
from bot.catalog.files.reading import Hints, Listed, Reading
from bot.catalog.item import Item
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.shop import MAIN_SHOP, Listing, Shop
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import restocking, shelves
from bot.services.shops.editing import listing_for
from bot.store import offline
from bot.store.records import Records
from bot.store.writes import Encoded, Writes
from bot.text import count, fold

SAMPLES = 5
SKIPS_SHOWN = 8


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes
    hints: Hints
    replace: bool
    shop_id: int = MAIN_SHOP


@dataclass(frozen=True)
class Preview:
    reading: Reading  # With only a few of its items and skipped rows.
    counts: Counter[str]  # Of items new, changed, unchanged, removed and skipped.
    skipped_file: bytes  # Every skipped row, when there are too many to show.


@dataclass(frozen=True)
class Import:
    campaign: Campaign  # As it was when this was worked out.
    shop: Shop
    counts: Counter[str]
    rows: list[Encoded]
    keep_stock: list[Item]  # Their stock may have moved since, so they are written apart.


def _listings(database: Path, campaign: Campaign, shop: Shop) -> list[Listing]:
    return offline.read(database, lambda fetch: Records(fetch, campaign.id).every_listing(shop.id))


def _in_force(shop: Shop, listings: list[Listing]) -> dict[str, Listing]:
    """By folded name. The shop's own replace its changes to bundled items."""
    return {
        fold(each.name): each for e in (shop.catalog, "") for each in listings if each.edits == e
    }


def _items(campaign: Campaign, shop: Shop, listings: dict[str, Listing]) -> dict[str, Item]:
    scale = campaign.rule_set.scale
    kept = {k: item for k, item in bundled.items(shop.catalog, scale).items() if k not in listings}
    return kept | {k: each.item(shop, scale) for k, each in listings.items() if not each.removed}


def export(database: Path, campaign: Campaign, shop: Shop) -> list[bytes]:
    from bot.catalog.files.write import write_catalog

    items = _items(campaign, shop, _in_force(shop, _listings(database, campaign, shop))).values()
    return write_catalog(sorted(items, key=lambda i: (fold(i.category), i.cost, fold(i.name))))


def deletion(database: Path, campaign: Campaign, shop: Shop) -> list[Encoded]:
    """The rows that delete all of a shop's listings."""
    writes = Writes()
    for listing in _listings(database, campaign, shop):
        writes.listing(campaign.id, listing, delete=True)
    return writes.encode_in_parts()


def _merged(listed: Listed, old: Item | None) -> Item:
    """An update keeps what the file does not mention: a hidden item stays hidden."""
    given = ("name", "cost", *listed.given)
    return replace(old, **{f: getattr(listed.item, f) for f in given}) if old else listed.item


def _work_out(database: Path, campaign: Campaign, upload: Upload) -> tuple[Reading, Import]:
    from bot.catalog.files.read import read_catalog

    shop, scale = campaign.shop(upload.shop_id), campaign.rule_set.scale
    if shop is None:
        raise Refusal("That shop has been deleted, so nothing was imported.")
    reading = read_catalog(upload.filename, upload.data, upload.hints)
    stored = _in_force(shop, _listings(database, campaign, shop))
    items, writes = _items(campaign, shop, stored), Writes()
    writes.campaign(campaign.id, campaign)  # The import may be its first change.
    counts = Counter(skipped=len(reading.skipped))
    keep_stock, keys = [], set()
    for listed in reading.items:
        keys.add(key := fold(listed.item.name))
        old, listing = items.get(key), stored.get(key)
        new = _merged(listed, old)
        counts["new" if old is None else "unchanged" if new == old else "changed"] += 1
        if new == old and ((listing and not listing.edits) or not upload.replace):
            continue
        if old and new.stock is not None and new.stock == old.stock:
            keep_stock.append(new)
            continue
        if listing and listing.edits and not listing.removed:
            writes.listing(campaign.id, listing, delete=True)
        writes.listing(campaign.id, listing_for(new, shop, scale, listing, restocks=True))
    if upload.replace:
        counts["removed"] = len(items.keys() - keys)
        for key, listing in stored.items():
            if key not in keys:
                writes.listing(campaign.id, listing, delete=True)
    shelves.require_within_limit(len(items) + counts["new"] - counts["removed"])
    return reading, Import(campaign, shop, counts, writes.encode_in_parts(), keep_stock)


def preview(database: Path, campaign: Campaign, upload: Upload) -> Preview:
    reading, planned = _work_out(database, campaign, upload)
    # One of each cost shows a wrong conversion better than the first few rows do.
    by_cost = {listed.item.cost: listed for listed in reversed(reading.items)}
    samples = dict.fromkeys(
        [*(by_cost[cost] for cost in sorted(by_cost)), *reading.items[:SAMPLES]]
    )
    lines = (f"{row}\n" for row in reading.skipped)
    return Preview(
        replace(
            reading,
            items=list(samples)[: max(SAMPLES, len(by_cost))],
            skipped=reading.skipped[:SKIPS_SHOWN],
        ),
        planned.counts,
        "".join(lines).encode() if len(reading.skipped) > SKIPS_SHOWN else b"",
    )


def prepare(database: Path, campaign: Campaign, upload: Upload) -> Import:
    reading, planned = _work_out(database, campaign, upload)
    if not reading.items:
        raise Refusal("No item could be read, so nothing was imported.")
    return planned


async def apply(work: UnitOfWork, planned: Import, replacing: bool) -> None:
    work.require_gm()
    now, then, shop = work.campaign, planned.campaign, planned.shop
    if (now.id, now.rules, now.shop(shop.id)) != (then.id, then.rules, shop):
        raise Refusal("The catalog changed during the import, so nothing was imported. Try again.")
    keys = [fold(item.name) for item in planned.keep_stock]
    live = await shelves.find(work, [shop], keys, hidden=True, whole=True)
    work.writes.bulk = planned.rows
    work.save(now.with_shop(replace(shop, catalog="none")) if replacing else now)
    work.new_version(shop.id)
    for key, item in zip(keys, planned.keep_stock, strict=True):
        (offer,) = live[key]
        if offer.listing and offer.listing.edits:
            work.put_listing(offer.listing, delete=True)
        stocked = replace(item, stock=offer.item.stock)
        work.put_listing(
            listing_for(stocked, shop, work.rules.scale, offer.listing, restocks=False)
        )
    await shelves.require_room(work)
    await restocking.top_up_offer(work, shop.id)
    name = shop.name if len(now.shops) > 1 else "The shop"
    note = f"{name} was {'replaced' if replacing else 'restocked'} from a list."
    work.announce([note], public=shop.sells_in(work.caller.places))


def summary(counts: Counter[str]) -> str:
    parts = [f"{counts[what]:,} {what}" for what in ("new", "changed", "skipped")]
    parts += [f"{counts[what]:,} {what}" for what in ("unchanged", "removed") if counts[what]]
    read = counts["new"] + counts["changed"] + counts["unchanged"]
    return f"{count(read, 'item')} read: {', '.join(parts)}"
