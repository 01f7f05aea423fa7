"""Importing and exporting a shop's items. All but `apply` runs in a worker."""

from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from bot.catalog import bundled
from bot.catalog.files.reading import Hints, Reading
from bot.catalog.item import Item, Kit
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.shop import MAIN_SHOP, Listing, Shop
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import import_changes, kits, restocking, shelves
from bot.services.shops.editing import listing_for
from bot.store import offline
from bot.store.caller_state import Fetch
from bot.store.records import Records
from bot.store.writes import Encoded, Writes
from bot.text import count, fold

SAMPLES = 7
PASTED = "pasted list.txt"


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes
    hints: Hints
    replace: bool
    shop_id: int = MAIN_SHOP


@dataclass(frozen=True)
class Preview:
    reading: Reading  # With only samples of its items.
    counts: Counter[str]  # Of items new, changed, unchanged, removed and skipped, and of kits.
    basis: bytes  # Differs if anything that the import depends on has moved.
    replacing: bool
    pasted: bool
    # Lines of raw text.
    new: list[str]
    changed: list[str]
    missing: list[str]  # In the shop but not in the file.
    kits: list[str]
    skipped: list[str]

    @property
    def can_import(self) -> bool:
        return bool(self.reading.items or self.reading.kits) and not self.reading.unanswered


@dataclass(frozen=True)
class Import:
    campaign: Campaign  # As it was when this was worked out.
    shop: Shop
    counts: Counter[str]
    rows: list[Encoded]
    keep_stock: list[Item]  # Their stock may have moved since, so they are written apart.
    kits: list[Kit]


@dataclass(frozen=True)
class _Plan:
    shop: Shop
    reading: Reading
    stored: dict[str, Listing]
    items: dict[str, tuple[Item | None, Item]]  # The file's, before and after, by folded name.
    missing: list[str]
    kits: list[str]
    counts: Counter[str]
    basis: bytes


def _listings(database: Path, campaign: Campaign, shop: Shop) -> list[Listing]:
    return offline.read(
        database,
        lambda fetch: Records(fetch, campaign.id).every_listing(shop.id),
        campaign.guild_id,
    )


def export(database: Path, campaign: Campaign, shop: Shop) -> list[bytes]:
    from bot.catalog.files.write import write_catalog

    scale = campaign.rule_set.scale
    items = shop.items(shop.in_force(_listings(database, campaign, shop)), scale).values()
    ordered = sorted(items, key=lambda item: (fold(item.category), item.cost, fold(item.name)))
    return write_catalog(ordered, scale.name)


def deletion(database: Path, campaign: Campaign, shop: Shop) -> list[Encoded]:
    """The rows that delete all of a shop's listings."""
    writes = Writes()
    for listing in _listings(database, campaign, shop):
        writes.listing(campaign.id, listing, delete=True)
    return writes.encode_in_parts()


def _plan(database: Path, campaign: Campaign, upload: Upload) -> _Plan:
    from bot.catalog.files.read import read_catalog

    if (shop := campaign.shop(upload.shop_id)) is None:
        raise Refusal("That shop has been deleted, so nothing was imported.")
    reading = read_catalog(upload.filename, upload.data, upload.hints)
    stored = shop.in_force(_listings(database, campaign, shop))
    in_shop = shop.items(stored, campaign.rule_set.scale)
    dropped = bundled.items(shop.catalog, campaign.rule_set.scale) if upload.replace else {}
    counts = Counter(skipped=len(reading.skipped), kits=len(reading.kits))
    items, stocks = {}, []
    for listed in reading.items:
        base = old = in_shop.get(key := fold(listed.item.name))
        if old and key in dropped:
            base = import_changes.without_bundled(old, dropped[key])
        items[key] = old, (new := import_changes.merged(listed, base))
        counts["new" if old is None else "unchanged" if new == old else "changed"] += 1
        if old and "stock" in listed.given:
            stocks.append(old.stock)
    missing = [item.name for key, item in in_shop.items() if key not in items]
    counts["removed"] = len(missing) if upload.replace else 0
    shelves.require_within_limit(len(in_shop) + counts["new"] - counts["removed"])
    kit_lines = _kit_changes(database, campaign, shop, upload, reading.kits)
    # Not the campaign's id, which is new each time until its first change is saved.
    settings = campaign.place_id, campaign.rules, campaign.currency
    shelf = shop.id, shop.catalog, shop.version
    basis = sha256(repr((settings, shelf, stocks, kit_lines)).encode()).digest()
    return _Plan(shop, reading, stored, items, missing, kit_lines, counts, basis)


