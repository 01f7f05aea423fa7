"""Finding names from what someone types: by the starts of words, then by likeness."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

_WORD = re.compile(r"\w+")
_LAST = "\U0010ffff"
_MOST_WORDS = 8
_LIKENESS = 72  # Out of 100: about one slip in four letters.


def _span(ordered: Sequence[str], prefix: str) -> slice:
    return slice(bisect_left(ordered, prefix), bisect_left(ordered, prefix + _LAST))


def _alike(text: str, choices: Sequence[str], limit: int) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(text, choices, scorer=fuzz.ratio, score_cutoff=_LIKENESS, limit=limit)
    return [choice for choice, _, _ in found]


def closeness(query: str, key: str) -> tuple[bool, int, str]:
    """Sorts names that start with the query first, and short names before long."""
    return not key.startswith(query), len(key), key


class Index:
    """Searches a fixed set of folded names. Each way yields its best matches first."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = sorted(sorted(keys), key=len)
        postings: dict[str, list[int]] = {}
        for position, key in enumerate(self._keys):
            for word in _WORD.findall(key):
                postings.setdefault(word, []).append(position)
        self._words = sorted(postings)
        # The names that hold word n are _positions[_starts[n] : _starts[n + 1]].
        self._positions, self._starts = array("I"), array("I", [0])
        for word in self._words:
            self._positions.extend(postings[word])
            self._starts.append(len(self._positions))

    def _holding(self, prefix: str) -> "array[int]":
        words = _span(self._words, prefix)
        return self._positions[self._starts[words.start] : self._starts[words.stop]]

    def _holding_all(self, prefixes: Sequence[str]) -> list[str]:
        rarest, *others = sorted(map(self._holding, prefixes), key=len)
        return [self._keys[position] for position in sorted(set(rarest).intersection(*others))]

    def by_prefix(self, query: str) -> Iterator[str]:
        """Names in which each word of the query starts some word."""
        if words := _WORD.findall(query)[:_MOST_WORDS]:
            keys = self._holding_all(words)
        else:
            keys = [key for key in self._keys if query in key] if query else self._keys
        yield from (key for key in keys if key.startswith(query))
        yield from (key for key in keys if not key.startswith(query))

    def by_spelling(self, query: str) -> Iterator[str]:
        """The same, once each word that starts none is swapped for the one most like it."""
        mended: list[str] = []
        for word in _WORD.findall(query)[:_MOST_WORDS]:
            same_start = self._words[_span(self._words, word[0])]
            guesses = [word] if self._holding(word) else _alike(word, same_start, 1)
            if not guesses:
                return
            mended += guesses
        yield from self._holding_all(mended) if mended else ()

    def by_likeness(self, query: str) -> Iterator[str]:
        """Names that are, as a whole, a few slips from the query."""
        near = (bisect_left(self._keys, len(query) + offset, key=len) for offset in (-2, 4))
        yield from _alike(query, self._keys[slice(*near)], 25)


WAYS = (Index.by_prefix, Index.by_spelling, Index.by_likeness)
