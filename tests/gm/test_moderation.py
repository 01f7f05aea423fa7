"""A GM's direct controls."""

import pytest

pytestmark = pytest.mark.usefixtures("two_players")


async def test_adjust(table):
    await table.say(table.ann, "buy", item="Pistol", quantity=3)
    said = await table.say(
        table.gm,
        "gm adjust",
        character="ann",
        wealth=5,
        income=4,
        lifestyle="above",
        debt=True,
        item="Pistol",
        quantity=2,
        reason="Inheritance",
    )
    assert all(words in said for words in ("Wealth 3 → 5", "Inheritance", table.gm.mention))
    sheet = await table.sheet(table.ann)
    assert (sheet["Wealth"][0], sheet["Income"], sheet["Items"]) == ("5", "4", "Pistol · cost 2")
    assert "Inheritance" in sheet["Debt"]
    await table.refuses(table.say(table.gm, "gm adjust", character="Ann"), "changes nothing")
    await table.say(table.gm, "gm adjust", character="Ann", reopen_creation=True)
    assert (await table.sheet(table.ann))["Wealth"].startswith("5 (creation-Wealth")


async def test_freezing_one_character_or_the_shop(table):
    await table.say(table.gm, "gm freeze", character="Ann")
    await table.refuses(table.say(table.ann, "buy", item="Pistol"), "frozen")
    await table.say(table.bob, "buy", item="Pistol")
    await table.refuses(table.say(table.bob, "item give", item="Pistol", to="Ann"), "frozen")
    await table.say(table.gm, "gm unfreeze", character="Ann")
    await table.say(table.gm, "gm freeze")
    await table.refuses(table.say(table.bob, "sell", item="Pistol"), "frozen")
    await table.say(table.gm, "gm unfreeze")
    assert (await table.say(table.ann, "buy", item="Pistol")).public


async def test_an_unfreeze_does_not_promise_trade_while_the_shop_is_frozen(table):
    await table.say(table.gm, "gm freeze", character="Ann")
    await table.say(table.gm, "gm freeze")
    told = await table.say(table.gm, "gm unfreeze", character="Ann")
    assert "may trade again" not in told
    assert "shop is still frozen" in told


async def test_loot_reaches_a_character_in_creation(table):
    await table.say(table.cy, "character create", name="Cy")
    await table.say(table.gm, "gm loot", character="Cy", item="Idol", cost="5")
    assert "Idol" in (await table.sheet(table.cy))["Items"]


async def test_an_adjustment_leaves_an_open_payment_possible(table):
    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    for wish in ({"reopen_creation": True}, {"debt": True}):
        adjusting = table.say(table.gm, "gm adjust", character="Ann", **wish)
        await table.refuses(adjusting, "must first choose how to pay")
    await table.say(table.gm, "gm adjust", character="Ann", wealth=0)
    await table.refuses(roll.press_stale("Pay 1 Wealth"), "no Wealth left")
    assert "Now in debt" in await roll.press("Take debt")
