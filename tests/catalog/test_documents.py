import json

import pytest

from bot.catalog.item import Item
from bot.errors import Refusal

PAGE = """\
# Harbour market

Haggle | or don't.

## *Boats*

| Item | Notes | Wealth |
|:--|---|--:|
| **[Skiff](skiff.md)** | Oars \\| sail<br>Leaks | ~~4~~ 2[^1] |
| Raft | | - |
| Barge | Wide | 1 | 4 |

Tools
-----

Weapon | Category | Wealth
--- | --- | ---
[[gaff\\|Gaff]] | Hooks | 1

### Tides

| Hour | Height |
|---|---|
| Dawn | 3 |
"""


@pytest.mark.parametrize("filename", ["market.md", "message.txt"])
def test_markdown_tables_among_prose(read, filename):
    reading = read(PAGE, filename)
    assert [listed.item for listed in reading.items] == [
        Item("Skiff", 2, "Boats", "Oars | sail Leaks"),
        Item("Gaff", 1, "Hooks"),
    ]
    assert [(row.row, row.name) for row in reading.skipped] == [(10, "Raft"), (11, "Barge")]
    assert reading.ignored == ["Tides: no columns of names and costs"]


def test_one_cheap_table_among_prices_is_not_taken_for_levels(read, costs):
    table = "|Item|Cost|\n|-|-|\n|{}|{}|\n\n"
    reading = read(table.format("Bun", 5) + table.format("Car", 9000), "list.md")
    assert costs(reading) == {"Bun": 1, "Car": 3}
    assert reading.warnings


NET, MAP = {"name": "Net", "cost": 1}, {"name": "Map", "cost": 2}


@pytest.mark.parametrize(
    "document",
    [
        [NET, MAP],
        {"currency": "gp", "items": [NET, MAP | {"cost": 50}]},
        {"meta": {"version": 2}, "items": [NET, MAP]},
        {"Net": {"cost": "1 gp"}, "Map": {"cost": "50 gp"}},
        {"a1": NET, "a2": MAP},
        {"Net": 1, "Map": 2},
        {"Tools": [NET], "Papers": [MAP]},
        {"Tools": {"Net": {"price": 1.125}}, "Papers": {"Map": {"price": 500}}},
        [{"name": "Tools", "items": [NET, MAP]}],
        [["name", "cost"], ["Net", 1], ["Map", 2]],
        [NET | {"cost": {"quantity": 50, "unit": "sp"}}, MAP | {"cost": {"gp": 10, "sp": 1}}],
        [
            {"name": n, "system": {"price": {"value": {"gp": p}}}}
            for n, p in [("Net", 1), ("Map", 50)]
        ],
    ],
)
def test_json_shapes(read, costs, document):
    reading = read(json.dumps(document), "list.json")
    assert costs(reading) == {"Net": 1, "Map": 2}
    assert reading.skipped == []


def test_json_lines(read, costs):
    text = f"{json.dumps(NET)}\n\n{json.dumps(MAP)}\n"
    assert costs(read(text, "list.jsonl")) == {"Net": 1, "Map": 2}


def test_a_json_key_given_twice_is_reported(read, costs):
    reading = read('{"Net": {"cost": 1}, "Net": {"cost": 4}}', "list.json")
    assert costs(reading) == {"Net": 1}
    assert reading.skipped[0].row == 2


def test_broken_json_is_refused_with_its_line(read):
    with pytest.raises(Refusal, match="line 2"):
        read('[\n{"name": "Net" "cost": 1}]', "list.json")
