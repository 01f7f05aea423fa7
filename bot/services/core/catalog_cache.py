"""The bounded cache of shops' catalogs. Only reads use it, never the writer."""

from functools import cache

from cachetools import LRUCache

from bot import limits
from bot.catalog import bundled
from bot.catalog.catalog import Catalog, Line
from bot.model.shop import Shop, cost_in
from bot.rules.scale import Price, Scale
from bot.store.records import Records

CACHED_ITEMS = 10 * limits.CATALOG_ITEMS


class StoredLine(Line, frozen=True, gc=False):
    removed: bool = False
    scale: str = "levels"
    price: Price | None = None


@cache
def _bundled(name: str, scale: Scale) -> Catalog:
    items = bundled.items(name, scale)
    return Catalog({key: Line(item.cost, item.category) for key, item in items.items()})


class CatalogCache:
    def __init__(self) -> None:
        self._cache: LRUCache[tuple[int, int], tuple[object, Catalog]] = LRUCache(
            CACHED_ITEMS, getsizeof=lambda cached: 1 + len(cached[1].lines)
        )

    async def get(self, records: Records, shop: Shop, scale: Scale, *, whole: bool) -> Catalog:
        """Unless `whole`, a shop that rotates has only what it now offers."""
        catalog = await self._whole(records, shop, scale)
        if whole or not shop.rotate:
            return catalog
        return Catalog({key: catalog.lines[key] for key in shop.offered if key in catalog.lines})

    async def _whole(self, records: Records, shop: Shop, scale: Scale) -> Catalog:
        shared = _bundled(shop.catalog, scale)
        if not shop.version:
            return shared
        key, wanted = (records.campaign_id, shop.id), (shop.version, shared)
        version, catalog = self._cache.get(key, (None, shared))
        if version != wanted:
            lines = dict(shared.lines)
            for name, line in (await records.shelf(shop, StoredLine)).items():
                if line.removed:
                    lines.pop(name, None)
                elif line.scale == scale.name:
                    lines[name] = line
                else:
                    cost = cost_in(scale, line.cost, line.scale, line.price)
                    lines[name] = Line(cost, line.category, line.hidden, line.index)
            self._cache[key] = wanted, (catalog := Catalog(lines))
        return catalog
