"""Finding names from what someone types: by the letters in them, or else despite a typo."""

import string
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from bot.text import fold

_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_LAST = "\U0010ffff"
_MOST_WORDS = 8
_COMMON = 2_000  # Uses of a word. With more, matches turn up sooner by reading every name.
_LIKENESS = 72  # Out of 100: about one slip in four letters.
_MOST_ALIKE = 25

_NAME_START, _WORD_STARTS, _ELSEWHERE = range(3)


def _spaced(text: str) -> str:
    """With spaces for punctuation. Bytes translate far faster than text beyond ASCII."""
    return text.encode().translate(_PUNCTUATION).decode()


def _parts(query: str) -> list[str]:
    return _spaced(query).split()[:_MOST_WORDS]


def _span(ordered: Sequence[str], prefix: str) -> slice:
    return slice(bisect_left(ordered, prefix), bisect_left(ordered, prefix + _LAST))


def _alike(text: str, choices: Sequence[str], limit: int) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(text, choices, scorer=fuzz.ratio, score_cutoff=_LIKENESS, limit=limit)
    return [choice for choice, _, _ in found]


def closeness(query: str, key: str) -> tuple[int, int, str]:
    """Sorts names that start with the query, then those whose words do, then the others.

    The first kind is alphabetical, and the other two run from short to long.
    """
    if key.startswith(query):
        return _NAME_START, 0, key
    spaced = _spaced(f" {key}")
    for part in _parts(query):
        if f" {part}" not in spaced:
            return _ELSEWHERE, len(key), key
    return _WORD_STARTS, len(key), key


class _Words:
    """Which names use each word. A name is known by its position in `keys`."""

    def __init__(self, alphabetical: Iterable[str]) -> None:
        self.keys = sorted(alphabetical, key=len)
        self._spaced = _spaced("\n ".join(["", *self.keys])).split("\n")[1:]
        self._users: dict[str, array[int]] = defaultdict(partial(array, "I"))
        users = self._users
        for position, name in enumerate(self._spaced):
            for word in name.split():
                users[word].append(position)
        self._words = sorted(users)

    def _starting(self, prefix: str) -> list[str]:
        return self._words[_span(self._words, prefix)]

    def _uses(self, words: Iterable[str]) -> int:
        return sum(map(len, map(self._users.__getitem__, words)))

    def _narrowed(self, positions: Iterable[int], needle: str) -> Iterator[int]:
        spaced = self._spaced
        return (position for position in positions if needle in spaced[position])

    def _holding(self, needles: Iterable[str], words: Sequence[str]) -> Iterator[str]:
        """Names that hold every needle, given that each such name uses one of `words`."""
        positions: Iterable[int] = range(len(self.keys))
        if self._uses(words) <= _COMMON:
            positions = sorted(set(chain.from_iterable(map(self._users.__getitem__, words))))
        for needle in needles:
            positions = self._narrowed(positions, needle)
        return map(self.keys.__getitem__, positions)

    def at_starts(self, parts: Sequence[str]) -> Iterator[str]:
        """Names in which each part starts a word, from short to long."""
        rarest = min(map(self._starting, parts), key=self._uses)
        return self._holding((f" {part}" for part in parts), rarest)

    def anywhere(self, parts: Sequence[str]) -> Iterator[str]:
        """Names that hold each part, from short to long."""
        longest = max(parts, key=len)
        return self._holding(parts, [word for word in self._words if longest in word])

    def mended(self, part: str) -> str:
        """The part itself if it starts a word, or else the likeliest word of its first letter."""
        guesses = [] if self._starting(part) else _alike(part, self._starting(part[0]), 1)
        return guesses[0] if guesses else part


class Index:
    """Searches a fixed set of folded names.

    Matches come lazily, because autocomplete takes only 25 of thousands. Words are indexed once
    a search needs more than the names that start with its query.
    """

    def __init__(self, keys: Iterable[str]) -> None:
        self._alphabetical = sorted(keys)
        self._indexed: _Words | None = None

    @property
    def _words(self) -> _Words:
        # Python 3.11's cached_property would make every other index wait for a thread here.
        self._indexed = self._indexed or _Words(self._alphabetical)
        return self._indexed

    def warm(self) -> None:
        """Index the words and load RapidFuzz now, so that a thread can do it for a long list."""
        next(self.near(""), None)

    def starting(self, query: str) -> Iterator[str]:
        """Names that start with a folded query, which takes no index of words."""
        span = _span(self._alphabetical, query)
        return map(self._alphabetical.__getitem__, range(span.start, span.stop))

    def exact(self, query: str) -> Iterator[str]:
        """Names that hold every word of a folded query, in the order of `closeness`."""
        yield from self.starting(query)
        if parts := _parts(query):
            seen = set(self.starting(query))
            for way in (self._words.at_starts, self._words.anywhere):
                yield from unseen(way(parts), seen)
        elif query:  # Only punctuation.
            yield from (key for key in self._words.keys if key.find(query) > 0)

    def near(self, query: str) -> Iterator[str]:
        """Names found by mending the query's words, then those that are like it as a whole."""
        parts, keys, seen = _parts(query), self._words.keys, set[str]()
        if (mended := list(map(self._words.mended, parts))) != parts:
            yield from unseen(self.exact(" ".join(mended)), seen)
        about_as_long = (bisect_left(keys, len(query) + offset, key=len) for offset in (-2, 4))
        yield from unseen(_alike(query, keys[slice(*about_as_long)], _MOST_ALIKE), seen)


def unseen(keys: Iterable[str], seen: set[str]) -> Iterator[str]:
    for key in keys:
        if key not in seen:
            seen.add(key)
            yield key


class Names:
    """A short list of names, such as a party or an inventory."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key = {fold(name): name for name in names}
        self._index = Index(self._by_key)

    def find(self, text: str) -> list[str]:
        """Typos are a last resort."""
        index, query = self._index, fold(text)
        return [self._by_key[key] for key in list(index.exact(query)) or index.near(query)]


def find_names(text: str, names: Iterable[str]) -> list[str]:
    return Names(names).find(text)
