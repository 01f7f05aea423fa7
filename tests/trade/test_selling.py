import pytest


@pytest.fixture(autouse=True)
async def ann_with_an_idol(table):
    await table.player(table.ann, "Ann")
    await table.say(table.gm, "gm loot", character="Ann", item="Gold idol", cost="3")


async def test_a_passed_sale_raises_wealth_and_leaves_a_debt(table):
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    roll = await table.say(table.ann, "sell", item="gold idol", dice=[12])
    assert roll.fields["Wealth"] == "3 → 4"
    sheet = await table.sheet(table.ann)
    assert "idol" not in sheet["Items"]
    assert sheet["Debt"] != "None"


async def test_a_sale_above_wealth_needs_no_roll(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Sports car")
    sold = await table.say(table.ann, "sell", item="Sports car")
    assert sold.message.embeds == []
    assert "Wealth 3 → 4" in sold


async def test_a_friend_gets_the_find_but_no_fresh_try(table):
    await table.player(table.bob, "Bob")
    assert "DC 12 " in await table.say(table.ann, "sell", item="Gold idol", dice=[2])
    await table.say(table.ann, "item give", item="Gold idol", to="bob")
    assert "DC 18 " in await table.say(table.bob, "sell", item="Gold idol", dice=[2])
    await table.say(table.gm, "gm adjust", character="Bob", reset_retries=True)
    assert "DC 12 " in await table.say(table.bob, "sell", item="Gold idol", dice=[2])
    await table.say(table.gm, "gm session start")
    assert "DC 12 " in await table.say(table.bob, "sell", item="Gold idol", dice=[2])


async def test_bought_gear_sells_only_if_a_gm_agrees(table):
    await table.say(table.ann, "buy", item="Pistol")
    told = await table.refuses(table.say(table.ann, "sell", item="Pistol"), "found in play")
    asked = await told.press("Ask the GM")
    assert (await asked.press("Approve", by=table.gm, dice=[12])).fields["Wealth"] == "3 → 4"
    assert "Pistol" not in (await table.sheet(table.ann))["Items"]


async def test_an_approval_cannot_sell_what_has_gone(table):
    await table.say(table.ann, "buy", item="Pistol")
    asked = await (await table.say(table.ann, "sell", item="Pistol")).press("Ask the GM")
    await table.say(table.ann, "item drop", item="Pistol")
    await table.refuses(asked.press("Approve", by=table.gm), "no longer has")


async def test_an_unrecorded_find_waits_and_is_kept_if_it_does_not_sell(table):
    await table.refuses(table.say(table.ann, "sell", item="Ruby"), "`cost`")
    asked = await table.say(table.ann, "sell", item="Ruby", cost="$500")
    await asked.press("Approve", by=table.gm, dice=[2])
    assert "Ruby · cost 2 · 💎 found" in (await table.sheet(table.ann))["Items"]


async def test_a_sale_that_can_gain_nothing_asks_first(table):
    await table.say(table.gm, "gm adjust", character="Ann", wealth=6)
    asked = await table.refuses(table.say(table.ann, "sell", item="Gold idol"), "gain nothing")
    await table.refuses(asked.press("Cancel"), "Cancelled")
    asked = await table.say(table.ann, "sell", item="Gold idol")
    assert (await asked.press("Sell anyway", dice=[12])).fields["Wealth"] == "6"


async def test_found_and_bought_copies_stay_apart(table):
    await table.say(table.ann, "buy", item="Pistol")
    await table.say(table.gm, "gm loot", character="Ann", item="Pistol")
    await table.say(table.ann, "sell", item="Pistol", dice=[12])
    assert (await table.sheet(table.ann))["Items"].endswith("Pistol · cost 2")
    await table.refuses(table.say(table.ann, "item drop", item="Pistol", quantity=2), "only 1")


async def test_a_label_picks_its_own_stack(table):
    await table.player(table.bob, "Bob")
    await table.say(table.gm, "gm loot", character="Ann", item="Gold idol", cost="5")
    cheap, dear = (
        choice["value"] for choice in await table.suggest(table.ann, "item give", "item")
    )
    await table.say(table.ann, "item give", item=dear, to="Bob")
    assert (await table.sheet(table.bob))["Items"].startswith("Gold idol · cost 5")
    await table.refuses(table.say(table.ann, "sell", item=dear), "has no")
    assert "(cost 3)" in await table.say(table.ann, "sell", item=cheap, dice=[12])


async def test_a_find_that_the_gm_enters_and_approves_sells_once(table):
    asked = await table.say(table.ann, "sell", item="Ruby", cost="5")
    await table.say(table.gm, "gm loot", character="Ann", item="Ruby", cost="5")
    await asked.press("Approve", by=table.gm)
    assert "Ruby" not in (await table.sheet(table.ann))["Items"]


async def test_a_yes_counts_only_for_the_character_that_was_asked_about(table):
    for name in ("One", "Two"):
        await table.player(table.gm, name)
        await table.say(table.gm, "buy", item="Pistol")
    asked = await table.say(table.gm, "sell", item="Pistol")
    await table.say(table.gm, "character use", character="One")
    await table.refuses(asked.press("Sell anyway"), "**One**")
