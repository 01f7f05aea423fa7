"""What one shop has, in the order of its pages, and how to search several shops at once."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice

from cachetools import LRUCache
from msgspec import Struct

from bot.catalog.search import Index, closeness, unseen
from bot.text import fold

CostKey = tuple[int, int | None]  # Cost and Index: all that the rules know of an item.


class Line(Struct, frozen=True, gc=False):
    """As much of an item as it takes to find it. The store has the rest."""

    cost: int
    category: str = ""
    hidden: bool = False
    index: int | None = None


class _Sections:
    """A catalog's lines by category and by cost."""

    def __init__(self, lines: Mapping[str, Line]) -> None:
        self.cost_keys = frozenset((line.cost, line.index) for line in lines.values())
        # Each category as written, and folded. One that folds to nothing is no category.
        self.spellings = {name: fold(name) for name in {line.category for line in lines.values()}}
        groups = defaultdict[tuple[str, int], list[str]](list)
        for key in sorted(lines):
            groups[self.spellings[lines[key].category], lines[key].cost].append(key)
        self.keys: dict[str, list[str]] = {}
        for category, cost in sorted(groups):
            self.keys.setdefault(category, []).extend(groups[category, cost])
        shown = {line.category for line in lines.values() if not line.hidden}
        names = sorted(self.spellings.items(), reverse=True)  # So that a capital letter wins.
        self.names = {
            hidden: dict(sorted({f: n for n, f in names if f and (hidden or n in shown)}.items()))
            for hidden in (False, True)
        }


class Catalog:
    """Lines by folded name. It never changes, so what it works out is kept."""

    def __init__(self, lines: Mapping[str, Line]) -> None:
        self.lines = lines
        self.index = Index(lines)
        self.is_warm = False
        self._sorted: _Sections | None = None
        self._pages: LRUCache[object, list[str]] = LRUCache(8)

    @property
    def _sections(self) -> _Sections:
        self._sorted = self._sorted or _Sections(self.lines)
        return self._sorted

    def warm(self) -> None:
        """Work out now what searches and pages need. Another thread may do this."""
        self.index.warm()
        self.categories(hidden=True)
        self.is_warm = True

    def starts_many(self, text: str, most: int, *, hidden: bool) -> bool:
        """Whether more than `most` names start so. Finding the best `most` then needs no `warm`."""
        starting = self.visible(self.index.starting(fold(text)), hidden=hidden)
        return next(islice(starting, most, None), None) is not None

    @property
    def cost_keys(self) -> frozenset[CostKey]:
        return self._sections.cost_keys

    def categories(self, *, hidden: bool) -> Mapping[str, str]:
        """Names by folded name."""
        return self._sections.names[hidden]

    def visible(self, keys: Iterable[str], *, hidden: bool) -> Iterator[str]:
        return (key for key in keys if hidden or not self.lines[key].hidden)

    def in_categories(self, query: str) -> Iterator[str]:
        for category in self._sections.names[True]:
            if query in category:
                yield from self._sections.keys[category]

    def page_order(
        self,
        keys: Sequence[str] | None,
        category: str,
        costs: frozenset[CostKey] | None,
        hidden: bool,
    ) -> list[str]:
        """These names or else all of them, less those that the filters leave out."""
        spellings = self._sections.spellings

        def filtered(found: Iterable[str]) -> list[str]:
            return [
                key
                for key in self.visible(found, hidden=hidden)
                if (not category or spellings[self.lines[key].category] == category)
                and (costs is None or (self.lines[key].cost, self.lines[key].index) in costs)
            ]

        if keys is not None:
            return filtered(key for key in keys if key in self.lines)
        if (filters := (category, costs, hidden)) not in self._pages:
            groups = self._sections.keys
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
    found = unseen(chain(by_name, by_category if len(query) > 2 else ()), set())
    if best := list(islice(found, 1)):
        return chain(best, found)
    alike = (k for each in distinct for k in each.visible(each.index.near(query), hidden=hidden))
    return unseen(alike, set())
