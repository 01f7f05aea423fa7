import pickle

import pytest

from bot.catalog.files.reading import Skipped, TableRead
from bot.catalog.item import Item
from bot.rules.scale import Price

CLEAN = 'Item,Price\nÉpée,£100.50\n"Thief’s kit, small",£12\nBarge,"£2,500.00"\n'
SAVED = {
    "utf-8": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n\n,\n"),
    "title": "Price list\nUpdated,2024\n\n" + CLEAN,
    "spaces": ' ITEM , price\n Épée , £100.50\n "Thief’s kit, small" ,£12\nBarge, "£2,500.00" \n',
    "semicolons": "Item;Price\nÉpée;100,50\nThief’s kit, small;12\nBarge;2.500\n",
    "tabs": "Item\tPrice\nÉpée\t100.50\nThief’s kit, small\t12\nBarge\t2,500\n",
    "trailing commas": CLEAN.replace("\n", ",\n").replace("Price,", "Price"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(read, costs, way):
    reading = read(SAVED[way])
    assert costs(reading) == {"Épée": 2, "Thief’s kit, small": 1, "Barge": 3}
    assert reading.skipped == reading.warnings == []


def test_accounts_for_what_it_read(read):
    reading = read(
        ",Item,Cost,Type,Qty,Secret\n0,Net,2 gp,Tools,3,x\n\n1,Map,varies\n2,net,9 gp\n3,,1 gp"
    )
    (listed,) = reading.items
    assert listed.item == Item(
        "Net", 1, "Tools", stock=3, hidden=True, price=Price(2, "gold", "2 gp")
    )
    assert (listed.given, listed.row, listed.price) == ({"category", "stock", "hidden"}, 2, "2 gp")
    assert reading.skipped == [
        Skipped("list.csv", 4, "Map", "“varies” is no level or price"),
        Skipped("list.csv", 5, "net", "same name as row 2, kept at 2 gp"),
        Skipped("list.csv", 6, "", "no name"),
    ]
    used = {"name": "Item", "cost": "Cost", "category": "Type", "stock": "Qty", "hidden": "Secret"}
    assert reading.tables == [TableRead("list.csv", used, "prices in gold", 1)]
    assert reading.columns == ["Column A", "Item", "Cost", "Type", "Qty", "Secret"]
    assert pickle.loads(pickle.dumps(reading)) == reading


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("name,cost", "Telescope,1,500 gp"),
        ("name,cost,notes", "Telescope,1,500 gp,Brass"),
        ("name,cost,notes", "Telescope,1,500 gp,"),
        ("name,cost,notes", "Telescope,1,500"),
        ("name,cost,weight", "Telescope,1,500 gp"),
        ("name,cost,weight", "Telescope,$1,000"),
        ("name,cost,weight", "Telescope,1,500,"),
        ("name,cost,", "Telescope,1,500 gp"),
        ("name,cost,notes", "Lamp, hooded,5 gp"),
        ("name,weight,cost", "Lamp, hooded,2,50 gp"),
    ],
)
def test_a_row_with_a_stray_comma_is_reported(read, header, row):
    reading = read(f"{header}\n{row}\n")
    assert reading.items == []
    assert [skipped.row for skipped in reading.skipped] == [2]


@pytest.mark.parametrize(
    "text",
    [
        "name,price,weight,notes\nAnvil,2,150,Iron",
        "name,price,weight\nAnvil,2,150\nForge,1200,900",
        "name,price,weight\nAnvil,2,150 lb",
    ],
)
def test_a_number_after_the_cost_is_not_always_its_second_half(read, costs, text):
    reading = read(text)
    assert (costs(reading)["Anvil"], reading.questions) == (1, [])


def test_an_unclosed_quote_does_not_swallow_the_rows_below(read, costs):
    reading = read('name,cost,notes\nNet,1,"Wide\nMap,2,Old\nOar,3,"Long,\nvery"\nAxe,4,')
    assert costs(reading).items() >= {"Net": 1, "Map": 2, "Axe": 4}.items()
    assert len(reading.items) + len(reading.skipped) >= 4


@pytest.mark.parametrize(
    ("header", "cells", "hints", "levels", "warned"),
    [
        ("Cost", "0 3 6", {}, [0, 3, 6], False),
        ("Cost", "2 50 700", {}, [1, 1, 2], False),
        ("Cost", "2 50 700", {"currency": "gold"}, [1, 2, 3], False),
        ("Cost", "2 3 70", {}, [1, 1, 1], True),
        ("Cost", "2 3 70", {"values": "levels"}, [2, 3], False),
        ("Cost", "2 3", {"values": "prices"}, [1, 1], False),
        ("Cost", "2 Expensive unique", {}, [2, 3, 6], False),
        ("Cost", "5 20gp 30gp", {}, [1, 2, 2], True),
        ("Cost", "100+", {}, [1], True),
        ("Price", "2 3", {}, [1, 1], False),
        ("Price", "2 3", {"values": "levels"}, [2, 3], False),
        ("Price", "1.500", {}, [3], True),
        ("Price", "1.500 2.25", {}, [1], False),
        ("GP", "2 50", {}, [1, 2], False),
        ("cost_sp", "5 500", {}, [1, 2], False),
        ("Cost ($)", "5 500", {"currency": "gold"}, [1, 2], False),
        ("Price ($k)", "5 500", {}, [3, 5], False),
        ("Cost (M)", "50 500", {}, [1, 2], False),
        ("Level", "2 3", {}, [2, 3], True),
    ],
)
def test_numbers_are_read_by_their_header_and_neighbours(
    read, header, cells, hints, levels, warned
):
    rows = "".join(f"Thing {n}\t{cell}\n" for n, cell in enumerate(cells.split()))
    reading = read(f"Name\t{header}\n{rows}", **hints)
    assert [listed.item.cost for listed in reading.items] == levels
    assert bool(reading.warnings) == warned


