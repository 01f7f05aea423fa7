"""Finding an item, and buying only what was meant."""

import pytest

from tests.helpers import suggested

pytestmark = pytest.mark.usefixtures("ann_in_play")


async def test_the_shop_and_autocomplete_find_the_inside_of_a_word_and_a_category(table):
    for typed, name in {
        "phone": "Smartphone",
        "gun": "Pump shotgun",
        "boat": "Speedboat",
        "light": "Flashlight",
        "copter": "elicopter",
        "weapon": "Pistol",
    }.items():
        assert name in await table.say(table.ann, "shop", search=typed)
        assert name in " ".join(await suggested(table, table.ann, "buy", "item", typed))
    assert "omputer" not in await table.say(table.ann, "shop", search="copter")
    assert await suggested(table, table.ann, "buy", "item", "copter") == ["Light helicopter"]


async def test_did_you_mean_shows_the_terms_before_it_rolls(table):
    missed = await table.say(table.ann, "buy", item="Laptpo")
    asked = await table.refuses(missed.press("Laptop"), "at cost 3", "%")
    assert "d20: 12" in await asked.press("Buy", dice=[12])


async def test_an_items_page_names_its_buyer_and_asks_if_that_has_changed(table):
    await table.say(table.gm, "character create", name="Second", player=table.ann)
    await table.say(table.ann, "character ready", character="Second")
    page = await (await table.say(table.ann, "shop", search="flashlight")).pick("Flashlight")
    assert "Ann" in page
    await table.say(table.ann, "character use", character="Second")
    asked = await table.refuses(page.press("Buy"), "You now play **Second**")
    assert "**Second** buys" in await asked.press("Buy")


async def test_a_refused_buy_works_once_its_cause_is_mended(table):
    page = await (await table.say(table.ann, "shop", search="flashlight")).pick("Flashlight")
    await table.say(table.gm, "gm freeze")
    await table.refuses(page.press("Buy"), "frozen")
    await table.say(table.gm, "gm unfreeze")
    assert "**Ann** buys" in await page.press("Buy")
    await table.refuses(page.press_stale("Buy"), "already answered")


async def test_a_gift_says_which_of_two_kinds_it_is(table):
    await table.player(table.bob, "Bob")
    await table.say(table.ann, "buy", item="Pistol")
    await table.say(table.gm, "gm loot", character="Ann", item="Pistol")
    _, found = sorted(await suggested(table, table.ann, "item give", "item"))
    assert "1 found" in await table.say(table.ann, "item give", item=found, to="Bob")
    assert (await table.sheet(table.ann))["Items"] == "Pistol · cost 2"


async def test_the_shop_promises_no_roll_at_creation_wealth_0(table):
    await table.say(table.gm, "gm adjust", character="Ann", creation_wealth=0)
    shop = await table.say(table.ann, "shop")
    assert "roll for" not in shop
    assert "/character ready" in shop
