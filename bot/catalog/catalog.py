"""What one shop has, in the order of its pages, and how to search several shops at once."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, groupby, islice

from cachetools import LRUCache
from msgspec import Struct

from bot.catalog.search import Index, closeness
from bot.text import fold

CostKey = tuple[int, int | None]  # Cost and Index: all that the rules know of an item.


class Line(Struct, frozen=True, gc=False):
    """As much of an item as it takes to find it. The store has the rest."""

    cost: int
    category: str = ""
    hidden: bool = False
    index: int | None = None


class Catalog:
    """Lines by folded name. It never changes, so what it works out is kept."""

    def __init__(self, lines: Mapping[str, Line]) -> None:
        self.lines = lines
        self._pages: LRUCache[object, list[str]] = LRUCache(8)

    @cached_property
    def index(self) -> Index:
        return Index(self.lines)

    @cached_property
    def cost_keys(self) -> frozenset[CostKey]:
        return frozenset((line.cost, line.index) for line in self.lines.values())

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each category as written, and folded. One that folds to nothing is no category."""
        return {name: fold(name) for name in {line.category for line in self.lines.values()}}

    @cached_property
    def _by_category(self) -> dict[str, list[str]]:
        lines, folded = self.lines, self._spellings
        ordered = sorted((folded[line.category], line.cost, key) for key, line in lines.items())
        groups = groupby(ordered, key=lambda row: row[0])
        return {category: [key for _, _, key in rows] for category, rows in groups}

    @cached_property
    def _categories(self) -> dict[bool, dict[str, str]]:
        shown = {line.category for line in self.lines.values() if not line.hidden}
        names = sorted(self._spellings.items(), reverse=True)  # So that a capital letter wins.
        return {
            hidden: dict(sorted({f: n for n, f in names if f and (hidden or n in shown)}.items()))
            for hidden in (False, True)
        }

    def categories(self, *, hidden: bool) -> Mapping[str, str]:
        """Names by folded name."""
        return self._categories[hidden]

    def visible(self, keys: Iterable[str], *, hidden: bool) -> Iterator[str]:
        return (key for key in keys if hidden or not self.lines[key].hidden)

    def in_categories(self, query: str) -> Iterator[str]:
        for category in self._categories[True]:
            if query in category:
                yield from self._by_category[category]

    def page_order(
        self,
        keys: Sequence[str] | None,
        category: str,
        costs: frozenset[CostKey] | None,
        hidden: bool,
    ) -> list[str]:
        """These names or else all of them, less those that the filters leave out."""

        def filtered(found: Iterable[str]) -> list[str]:
            return [
                key
                for key in self.visible(found, hidden=hidden)
                if (not category or self._spellings[self.lines[key].category] == category)
                and (costs is None or (self.lines[key].cost, self.lines[key].index) in costs)
            ]

        if keys is not None:
            return filtered(key for key in keys if key in self.lines)
        if (filters := (category, costs, hidden)) not in self._pages:
            groups = self._by_category
            self._pages[filters] = filtered(
                groups.get(category, ()) if category else chain(*groups.values())
            )
        return self._pages[filters]


def search(catalogs: Iterable[Catalog], text: str, *, hidden: bool) -> Iterator[str]:
    """Folded names, best first: by name, then by category, and failing both, by likeness."""
    query, distinct = fold(text), list(dict.fromkeys(catalogs))
    by_name = heapq.merge(
        *(each.visible(each.index.exact(query), hidden=hidden) for each in distinct),
        key=partial(closeness, query),
    )
    by_category = (
        key for each in distinct for key in each.visible(each.in_categories(query), hidden=hidden)
    )
    found = _unique(chain(by_name, by_category if len(query) > 2 else ()))
    if best := list(islice(found, 1)):
        return chain(best, found)
    return _unique(
        k for each in distinct for k in each.visible(each.index.near(query), hidden=hidden)
    )


def _unique(keys: Iterable[str]) -> Iterator[str]:
    seen = set()
    for key in keys:
        if key not in seen:
            seen.add(key)
            yield key