def test_other_price_columns_are_named_and_can_be_chosen(read, costs):
    text = "Name,Level,Sell price,Price,Black market\nRifle,4,$50,$500,$5000"
    reading = read(text)
    assert costs(reading) == {"Rifle": 2}
    assert "“Sell price”" in reading.warnings[0]
    assert "“Black market”" in reading.warnings[0]
    assert costs(read(text, cost_column="Black market")) == {"Rifle": 3}


@pytest.mark.parametrize(
    "text",
    [
        "Item,Cost,,Item,Cost\nNet,1 gp,,Map,50 gp\nOar,2 gp,,,",
        "Cost,Item,Cost,Item\n1 gp,Net,50 gp,Map\n2 gp,Oar",
        "Weapon,Dice,Cost,Paper,Cost\nNet,d4,1 gp,Map,50 gp\nOar,d6,2 gp",
        "Item,Cost\nNet,1 gp\nOar,2 gp\n\nCost,Weight,Name\n50 gp,1,Map",
        "Net,1 gp\nOar,2 gp\nItem,Cost\nMap,50 gp",
        ",,\nNet,3,1 gp\nOar,4,2 gp\nMap,1,50 gp",
        ",,,\nNet,1 gp,Map,50 gp\nOar,2 gp,,",
        ",Cost\nNet,1\nOar,1\nMap,2",
        "Net,1\nOar,1\nMap,2",
        "Name,Buy,Rarity,AC\nNet,1 gp,Common,11\nOar,2 gp,Rare,12\nMap,50 gp,Unheard of,13",
        "Find,Category,Uses,Cost\nNet,Tools,1 use,1\nOar,Boats,2 uses,1\nMap,Papers,3 uses,2",
        "Name,GP,Coin weight\nNet,1,30\nOar,2,50\nMap,50,1",
        "Objet;Prix\nNet;1 gp\nOar;2 gp\nMap;50 gp",
    ],
)
def test_finds_tables_however_they_are_laid_out(read, costs, text):
    reading = read(text)
    assert costs(reading) == {"Net": 1, "Oar": 1, "Map": 2}
    assert reading.skipped == []


@pytest.mark.parametrize(
    "text",
    [
        "Item,Cost,Unit\nNet,50,sp\nMap,2,pp",
        "Item,GP,SP,CP\nNet,0,5,\nMap,10,-,1",
        "All prices in gp\nItem,Cost\nNet,5\nMap,50",
        "Item,Cost\n,(sp)\nNet,50\nMap,101",
    ],
)
def test_the_unit_can_stand_apart_from_the_number(read, costs, text):
    assert costs(read(text)) == {"Net": 1, "Map": 2}


def test_an_item_is_not_taken_for_a_header(read, costs):
    reading = read("Name,Type,Cost\nAxe,Weapon,gold\nItem,Gear,price on request\nNet,Tools,4")
    assert costs(reading) == {"Net": 4}
    assert len(reading.skipped) == 2


def test_a_total_is_no_item_and_does_not_turn_levels_into_prices(read, costs):
    reading = read("Item,Cost\nNet,4\nMap,5\nTOTAL,9")
    assert costs(reading) == {"Net": 4, "Map": 5}
    assert reading.skipped[0].cause == "a total, not an item"


def test_the_gm_can_name_both_columns(read, costs):
    reading = read("Ting,Vekt,Pris\nGarn,3,500", name_column="Ting", cost_column="Pris")
    assert (costs(reading), reading.questions) == ({"Garn": 2}, [])


def test_one_odd_index_costs_only_its_own(read):
    reading = read("name,cost,index\nNet,1,3\nOar,1,0\nMap,1,5")
    assert [listed.item.index for listed in reading.items] == [3, None, 5]
    assert "“Oar”" in reading.warnings[0]


def test_an_index_that_numbers_the_rows_is_left_out(read):
    reading = read("name,cost,index\n" + "".join(f"Net {n},1,{n}\n" for n in range(5)))
    assert {listed.item.index for listed in reading.items} == {None}
    assert reading.left_out == ["index"]


def test_odd_optional_cells_do_not_cost_the_item(read):
    reading = read("index,name,cost,stock,hidden\n1,Net,1,lots,perhaps")
    assert reading.items[0].item == Item("Net", 1, hidden=True)
    assert reading.items[0].given == {"hidden"}
    assert len(reading.warnings) == 2