def _kit_changes(
    database: Path, campaign: Campaign, shop: Shop, upload: Upload, new: list[Kit]
) -> list[str]:
    async def read(fetch: Fetch) -> list[str]:
        records = Records(fetch, campaign.id)
        after = await kits.every(_emptied(campaign, shop) if upload.replace else campaign, records)
        return import_changes.describe_kits(await kits.every(campaign, records), [*after, *new])

    return offline.read(database, read, campaign.guild_id) if new or upload.replace else []


def _emptied(campaign: Campaign, shop: Shop) -> Campaign:
    return campaign.with_shop(replace(shop, catalog="none"))


def preview(database: Path, campaign: Campaign, upload: Upload) -> Preview:
    plan = _plan(database, campaign, upload)
    reading, pairs = plan.reading, plan.items.values()
    # One of each cost shows a wrong conversion better than the first few rows do.
    by_cost = sorted({listed.item.cost: listed for listed in reversed(reading.items)}.items())
    spread = (listed for _, listed in by_cost[:: 1 + len(by_cost) // (SAMPLES + 1)])
    samples = list(dict.fromkeys([*spread, *reading.items[:SAMPLES]]))[:SAMPLES]
    return Preview(
        replace(reading, items=samples, skipped=reading.skipped[:1]),
        plan.counts,
        plan.basis,
        upload.replace,
        upload.filename == PASTED,
        new=[new.name for old, new in pairs if old is None],
        changed=import_changes.describe((old, new) for old, new in pairs if old and old != new),
        missing=plan.missing,
        kits=plan.kits,
        skipped=list(map(str, reading.skipped)),
    )


def prepare(
    database: Path, campaign: Campaign, upload: Upload, basis: bytes | None = None
) -> Import | None:
    """None if things have moved since the preview that had this `basis`."""
    plan = _plan(database, campaign, upload)
    if basis not in (None, plan.basis):
        return None
    if plan.reading.unanswered or not (plan.items or plan.reading.kits):
        raise Refusal("No item could be read without a guess, so nothing was imported.")
    shop, scale, writes, keep_stock = plan.shop, campaign.rule_set.scale, Writes(), []
    writes.campaign(campaign.id, campaign)  # The import may be its first change.
    for key, (old, new) in plan.items.items():
        listing = plan.stored.get(key)
        if new == old and ((listing and not listing.edits) or not upload.replace):
            continue
        if old and new.stock is not None and new.stock == old.stock:
            keep_stock.append(new)
            continue
        if listing and listing.edits and not listing.removed:
            writes.listing(campaign.id, listing, delete=True)
        writes.listing(campaign.id, listing_for(new, shop, scale, listing, restocks=True))
    for key in plan.stored.keys() - plan.items.keys() if upload.replace else ():
        writes.listing(campaign.id, plan.stored[key], delete=True)
    rows = writes.encode_in_parts()
    return Import(campaign, shop, plan.counts, rows, keep_stock, plan.reading.kits)


async def apply(work: UnitOfWork, planned: Import, replacing: bool) -> None:
    work.require_gm()
    now, then, shop = work.campaign, planned.campaign, planned.shop
    same_settings = (now.id, now.rules, now.currency) == (then.id, then.rules, then.currency)
    if not same_settings or now.shop(shop.id) != shop:
        raise Refusal("The catalog changed during the import, so nothing was imported. Try again.")
    keys = [fold(item.name) for item in planned.keep_stock]
    live = await shelves.find(work, [shop], keys, hidden=True, whole=True)
    work.writes.add_bulk(planned.rows)
    work.save(_emptied(now, shop) if replacing else now)
    work.new_version(shop.id)
    for key, item in zip(keys, planned.keep_stock, strict=True):
        (offer,) = live[key]
        if offer.listing and offer.listing.edits:
            work.put_listing(offer.listing, delete=True)
        stocked = replace(item, stock=offer.item.stock)
        work.put_listing(
            listing_for(stocked, shop, work.rules.scale, offer.listing, restocks=False)
        )
    if planned.kits:
        await kits.put(work, planned.kits)
    await shelves.require_room(work)
    await restocking.top_up_offer(work, shop.id)
    name = shop.name if len(now.shops) > 1 else "The shop"
    note = f"{name} was {'replaced' if replacing else 'updated'} from a list."
    work.announce([note], public=shop.sells_in(work.caller.places))


def summary(counts: Counter[str]) -> str:
    parts = [f"{counts[what]:,} {what}" for what in ("new", "changed", "skipped")]
    parts += [f"{counts[what]:,} {what}" for what in ("unchanged", "removed") if counts[what]]
    read = counts["new"] + counts["changed"] + counts["unchanged"]
    with_kits = f"; {count(counts['kits'], 'kit')}" if counts["kits"] else ""
    return f"{count(read, 'item')} read: {', '.join(parts)}{with_kits}"
