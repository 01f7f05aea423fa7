import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.catalog.item import Item, Kit
from bot.catalog.prices import read_typed_cost
from bot.errors import Refusal
from bot.rules.rulesets import SCALES
from bot.text import fold, tidy

seeded = settings(max_examples=150)

PIECES = [*"0123456789.,-+$€k ()/½'e\"", "gp", " sp", "000", " to ", "free", "٣", "²", "e+99"]
PIECES += [" po", "p", " mp", "dc ", " gc"]
prices = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
WORDS = ["", "name", "Item", "cost", "Price", "GP", "stock", "index", "hidden", "Net", "2", "5 gp"]
WORDS += ["Preis", "SP", "Purchase DC", "Wealth", "visible", "GM notes", "<b>", "8p", "150"]
KEYS = ["name", "type", "system", "data", "fields", "pk", "_id", "price", "cost", "value", "item"]
KEYS += ["source", "entries", "description", "quantity", "unit", "$$deleted", "gp"]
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
        "values": st.sampled_from([None, "prices", *SCALES]),
        "scale": st.sampled_from(list(SCALES)),
        "name_column": columns,
        "cost_column": columns,
    }
)


def assert_items_or_refusal(read, content, filename, **hints):
    try:
        reading = read(content, filename, **hints)
        answers = {question.key: question.choices[0].value for question in reading.questions}
        readings = [reading, read(content, filename, answers=answers, **hints)]
    except Refusal as refusal:
        message, readings = str(refusal), []
    else:
        message = ""
    assert len(message) < 1_000
    for reading in readings:
        items = [listed.item for listed in reading.items]
        assert items or reading.kits or reading.warnings or reading.unanswered
        stored = msgspec.json.encode((items, reading.kits))
        assert msgspec.json.decode(stored, type=tuple[list[Item], list[Kit]])[0] == items
        assert len({fold(item.name) for item in items}) == len(items)
        assert all(tidy(item.name) == item.name and fold(item.name) for item in items)
        assert all(item.cost in SCALES[hints.get("scale", "levels")].costs for item in items)


def strung(*pieces):
    return st.lists(st.sampled_from(pieces) | cells, max_size=25).map("".join)


@settings(seeded, max_examples=500)
@given(text=prices | st.text())
def test_the_price_parser(text):
    try:
        outcome = read_typed_cost(text, "gold", SCALES["levels"])[0]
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


keys = st.sampled_from(KEYS)
values = st.recursive(
    cells | st.integers() | st.sampled_from(["{@b x|y}", '<p class="secret">x', "@UUID[a]{b}"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=4,
)
MARKS = [
    {"name": "Net", "type": "loot", "system": {"price": 2}},
    {"name": "Net", "source": "Docks", "value": 5, "entries": []},
    {"pk": "net", "fields": {"name": "Net", "cost": "2.00"}},
    {"name": "Net", "quantity": 2, "cost": {"quantity": 1, "unit": "gp"}},
]


@seeded
@given(
    mark=st.sampled_from(MARKS),
    changes=st.lists(st.dictionaries(keys, values, max_size=3), max_size=3),
    hints=hints,
)
def test_json_of_other_programs(read, mark, changes, hints):
    text = "\n".join(json.dumps(mark | change) for change in changes)
    assert_items_or_refusal(read, text, "pack.db", **hints)


@seeded
@given(
    text=strung(
        *("\n", "\n- ", "\n# ", "\n# Kits\nLevel 1\n- ", "\n---\n", "**", "2 × "),
        *(": ", " - ", ", ", "; ", " (", ")", " (cost ", ": 5 gp"),
    ),
    filename=st.sampled_from(["list.md", "pasted list.txt"]),
    hints=hints,
)
def test_bullets_kits_and_typed_lists(read, text, filename, hints):
    assert_items_or_refusal(read, text, filename, **hints)


@seeded
@given(
    text=strung(
        *("<table>", "</table>", "<tr><td>", "<td>", "<td>5 gp", "<h2>", "<caption>", "<sup>"),
        *("<td rowspan=2>", "<td colspan=999>", "<td rowspan=x colspan=0>", "&nbsp;"),
    ),
    filename=st.sampled_from(["list.md", "list.html"]),
    hints=hints,
)
def test_html(read, text, filename, hints):
    assert_items_or_refusal(read, f"<table><tr><th>Name<th>Cost{text}", filename, **hints)
