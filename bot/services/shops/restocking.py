"""Restocking a shop, and drawing what a travelling merchant offers."""

import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from bot.catalog import bundled
from bot.model.shop import RESTOCK_DAYS, Shop
from bot.services.core.unit_of_work import UnitOfWork


class _Sellable(Struct, gc=False):
    hidden: bool = False
    removed: bool = False


def next_restock(shop: Shop, now: int, timezone: str) -> int | None:
    """It keeps its time of day, and those that were missed do not add up."""
    if shop.restock not in RESTOCK_DAYS:
        return None
    step = timedelta(days=RESTOCK_DAYS[shop.restock])
    due = datetime.fromtimestamp(shop.restock_at or now, ZoneInfo(timezone))
    due += step * max(0, (now - int(due.timestamp())) // int(step.total_seconds()))
    while due.timestamp() <= now:
        due += step
    return int(due.timestamp())


async def draw(work: UnitOfWork, shop: Shop, keep: tuple[str, ...] = ()) -> Shop:
    """The shop with as many items on offer as it rotates. This does not use the table's dice."""
    if not shop.rotate:
        return replace(shop, offered=())
    stored = await work.records.shelf(shop, _Sellable) if shop.version else {}
    keys = {*bundled.items(shop.catalog, work.rules.scale), *stored}
    keys -= {key for key, item in stored.items() if item.hidden or item.removed}
    kept = [key for key in keep if key in keys][: shop.rotate]
    others = list(keys.difference(kept))
    drawn = random.sample(others, min(len(others), shop.rotate - len(kept)))
    return replace(shop, offered=(*kept, *drawn))


async def top_up_offer(work: UnitOfWork, shop_id: int) -> None:
    """After a change to its items, so that a merchant who was empty has something to sell."""
    if (shop := work.campaign.shop(shop_id)) and shop.rotate:
        work.save(work.campaign.with_shop(await draw(work, shop, shop.offered)))


def rename_offer(work: UnitOfWork, shop_id: int, old: str, new: str) -> None:
    if (shop := work.campaign.shop(shop_id)) and old in shop.offered:
        offered = tuple(new if key == old else key for key in shop.offered)
        work.save(work.campaign.with_shop(replace(shop, offered=offered)))


async def restock(work: UnitOfWork, shop: Shop, *, public: bool = False) -> None:
    due = next_restock(shop, work.caller.now, work.campaign.timezone)
    fresh = await draw(work, replace(shop, restocked=work.next_number, restock_at=due))
    work.save(work.campaign.with_shop(fresh))
    work.announce([f"{shop.name} is restocked."], public=public)


async def restock_due(work: UnitOfWork) -> None:
    for shop in work.campaign.shops:
        if shop.restock_at and shop.restock_at <= work.caller.now:
            await restock(work, shop)


async def restock_for_session(work: UnitOfWork, places: tuple[int, ...] | None) -> None:
    """`places` is where a sign-up session starts. One for everyone starts everywhere."""
    for shop in work.campaign.shops:
        here = places is None or not shop.place_id or shop.place_id in places
        if shop.restock == "session" and here:
            await restock(work, shop)
