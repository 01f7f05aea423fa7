"""The bounded cache of shops' catalogs. Only reads use it, never the writer."""

import asyncio
from collections.abc import Iterable
from functools import cache

from cachetools import LRUCache

from bot import limits
from bot.catalog import bundled
from bot.catalog.catalog import Catalog, Line
from bot.fair import FairShare
from bot.model.campaign import Campaign
from bot.model.shop import Shop, cost_in
from bot.rules.scale import Scale
from bot.store.records import Records
from bot.store.tables import ShelfLine

CACHED_ITEMS = 10 * limits.CATALOG_ITEMS
CACHED_FOR_A_SERVER = 3 * limits.CATALOG_ITEMS  # Past this it pushes out only its own.

Key = tuple[int, int, bool]  # Campaign, shop, and whether it is the whole catalog.
Shelves = LRUCache[Key, tuple[object, Catalog]]  # Each with what it was made from.


@cache
def _bundled(name: str, scale: Scale) -> Catalog:
    items = bundled.items(name, scale)
    return Catalog({key: Line(item.cost, item.category) for key, item in items.items()})


async def _load(records: Records, shop: Shop, scale: Scale) -> Catalog:
    stored, name = await records.shelf(shop, ShelfLine), scale.name
    lines = {**_bundled(shop.catalog, scale).lines, **stored}
    for key, line in stored.items():
        if line.removed:
            del lines[key]
        elif line.scale != name:
            cost = cost_in(scale, line.cost, line.scale, line.price)
            lines[key] = Line(cost, line.category, line.hidden, line.index)
    return Catalog(lines)


class CatalogCache:
    def __init__(self) -> None:
        self._servers: LRUCache[int, Shelves] = LRUCache(CACHED_ITEMS, lambda s: 1 + s.currsize)
        self._work = FairShare(1)

    async def get(
        self, records: Records, campaign: Campaign, shop: Shop, *, whole: bool
    ) -> Catalog:
        """Unless `whole`, a shop that rotates has only what it now offers."""
        whole, scale = whole or not shop.rotate, campaign.rule_set.scale
        if whole and not shop.version:
            return _bundled(shop.catalog, scale)
        guild_id, key = campaign.guild_id, (campaign.id, shop.id, whole)
        source = shop.version, shop.catalog, scale, () if whole else shop.offered
        if catalog := self._cached(guild_id, key, source):
            return catalog
        if not whole:
            lines = (await self.get(records, campaign, shop, whole=True)).lines
            offered = Catalog({name: lines[name] for name in shop.offered if name in lines})
            return self._keep(guild_id, key, source, offered)
        async with self._work.queue(guild_id):  # So searches that come together share a load.
            return self._cached(guild_id, key, source) or self._keep(
                guild_id, key, source, await _load(records, shop, scale)
            )

    async def warm(self, guild_id: int, catalogs: Iterable[Catalog]) -> None:
        """Index them in a thread, which would otherwise happen on the event loop."""
        for catalog in catalogs:
            if not catalog.is_warm:
                async with self._work.turn(guild_id):
                    await asyncio.to_thread(catalog.warm)

    def _cached(self, guild_id: int, key: Key, source: object) -> Catalog | None:
        shelves = self._servers.get(guild_id)
        found = shelves.get(key) if shelves else None
        return found[1] if found and found[0] == source else None

    def _keep(self, guild_id: int, key: Key, source: object, catalog: Catalog) -> Catalog:
        shelves = self._servers.pop(guild_id, None) or Shelves(
            CACHED_FOR_A_SERVER, lambda kept: 1 + len(kept[1].lines)
        )
        shelves[key] = source, catalog
        self._servers[guild_id] = shelves  # Putting it back counts its new size.
        return catalog
