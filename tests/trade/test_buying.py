import pytest

from tests.table import labels_of

pytestmark = pytest.mark.usefixtures("ann_in_play")


async def test_the_published_smartphone_paid_for(table):
    roll = await table.say(table.ann, "buy", item="Smartphone", dice=[12])
    assert roll.fields == {
        "Dice": "d20: 12",
        "Target": "DC 9 (level 3) · 4+ passes · 85%",
        "Wealth": "3",
    }
    assert roll.labels == ["Pay 1 Wealth", "Take debt"]
    paid = await roll.press("Pay 1 Wealth")
    assert [message.id for message in paid.messages] == [roll.message.id]
    assert (paid.fields["Wealth"], paid.labels) == ("3 → 2", [])


async def test_the_published_smartphone_on_debt(table):
    await (await table.say(table.ann, "buy", item="Smartphone", dice=[12])).press("Take debt")
    sheet = await table.sheet(table.ann)
    assert sheet["Wealth"][0] == "3"
    assert "Smartphone" in sheet["Debt"]
    await table.refuses(table.say(table.ann, "buy", item="Laptop"), "in debt")
    assert (await table.say(table.ann, "buy", item="Pistol")).public
    assert "55%" in await table.say(table.ann, "debt")


async def test_a_cheap_purchase_is_one_line_and_may_be_many(table):
    bought = await table.say(table.ann, "buy", item="flashlight", quantity=3)
    assert bought.message.embeds == []
    assert "3 × **Flashlight**" in bought
    await table.refuses(table.say(table.ann, "buy", item="Laptop", quantity=2), "quantity")


async def test_an_open_choice_stops_trade_and_debt_brings_it_back(table):
    await table.player(table.bob, "Bob")
    roll = await table.say(table.ann, "buy", item="Smartphone", dice=[12])
    for command, options in (("buy", {}), ("sell", {}), ("item give", {"to": "Bob"})):
        await table.refuses(table.say(table.ann, command, item="Smartphone", **options), "/debt")
    await (await table.say(table.ann, "debt")).press("Pay 1 Wealth")
    assert roll.now.embeds[0].fields[1].value == "3 → 2"
    assert roll.now.components == []


async def test_a_gm_may_choose_and_the_roll_says_so(table):
    roll = await table.say(table.ann, "buy", item="Smartphone", dice=[12])
    assert f"GM {table.gm.mention}" in await roll.press("Take debt", by=table.gm)


async def test_at_wealth_0_there_is_no_choice(table):
    await table.player(table.bob, "Bob", wealth=0)
    roll = await table.say(table.bob, "buy", item="Flashlight", dice=[15])
    assert roll.labels == []
    assert "Flashlight" in (await table.sheet(table.bob))["Debt"]


async def test_failures_hinder_the_same_cost_until_a_session_or_a_gm(table):
    for dc in (12, 18, 24):
        roll = await table.say(table.ann, "buy", item="Tactical vest", dice=[1])
        assert roll.fields["Target"].startswith(f"DC {dc} ")
    await table.refuses(
        table.say(table.ann, "buy", item="Tactical vest"), "next session", "/gm adjust"
    )
    assert "DC 9 " in await table.say(table.ann, "buy", item="Laptop", dice=[1])
    await table.say(table.gm, "gm adjust", character="Ann", reset_retries=True)
    assert "DC 12 " in await table.say(table.ann, "buy", item="Tactical vest", dice=[1])
    await table.say(table.gm, "gm session start")
    assert "DC 12 " in await table.say(table.ann, "buy", item="Tactical vest", dice=[1])
    assert (await table.sheet(table.ann))["Items"].startswith("Nothing")


async def test_house_rules(table):
    for rule in ("free-retries", "must-meet-dc"):
        await table.say(table.gm, "gm houserule", name=rule, enabled=True)
    for _ in range(2):
        roll = await table.say(table.ann, "buy", item="Laptop", dice=[8])
        assert "Success, but · No deal" in roll.title
        assert roll.fields["Target"] == "DC 9 (level 3) · 9+ passes · 60%"
    assert "must-meet-dc" in await table.say(table.ann, "help")
    await table.say(table.gm, "gm houserule", name="must-meet-dc", enabled=False)
    assert "catch" in await table.say(table.ann, "buy", item="Laptop", dice=[8])


