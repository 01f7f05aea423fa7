from collections import Counter
from importlib.resources import files
from operator import attrgetter

import pytest

from bot.catalog import bundled
from bot.catalog.files.read import read_catalog
from bot.catalog.files.reading import Hints
from bot.catalog.item import KitItem
from bot.catalog.prices import read_cost
from bot.rules.d20_modern.costs import PURCHASE_DCS
from bot.rules.tag_and_tally.costs import LEVELS
from bot.text import fold

each_catalog = pytest.mark.parametrize("catalog", ["modern", "fantasy", "sci-fi"])


@pytest.mark.parametrize(("name", "least"), [("modern", 150), ("fantasy", 100), ("sci-fi", 100)])
def test_a_bundled_catalog_is_full_and_in_the_format_that_gms_import(name, least):
    items = list(bundled.items(name, LEVELS).values())
    assert len(items) >= least
    assert {item.cost for item in items} == set(range(7))
    assert all(item.category and item.description for item in items)
    reading = read_catalog("list.csv", files("data").joinpath(f"{name}.csv").read_bytes(), Hints())
    essentials = attrgetter("name", "cost", "category", "description")
    assert {essentials(listed.item) for listed in reading.items} == set(map(essentials, items))


@pytest.mark.parametrize(
    ("catalog", "name", "text", "level", "dc"),
    [
        ("modern", "pistol", "$500", 2, 15),
        ("modern", "broken bottle", "free", 0, 0),
        ("fantasy", "runed blade", "3,000 gp", 4, 32),
        ("fantasy", "torches and tinderbox", "5 sp", 1, 3),
        ("fantasy", "scented soap", "8 cp", 1, 2),
        ("sci-fi", "pulse rifle", "2,400 credits", 3, 21),
    ],
)
def test_one_price_gives_each_scale_its_cost(catalog, name, text, level, dc):
    for scale, cost in ((LEVELS, level), (PURCHASE_DCS, dc)):
        item = bundled.items(catalog, scale)[name]
        assert (item.price.text, item.cost) == (text, cost)


def test_a_price_outside_its_level_moves_no_level_and_is_not_written():
    vest = bundled.items("modern", LEVELS)["tactical vest"]
    assert (vest.cost, vest.price.amount, vest.price.text) == (4, 2_800, "")
    assert bundled.items("modern", PURCHASE_DCS)["tactical vest"].price.text == "$2,800"


@each_catalog
def test_a_written_price_reads_back_as_its_amount(catalog):
    levels = bundled.items(catalog, LEVELS)
    for key, item in bundled.items(catalog, PURCHASE_DCS).items():
        assert (item.price.amount == 0) == (levels[key].cost == 0), key
        if item.price.amount:
            read = read_cost(item.price.text)
            assert (float(read.amount), read.currency) == (item.price.amount, item.price.currency)


def test_a_bribe_and_a_night_are_services_and_a_sword_is_not():
    items = bundled.items("fantasy", LEVELS)
    assert items["gate guard's blind eye"].service
    assert items["bed and supper at an inn"].service
    assert not items["arming sword"].service


@each_catalog
def test_every_level_has_a_choice_of_kits(catalog):
    levels = Counter(kit.level for kit in bundled.kits(catalog).values())
    assert sorted(levels) == list(range(6))
    assert min(levels.values()) >= 2


@each_catalog
def test_a_kit_holds_goods_of_its_level_and_at_most_one_keepsake(catalog):
    items = bundled.items(catalog, LEVELS)
    for key, kit in bundled.kits(catalog).items():
        assert key == fold(kit.name)
        goods = [items[fold(each.name)] for each in kit.items if fold(each.name) in items]
        assert len(goods) >= max(3, len(kit.items) - 1), key
        assert max(item.cost for item in goods) == max(1, kit.level), key
        assert not any(item.service for item in goods), key


def test_a_kit_counts_its_items():
    assert KitItem("Sheaf of arrows", 2) in bundled.kits("fantasy")["forest warden"].items


@each_catalog
def test_every_rung_has_its_own_housing_and_transport(catalog):
    housing, transport = zip(*(bundled.standard(catalog, rung) for rung in range(7)), strict=True)
    assert len(set(housing)) == len(set(transport)) == 7


def test_a_standard_suits_its_catalog():
    assert bundled.standard("modern", 2) == ("Small studio apartment", "Used economy car")
    assert bundled.standard("fantasy", 3) == ("A cottage or good lodgings", "A sound riding horse")


def test_the_empty_catalog_brings_nothing():
    assert bundled.items("none", LEVELS) == bundled.kits("none") == {}
    assert bundled.standard("none", 3) is None
