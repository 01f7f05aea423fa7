"""Finding names from what someone types: by the starts of words, then by likeness."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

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


def closeness(query: str, key: str) -> tuple[int, str]:
    """Sorts names that start with the query first, then the others from short to long."""
    return 0 if key.startswith(query) else len(key), key


class Index:
    """Searches a fixed set of folded names.

    Each way yields its best matches first, and lazily: autocomplete takes only 25 of thousands.
    """

    def __init__(self, keys: Iterable[str]) -> None:
        self._alphabetical = sorted(keys)
        self._keys = sorted(self._alphabetical, key=len)
        self._spaced = []  # Each name with a space before every word.
        postings: dict[str, list[int]] = {}
        for position, key in enumerate(self._keys):
            words = _WORD.findall(key)
            self._spaced.append(" ".join(["", *words]))
            for word in words:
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

    def _narrowed(self, positions: Iterable[int], prefix: str) -> Iterator[int]:
        needle, spaced = f" {prefix}", self._spaced
        return (position for position in positions if needle in spaced[position])

    def _holding_all(self, prefixes: Sequence[str]) -> Iterator[str]:
        rarest, *others = sorted(prefixes, key=lambda prefix: len(self._holding(prefix)))
        positions: Iterable[int] = sorted(self._holding(rarest))
        for prefix in others:
            positions = self._narrowed(positions, prefix)
        return (self._keys[position] for position, _ in groupby(positions))

    def by_prefix(self, query: str) -> Iterator[str]:
        """Names in which each word of the query starts some word."""
        starting = _span(self._alphabetical, query)
        yield from map(self._alphabetical.__getitem__, range(starting.start, starting.stop))
        words = _WORD.findall(query)[:_MOST_WORDS]
        if words and query.isascii():
            others = self._holding_all(words)
        else:  # Some scripts space no words, and an emoji is none.
            others = (key for key in self._keys if all(part in key for part in query.split()))
        yield from (key for key in others if not key.startswith(query))

    def by_spelling(self, query: str) -> Iterator[str]:
        """The same, once each word that starts none is swapped for the one most like it."""
        typed, mended = _WORD.findall(query)[:_MOST_WORDS], list[str]()
        for word in typed:
            same_start = self._words[_span(self._words, word[0])]
            guesses = [word] if self._holding(word) else _alike(word, same_start, 1)
            if not guesses:
                return
            mended += guesses
        if mended != typed:
            yield from self._holding_all(mended)

    def by_likeness(self, query: str) -> Iterator[str]:
        """Names that are, as a whole, a few slips from the query."""
        near = (bisect_left(self._keys, len(query) + offset, key=len) for offset in (-2, 4))
        yield from _alike(query, self._keys[slice(*near)], 25)


WAYS = (Index.by_prefix, Index.by_spelling, Index.by_likeness)
