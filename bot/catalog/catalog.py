"""A campaign's catalog: a bundled list that all campaigns share, under the GM's own changes."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import chain, groupby, islice

from cachetools import LRUCache

from bot.catalog.bundled import items as bundled_items
from bot.catalog.item import Item
from bot.catalog.search import Index, closeness
from bot.catalog.search import find_names as find_names
from bot.rules.tag_and_tally.costs import LEVELS
from bot.text import fold

CostKey = tuple[int, int | None]  # Cost and Index: all that the rules know of an item.


class Shelf:
    """Items by folded name."""

    def __init__(self, items: Mapping[str, Item]) -> None:
        self.items = items

    @cached_property
    def index(self) -> Index:
        return Index(self.items)


class Catalog:
    """Never changes. `stock` here says whether an item is limited; the store has the count."""

    def __init__(self, base: Shelf, own: Shelf, removed: Iterable[str] = ()) -> None:
        self.base = base
        self.own = own
        self.removed = frozenset(removed)
        self.is_warm = False
        self._listings: LRUCache[object, list[Item]] = LRUCache(8)

    def get(self, key: str, *, hidden: bool) -> Item | None:
        """The item of this folded name; a hidden one only if `hidden`."""
        item = self.own.items.get(key) or (
            None if key in self.removed else self.base.items.get(key)
        )
        return item if item and (hidden or not item.hidden) else None

    def _shows_base(self, key: str) -> bool:
        return key not in self.own.items and key not in self.removed

    def __len__(self) -> int:
        return len(self.own.items) + sum(map(self._shows_base, self.base.items))

    @cached_property
    def items(self) -> list[Item]:
        """Every item, in the order of the shop."""
        base = (item for key, item in self.base.items.items() if self._shows_base(key))
        return sorted(
            chain(base, self.own.items.values()),
            key=lambda item: (item.category.casefold(), item.cost, item.name.casefold()),
        )

    @cached_property
    def has_stock(self) -> bool:
        return any(item.stock is not None for item in self.own.items.values())

    @cached_property
    def prices(self) -> frozenset[CostKey]:
        return frozenset((item.cost, item.index) for item in self.items)

    @cached_property
    def _categories(self) -> dict[bool, dict[str, str]]:
        return {
            hidden: {
                fold(name): name
                for name in dict.fromkeys(i.category for i in self.items if hidden or not i.hidden)
                if name
            }
            for hidden in (False, True)
        }

    def categories(self, *, hidden: bool) -> Mapping[str, str]:
        """Names by folded name."""
        return self._categories[hidden]

    @cached_property
    def _by_category(self) -> dict[str, list[Item]]:
        groups: dict[str, list[Item]] = {}
        for category, items in groupby(self.items, key=lambda item: item.category):
            groups.setdefault(fold(category), []).extend(items)
        return groups

    def search(self, text: str, *, hidden: bool) -> Iterator[Item]:
        """Matches, best first, from the first way of searching that finds any."""
        query = fold(text)
        for way in (Index.exact, Index.near):
            base = filter(self._shows_base, way(self.base.index, query))
            keys = heapq.merge(base, way(self.own.index, query), key=partial(closeness, query))
            found = filter(None, (self.get(key, hidden=hidden) for key in keys))
            if best := list(islice(found, 1)):
                return chain(best, found)
        return iter(())

    def listing(
        self, search: str, category: str, prices: frozenset[CostKey] | None, *, hidden: bool
    ) -> list[Item]:
        """What a shop with these filters shows. Turning its pages reuses the answer."""
        filters = (search, category, prices, hidden)
        if filters not in self._listings:
            wanted = fold(category)
            items: Iterable[Item] = self._by_category[wanted] if wanted else self.items
            if search:
                found = self.search(search, hidden=hidden)
                items = (item for item in found if not wanted or fold(item.category) == wanted)
            self._listings[filters] = [
                item
                for item in items
                if (hidden or not item.hidden)
                and (prices is None or (item.cost, item.index) in prices)
            ]
        return self._listings[filters]

    def warm(self) -> None:
        """Do the slow work now, so that a thread can do it for a large catalog."""
        _ = self.prices, self._categories, self._by_category, self.has_stock
        self.own.index.warm()
        self.is_warm = True


def shelve(items: Iterable[Item]) -> Shelf:
    return Shelf({fold(item.name): item for item in items})


@cache
def bundled(name: str) -> Catalog:
    return Catalog(Shelf(bundled_items(name, LEVELS)), shelve(()))
