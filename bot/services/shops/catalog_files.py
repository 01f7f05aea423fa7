"""Importing and exporting a catalog. All but `apply` runs in a worker."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from bot.catalog.catalog import Catalog
from bot.catalog.files.reading import Hints, Listed, Reading
from bot.catalog.item import Item
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.services.core.catalog_cache import CatalogCache
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import editing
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


@dataclass(frozen=True)
class Preview:
    reading: Reading  # With only a few of its items and skipped rows.
    counts: Counter[str]  # Of items new, changed, unchanged, removed and skipped.
    skipped_file: bytes  # Every skipped row, when there are too many to show.


@dataclass(frozen=True)
class Import:
    campaign: Campaign  # As it was when this was worked out.
    counts: Counter[str]
    rows: list[Encoded]
    keep_stock: list[Item]  # Their stock may have moved since, so they are written apart.


def _catalog(database: Path, campaign: Campaign) -> Catalog:
    return offline.read(
        database, lambda fetch: CatalogCache().get(campaign, Records(fetch, campaign.id))
    )


def export(database: Path, campaign: Campaign) -> list[bytes]:
    from bot.catalog.files.write import write_catalog

    return write_catalog(_catalog(database, campaign).items)


def _merged(listed: Listed, old: Item | None) -> Item:
    """An update keeps what the file does not mention: a hidden item stays hidden."""
    given = ("name", "cost", *listed.given)
    return replace(old, **{f: getattr(listed.item, f) for f in given}) if old else listed.item


def _work_out(database: Path, campaign: Campaign, upload: Upload) -> tuple[Reading, Import]:
    from bot.catalog.files.read import read_catalog

    reading = read_catalog(upload.filename, upload.data, upload.hints)
    catalog, writes = _catalog(database, campaign), Writes()
    writes.campaign(campaign.id, campaign)  # The import may be its first change.
    counts = Counter(skipped=len(reading.skipped))
    keep_stock, keys = [], set()
    for listed in reading.items:
        keys.add(key := fold(listed.item.name))
        old = catalog.get(key, hidden=True)
        new = _merged(listed, old)
        counts["new" if old is None else "unchanged" if new == old else "changed"] += 1
        if new == old and (key in catalog.own.items or not upload.replace):
            continue
        if new.stock is not None and "stock" not in listed.given:
            keep_stock.append(new)
        else:
            writes.item(campaign.id, key, new)
    for key in catalog.removed if upload.replace else catalog.removed & keys:
        writes.removal(campaign.id, key, None)
    if upload.replace:
        counts["removed"] = len(catalog) - counts["changed"] - counts["unchanged"]
        for key in catalog.own.items.keys() - keys:
            writes.item(campaign.id, key, None)
    editing.require_room(len(catalog) + counts["new"] - counts["removed"])
    return reading, Import(campaign, counts, writes.encode_in_parts(), keep_stock)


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
    now, then = work.campaign, planned.campaign
    if (now.id, now.catalog, now.catalog_version) != (then.id, then.catalog, then.catalog_version):
        raise Refusal("The catalog changed during the import, so nothing was imported. Try again.")
    work.writes.bulk = planned.rows
    for item in await work.with_stock(planned.keep_stock):
        work.writes.item(now.id, fold(item.name), item)
    if replacing:
        work.save(replace(now, catalog="none"))
    editing.restocked(work)
    work.announce([f"The shop was {'replaced' if replacing else 'restocked'} from a list."])


def summary(counts: Counter[str]) -> str:
    parts = [f"{counts[what]:,} {what}" for what in ("new", "changed", "skipped")]
    parts += [f"{counts[what]:,} {what}" for what in ("unchanged", "removed") if counts[what]]
    read = counts["new"] + counts["changed"] + counts["unchanged"]
    return f"{count(read, 'item')} read: {', '.join(parts)}"
