import pytest


async def test_the_published_suit_and_smg(table):
    await table.say(table.ann, "character create", name="Ann")
    await table.refuses(table.say(table.ann, "buy", item="Bomb disposal suit"), "out of reach")
    roll = await table.say(table.ann, "buy", item="Compact SMG", dice=[3, 5])
    assert roll.title == "✅ Success · Bought"
    assert roll.fields == {
        "Dice": "2d10: 3 + 5 = 8",
        "Target": "8 or under (creation-Wealth 2 + 6) · 28%",
        "Wealth": "2",
    }


@pytest.mark.parametrize(
    ("dice", "outcome", "wealth"),
    [
        ([1, 1], "Critical success", "4"),
        ([4, 6], "Success", "4"),
        ([4, 7], "Failure", "4 → 3"),
        ([10, 10], "Critical failure", "4 → 2"),
    ],
)
async def test_the_published_vest(table, dice, outcome, wealth):
    await table.say(table.ann, "character create", name="Ann", wealth=4)
    roll = await table.say(table.ann, "buy", item="Tactical vest", dice=dice)
    assert outcome in roll.title
    assert roll.fields["Target"] == "10 or under (creation-Wealth 4 + 6) · 45%"
    assert roll.fields["Wealth"] == wealth
    await table.say(table.ann, "character ready")
    sheet = await table.sheet(table.ann)
    assert (sheet["Wealth"][0], sheet["Debt"], sheet["Items"]) == (
        "4",
        "None",
        "Tactical vest · cost 4",
    )


async def test_an_empty_pool_points_to_ready_and_nothing_sells_or_is_given(table):
    await table.player(table.bob, "Bob")
    made = await table.say(table.ann, "character create", name="Ann", wealth=1)
    assert "not the usual 3" in made
    assert "though it is lower" in made
    await table.say(table.ann, "buy", item="Flashlight", dice=[9, 9])
    await table.refuses(table.say(table.ann, "buy", item="City map"), "/character ready")
    await table.refuses(table.say(table.ann, "sell", item="Flashlight"), "creation")
    await table.refuses(table.say(table.ann, "item give", item="Flashlight", to="Bob"), "creation")
    await table.say(table.ann, "item drop", item="Flashlight")
    assert (await table.sheet(table.ann))["Wealth"].startswith("0 (creation-Wealth")


async def test_two_d10_checks_take_no_modifier(table):
    await table.say(table.ann, "character create", name="Ann")
    buying = table.say(table.ann, "buy", item="Pistol", modifier=-1, reason="Charm")
    await table.refuses(buying, "no modifier")


@pytest.mark.parametrize("rules", ["combined", "20-below", "tag-and-tally"])
async def test_from_creation_to_play_and_through_a_restart(table, rules):
    await table.rules(rules)
    await table.say(table.ann, "character create", name="Ann", wealth=3)
    if rules != "tag-and-tally":
        await table.say(table.ann, "buy", item="Pistol", dice=[1, 2])
        await table.say(table.ann, "character ready")
    await table.say(table.gm, "gm loot", character="Ann", item="Gold idol", cost="4")
    sold = await table.say(table.ann, "sell", item="Gold idol")
    if rules == "20-below":
        sold = await sold.press("Sell anyway")
    assert sold.public
    await table.say(
        table.ann, "buy", item="Tactical vest", dice=[3, 4] if rules == "20-below" else [12]
    )
    before = await table.sheet(table.ann)
    await table.restart()
    assert await table.sheet(table.ann) == before
    assert before["Wealth"][0] == ("3" if rules == "20-below" else "4")
    assert "Tactical vest" in before["Items"]
    assert "Gold idol" not in before["Items"]
