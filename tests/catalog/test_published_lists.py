import json

import pytest

from bot.catalog.item import Item, ItemDetail
from bot.rules.scale import Price
from tests.catalog import lists


def items(reading):
    return {listed.item.name: listed.item for listed in reading.items}


@pytest.mark.parametrize("name", lists.KNOWN)
def test_a_known_list_needs_no_question(read, costs, name):
    text, expected = lists.KNOWN[name]
    reading = read(text, name, currency="gold")
    assert (costs(reading), reading.unanswered) == (expected, [])


@pytest.mark.parametrize("name", lists.ASKED)
def test_a_list_in_doubt_asks(read, costs, name):
    text, labels, expected = lists.ASKED[name]
    answers = {}
    for label in labels:
        questions = read(text, name, currency="gold", answers=answers).unanswered
        (answer,) = ({q.key: c.value} for q in questions for c in q.choices if c.label == label)
        answers |= answer
    reading = read(text, name, currency="gold", answers=answers)
    assert (costs(reading), reading.unanswered) == (expected, [])


def test_a_table_in_doubt_can_be_left_out(read, costs):
    page = lists.table("Item | Cost", "Net | 2 gp") + "\n"
    page += lists.table("Yard | Model | Cost", "Holm | Tern | 40 gp")
    (question,) = read(page, "list.md").unanswered
    assert [choice.sample for choice in question.choices] == ["Holm", "Tern", ""]
    reading = read(page, "list.md", answers={question.key: question.choices[-1].value})
    assert (costs(reading), reading.unanswered) == ({"Net": 1}, [])
    assert reading.ignored == ["Table 2: no columns of names and costs"]


def test_5etools_codes_and_tags_become_words(read):
    reading = read(lists.FIVE_ETOOLS, "list.json")
    details = (ItemDetail("Damage", "1d6"), ItemDetail("Damage type", "piercing"))
    assert items(reading)["Gaff"] == Item(
        "Gaff", 1, "Melee weapons", "Hooks a crab.", price=Price(4, "gold", "4 gp"), details=details
    )
    assert reading.left_out == ["source", "page"]


def test_a_bundle_is_no_stock(read):
    hooks = items(read(lists.SRD, "list.json"))["Hooks"]
    assert (hooks.stock, hooks.details) == (None, (ItemDetail("Sold in lots of", "12"),))


def test_foundrys_secrets_stay_the_gms(read):
    compass = items(read(lists.FOUNDRY_PACK, "pack.db"))["Compass"]
    assert (compass.description, compass.stock) == ("Brass.", None)
    assert set(compass.details) == {
        ItemDetail("Weight", "2 lb"),
        ItemDetail("GM notes", "Points to the wreck.", gm_only=True),
    }


def test_a_price_that_was_never_set_is_free_only_if_the_gm_says_so(read, costs):
    pack = json.dumps([{"name": "Relic", "type": "loot", "system": {"price": 0}}])
    reading = read(pack, "pack.json")
    (offer,) = reading.questions
    assert (costs(reading), reading.unanswered) == ({}, [])
    assert costs(read(pack, "pack.json", answers={offer.key: "yes"})) == {"Relic": 0}


def test_other_columns_become_details_or_are_named(read):
    reading = read(lists.GM_COLUMNS)
    gaff, harpoon = items(reading).values()
    assert gaff.details == (ItemDetail("Reach", "10 ft"), ItemDetail("DM notes", "Stolen", True))
    assert (gaff.description, gaff.hidden, gaff.stock) == ("", False, 3)
    assert (harpoon.details, harpoon.hidden, harpoon.stock) == ((), True, 1)
    assert reading.left_out == ["ID"]


@pytest.mark.parametrize(
    "header", ["GM notes", "Notes (GM only)", "gmNotes", "Secret", "Game master", "Notes MJ"]
)
def test_a_column_marked_as_the_gms(read, header):
    (item,) = items(read(f"Name,Cost,{header}\nNet,1,Stolen")).values()
    assert item.description == ""
    assert [(detail.text, detail.gm_only) for detail in item.details] == [("Stolen", True)]


def test_items_under_a_gm_only_heading_are_hidden(read):
    reading = read("# Stall\n- Net: 1 gp\n# Back room (GM only)\n- Key: 9 gp", "list.md")
    assert [listed.item.hidden for listed in reading.items] == [False, True]


def test_details_beyond_the_limit_are_named(read):
    labels = [f"Trait {n}" for n in range(22)]
    reading = read(f"Name,Cost,{','.join(labels)}\nNet,1{',a' * 22}")
    assert len(reading.items[0].item.details) == 20
    assert "lose Trait 20, Trait 21" in reading.warnings[0]


def test_gaps_are_filled_from_another_price_column_on_request(read, costs):
    (offer,) = read(lists.TWO_PRICES, "list.json").questions
    reading = read(lists.TWO_PRICES, "list.json", currency="gold", answers={offer.key: "yes"})
    assert costs(reading) == lists.GAFF_AND_SKIFF


def test_an_html_cell_reaches_every_row_that_it_spans(read):
    assert [item.category for item in items(read(lists.HTML, "a.html")).values()] == ["Boats"] * 2


@pytest.mark.parametrize(
    ("header", "cell", "scale", "cost", "price"),
    [
        ("Cost", "15", "purchase-dcs", 15, None),
        ("Cost", "500", "purchase-dcs", 15, Price(500, "dollars", "$500")),
        ("Price", "15", "purchase-dcs", 4, Price(15, "dollars", "$15")),
        ("Cost", "25 gp", "purchase-dcs", 15, Price(25, "gold", "25 gp")),
        ("Purchase DC", "15 (Lic)", "purchase-dcs", 15, Price(500, "dollars", "$500")),
        ("Wealth", "2", "purchase-dcs", 18, None),
        ("Cost", "Moderate", "purchase-dcs", 18, None),
        ("Purchase DC", "4", "levels", 1, Price(20, "dollars", "$20")),
        ("Cost", "DC 15", "levels", 2, Price(500, "dollars", "$500")),
        ("Wealth,Price", "3,$50", "levels", 3, Price(50, "dollars", "$50")),
        ("Wealth,Price", "3,$50", "purchase-dcs", 7, Price(50, "dollars", "$50")),
    ],
)
def test_costs_on_each_scale(read, header, cell, scale, cost, price):
    (listed,) = read(f"Name,{header}\nNet,{cell}", scale=scale).items
    assert listed.item == Item("Net", cost, price=price)
