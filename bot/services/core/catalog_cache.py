"""The bounded cache of campaigns' own catalogs."""

import asyncio

from cachetools import LRUCache

from bot import limits
from bot.catalog.catalog import Catalog, Shelf, bundled
from bot.model.campaign import Campaign
from bot.store.records import Records
from bot.text import fold

CACHED_ITEMS = 5 * limits.CATALOG_ITEMS
_OVERHEAD = 50  # What a catalog with no items of its own weighs, in items.
_LARGE = 1_000


class CatalogCache:
    def __init__(self) -> None:
        self._cache: LRUCache[int, tuple[int, Catalog]] = LRUCache(
            CACHED_ITEMS, getsizeof=lambda cached: _OVERHEAD + len(cached[1].own.items)
        )

    async def get(self, campaign: Campaign, records: Records) -> Catalog:
        shared = bundled(campaign.catalog)
        if not campaign.catalog_version:
            return shared
        version, catalog = self._cache.get(campaign.id, (0, shared))
        if version != campaign.catalog_version or catalog.base is not shared.base:
            removed = [fold(removal.name) for removal in await records.removals()]
            catalog = Catalog(shared.base, Shelf(await records.items()), removed)
            self._cache[campaign.id] = campaign.catalog_version, catalog
        return catalog

    async def searchable(self, campaign: Campaign, records: Records) -> Catalog:
        """The same, with a large one indexed off the event loop."""
        catalog = await self.get(campaign, records)
        if len(catalog.own.items) > _LARGE and not catalog.is_warm:
            await asyncio.to_thread(catalog.warm)
        return catalog

    def forget(self) -> None:
        """After a rollback, since the cache may hold what was never committed."""
        self._cache.clear()
