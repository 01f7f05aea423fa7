import heapq
import re
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog import bundled
from bot.catalog.search import Index, closeness, find_names
from bot.rules.tag_and_tally.costs import LEVELS
from bot.text import fold

MODERN = [item.name for item in bundled.items("modern", LEVELS).values()]
texts = st.text("ab -'é剑", max_size=7).map(fold)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("phone", ["Burner phone", "Satellite phone", "Smartphone", "Laser microphone"]),
        ("gun", ["Stun gun", "Belt-fed machine gun", "Pump shotgun"]),
        ("boat", ["Inflatable boat", "Speedboat"]),
        ("copter", ["Light helicopter"]),
        ("nosed", ["Snub-nosed revolver"]),
        ("vest tac", ["Tactical vest"]),
        ("smart phone", ["Smartphone"]),
        ("zzzz", []),
    ],
)
def test_a_match_inside_a_word_comes_after_those_at_its_start(typed, found):
    assert find_names(typed, MODERN) == found


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("smrtphone", "Smartphone"),
        ("tactcal vst", "Tactical vest"),
        ("vst tactcal", "Tactical vest"),
        ("kaptop", "Laptop"),
        ("stungun", "Stun gun"),
    ],
)
def test_a_typo_still_finds_the_name_once(typed, name):
    found = find_names(typed, MODERN)
    assert (found[0], found.count(name)) == (name, 1)


def test_a_short_list_is_searched_without_case_or_accents():
    party = ["Zoë", "Joanna", "Ann", "Big Anna"]
    assert find_names("ZOE", party) == ["Zoë"]
    assert find_names("ann", party) == ["Ann", "Big Anna", "Joanna"]
    assert find_names(" ", party) == ["Ann", "Big Anna", "Joanna", "Zoë"]
    assert find_names("ann", []) == []


@given(st.sets(texts.filter(bool)), st.sets(texts.filter(bool)), texts)
def test_exact_finds_every_name_with_the_words_and_indexes_merge_in_order(ours, theirs, query):
    theirs -= ours
    parts, rank = re.findall(r"\w+", query) or [query], partial(closeness, query)
    expected = sorted((key for key in ours | theirs if all(p in key for p in parts)), key=rank)
    merged = heapq.merge(Index(ours).exact(query), Index(theirs).exact(query), key=rank)
    assert list(merged) == expected


def test_a_word_that_thousands_of_names_use_is_found_in_the_same_order():
    keys = [f"{number} {word}" for number in range(2_500) for word in ("sword", "longsword")]
    found = list(Index(keys).exact("sword"))
    assert found == sorted(keys, key=partial(closeness, "sword"))
    assert found[2_499:2_501] == ["2499 sword", "0 longsword"]
