import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.catalog.item import Item
from bot.catalog.prices import parse_cost
from bot.errors import Refusal
from bot.text import fold, tidy

seeded = settings(derandomize=True, deadline=None, max_examples=150)

PIECES = [*"0123456789.,-+$€k ()/½'e\"", "gp", " sp", "000", " to ", "free", "٣", "²", "e+99"]
prices = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
WORDS = ["", "name", "Item", "cost", "Price", "GP", "stock", "index", "hidden", "Net", "2", "5 gp"]
cells = st.sampled_from(WORDS) | st.sampled_from(WORDS) | prices | st.text(max_size=5)
grids = st.lists(st.lists(cells, max_size=5), max_size=6)
documents = st.recursive(
    cells | st.none() | st.booleans() | st.floats() | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(cells, inner, max_size=3),
    max_leaves=12,
)
columns = st.sampled_from([None, None, "name", "cost", "Column B"])
hints = st.fixed_dictionaries(
    {
        "values": st.sampled_from([None, "levels", "prices"]),
        "name_column": columns,
        "cost_column": columns,
    }
)


def assert_items_or_refusal(read, content, filename, **hints):
    try:
        reading = read(content, filename, **hints)
    except Refusal as refusal:
        message, items = str(refusal), []
    else:
        message, items = "", [listed.item for listed in reading.items]
        assert items or reading.warnings
    assert len(message) < 1_000
    assert msgspec.json.decode(msgspec.json.encode(items), type=list[Item]) == items
    assert len({fold(item.name) for item in items}) == len(items)
    assert all(tidy(item.name) == item.name and fold(item.name) for item in items)


@settings(seeded, max_examples=500)
@given(text=prices | st.text())
def test_the_price_parser(text):
    try:
        outcome = parse_cost(text, "gold")
    except Refusal as refusal:
        outcome = str(refusal)
    assert outcome in range(7) or len(outcome) < 1_000


@seeded
@given(grid=grids, delimiter=st.sampled_from(",;\t|"), hints=hints)
def test_tables(read, grid, delimiter, hints):
    text = "\n".join(map(delimiter.join, grid))
    assert_items_or_refusal(read, text, "list.md" if delimiter == "|" else "list.csv", **hints)


@seeded
@given(document=documents, hints=hints)
def test_json(read, document, hints):
    assert_items_or_refusal(read, json.dumps(document), "list.json", **hints)


@seeded
@given(data=st.binary(), filename=st.sampled_from(["a.csv", "a.json", "a.md", "a.xlsx", ""]))
def test_any_bytes(read, data, filename):
    assert_items_or_refusal(read, data, filename)


@settings(seeded, max_examples=40)
@given(place=st.integers(0, 4_500), damage=st.binary(max_size=4))
def test_damaged_workbooks(read, xlsx, place, damage):
    data = xlsx({"List": [["name", "cost"], ["Net", 1]]})
    assert_items_or_refusal(read, data[:place] + damage + data[place + len(damage) :], "a.xlsx")