async def test_a_modifier_needs_a_reason_and_two_eases_need_a_gm(table):
    await table.refuses(table.say(table.ann, "buy", item="Laptop", modifier=-1), "reason")
    roll = await table.say(table.ann, "buy", item="Laptop", modifier=-1, reason="Haggler", dice=[1])
    assert "Eased by 1: Haggler" in roll
    assert roll.fields["Target"].startswith("DC 6 ")
    asked = await table.say(
        table.ann, "buy", item="Tactical vest", modifier=-2, reason="Old friend"
    )
    approved = await asked.press("Approve", by=table.gm, dice=[6])
    assert approved.fields["Target"].startswith("DC 6 ")
    assert approved.labels == ["Pay 1 Wealth", "Take debt"]


@pytest.mark.parametrize(
    ("cost", "level"), [("2", 2), ("$100.50", 2), ("35 gp", 2), ("Inexpensive", 1)]
)
async def test_an_unlisted_item_waits_for_a_gm(table, cost, level):
    asked = await table.say(table.ann, "buy", item="Smartphon", cost=cost)
    assert asked.labels == ["Approve", "Deny", "Withdraw"]
    await table.refuses(table.say(table.ann, "buy", item="Smartphon", cost=cost), "already asked")
    await table.restart()
    await asked.press("Approve", by=table.gm)
    assert (await table.sheet(table.ann))["Items"] == f"Smartphon · cost {level}"
    assert asked.now.components == []


async def test_a_request_pings_the_gm_role_and_can_be_denied(table):
    role = table.guild.create_role("GM")
    await table.say(table.gm, "gm setup", gm_role=role)
    asked = await table.say(table.ann, "buy", item="Moon", cost="1")
    assert table.pings()[-1] == {"users": [], "roles": [role.id]}
    assert "Denied" in await asked.press("Deny", by=table.gm)
    assert "Moon" not in (await table.sheet(table.ann))["Items"]


async def test_an_approval_reads_the_character_afresh(table):
    asked = await table.say(table.ann, "buy", item="Yacht keys", cost="3")
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    await table.refuses(asked.press("Approve", by=table.gm), "in debt")


async def test_only_a_gm_reprices_a_listed_item_and_needs_no_approval(table):
    await table.refuses(table.say(table.ann, "buy", item="Laptop", cost="1"), "A GM is needed")
    bought = await table.say(table.gm, "buy", item="Laptop", cost="1", character="Ann")
    assert f"By GM {table.gm.mention}" in bought
    assert (await table.sheet(table.ann))["Items"] == "Laptop · cost 1"


async def test_a_near_name_asks_and_acts_only_when_picked(table):
    asked = await table.refuses(table.say(table.ann, "buy", item="flashlite"), "Did you mean")
    assert "buys **Flashlight**" in await asked.press("Flashlight")


async def test_a_purchase_under_20_below_pushes_wealth(table):
    await (await table.say(table.gm, "gm setup", rules="20-below")).press("Change the rules")
    await table.player(table.bob, "Bob", wealth=3)
    asked = await table.say(table.bob, "buy", item="Private jet")
    roll = await asked.press("Approve", by=table.gm, dice=[5, 6])
    assert roll.fields["Target"] == "10 or under (effective Wealth 3 + 10 − Index 3) · 45%"
    assert roll.fields["Wealth"] == "3 → 2"
    assert "strain 1" in await table.say(table.bob, "debt")
    await table.refuses(table.say(table.bob, "buy", item="Laptop", index=1), "A GM is needed")
    await table.say(table.gm, "gm catalog edit", name="Laptop", index=5)
    await table.refuses(table.say(table.bob, "buy", item="Laptop"), "Index 5")
    await table.say(table.gm, "gm month")
    assert (await table.sheet(table.bob))["Wealth"][0] == "3"
    await table.refuses(table.say(table.cy, "character create", name="Cy", wealth=6), "0 to 5")


async def test_with_no_wealth_left_only_the_debt_is_offered(table):
    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.say(table.gm, "gm adjust", character="Ann", wealth=0)
    assert labels_of(roll.now) == (await table.say(table.ann, "debt")).labels == ["Take debt"]


async def test_a_modifier_is_not_shown_where_nothing_was_rolled(table):
    assert "Eased" not in await table.say(
        table.ann, "buy", item="Pistol", modifier=-1, reason="Charm"
    )
