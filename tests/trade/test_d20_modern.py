import pytest

from tests.table import labels_of, text_of


@pytest.fixture(autouse=True)
async def d20_modern(table):
    await table.rules("d20-modern")


async def shopper(table, bonus, dc, **item):
    await table.player(table.ann, "Ann", wealth=bonus)
    await table.say(table.gm, "gm catalog add", name="Thing", cost=str(dc), **item)


async def wealth(table, actor):
    return int((await table.sheet(actor))["Wealth"].split()[0])


@pytest.mark.parametrize(
    ("bonus", "dc", "dice", "bought", "left", "fields"),
    [
        (7, 7, [], True, 7, None),
        (7, 12, [4], False, 7, {"Dice": "d20: 4 + 7 = 11", "Target": "12 (purchase DC) · 80%"}),
        (7, 12, [5], True, 6, {"Wealth": "7 → 6"}),
        (7, 20, [13, 4], True, 2, {"Dice": "d20: 13 + 7 = 20", "Loss": "d6: 4 + 1 = 5"}),
        (7, 24, [17, 6, 5], True, 0, {"Wealth": "7 → 0", "Loss": "2d6 + 1: 6 + 5 + 1 = 12"}),
        (20, 16, [], True, 19, None),
    ],
)
async def test_the_worked_purchases(table, bonus, dc, dice, bought, left, fields):
    await shopper(table, bonus, dc)
    said = await table.say(table.ann, "buy", item="Thing", dice=dice)
    assert fields.items() <= said.fields.items() if fields else not said.message.embeds
    assert said.labels == []
    assert ("Thing" in (await table.sheet(table.ann))["Items"], await wealth(table, table.ann)) == (
        bought,
        left,
    )


@pytest.mark.parametrize(("bonus", "dc", "why"), [(7, 28, "cannot pass"), (0, 10, "bonus 0")])
async def test_what_cannot_be_bought_is_refused(table, bonus, dc, why):
    await shopper(table, bonus, dc)
    await table.refuses(table.say(table.ann, "buy", item="Thing"), why)


async def test_the_worked_sales(table):
    await table.player(table.ann, "Ann", wealth=7)
    await table.say(table.gm, "gm loot", character="Ann", item="Trinket", cost="10")
    asked = await table.refuses(table.say(table.ann, "sell", item="Trinket"), "7 gains nothing")
    await asked.press("Sell anyway")
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="21")
    sold = await table.say(table.ann, "sell", item="Idol", dice=[3])
    assert sold.fields == {"Wealth": "7 → 11", "Gain": "d6: 3 + 1 = 4"}


async def test_bought_gear_raises_the_bonus_only_with_a_gm(table):
    await shopper(table, 20, 20)
    await table.say(table.ann, "buy", item="Thing")
    asked = await table.say(table.ann, "sell", item="Thing")
    assert await wealth(table, table.ann) == 19
    await asked.press("Approve", by=table.gm)
    assert await wealth(table, table.ann) == 20


async def test_starting_wealth_is_rolled_once_the_character_is_let_in(table):
    made = await table.say(table.ann, "character create", name="Ann", bonus=3, dice=[2, 4])
    assert "Wealth 9 (2d4 + 3: 2 + 4 + 3 = 9)" in made
    assert await table.sheet(table.ann) == {
        "Wealth": "9 · Middle class",
        "Debt": "None",
        "Profession": "0 ranks, modifier +0",
        "Items": "Nothing yet. `/shop` has plenty.",
    }
    asked = await table.say(table.ann, "character create", name="Anya")
    assert "to be rolled" in asked
    assert "Wealth 2" in await asked.press("Approve", by=table.gm, dice=[1, 1])
    await table.refuses(
        table.say(table.bob, "character create", name="B", wealth=5, bonus=1), "one"
    )


async def test_the_shop_shows_the_odds_and_the_loss(table):
    await shopper(table, 7, 20)
    shop = await table.say(table.ann, "shop", search="thing")
    assert "**Thing** · cost 20 · 40%, lose 1d6 + 1" in shop
    assert "lose 1d6 + 1" in (await shop.pick("Thing")).fields["At stake"]
    page = await (await table.say(table.ann, "shop", search="pistol")).pick("Pistol")
    assert page.fields["Cost"].startswith("15 (purchase DC) · $")


async def test_taking_10_and_20(table):
    await shopper(table, 7, 17)
    took = await table.say(table.ann, "buy", item="Thing", take=10)
    assert (took.fields["Dice"], took.fields["Wealth"]) == ("Took 10 + 7 = 17", "7 → 5")
    assert "17 hours" in took
    await table.refuses(table.say(table.ann, "buy", item="Thing", take=10), "cannot pass")
    asked = await table.say(table.ann, "buy", item="Thing", take=20)
    assert "340 hours" in await asked.press("Approve", by=table.gm, dice=[4])
    await table.refuses(table.say(table.ann, "buy", item="Flashlight", take=10), "must roll")


async def test_a_retry_waits_for_a_gm_until_the_next_session(table):
    await shopper(table, 7, 12)
    await table.say(table.ann, "buy", item="Thing", dice=[1])
    assert "Approve" in (await table.say(table.ann, "buy", item="Thing")).labels
    assert "No deal" in (await table.say(table.ann, "buy", item="Pistol", dice=[1])).title
    await table.say(table.gm, "gm session start")
    assert "Bought" in (await table.say(table.ann, "buy", item="Thing", dice=[5])).title


async def test_quantity_and_modifier(table):
    await shopper(table, 20, 16)
    await table.refuses(table.say(table.ann, "buy", item="Thing", quantity=2), "lowers Wealth")
    assert "3 × **Flashlight**" in await table.say(table.ann, "buy", item="Flashlight", quantity=3)
    roll = await table.say(
        table.ann, "buy", item="Motorcycle", modifier=9, reason="Rare", dice=[13]
    )
    assert (roll.fields["Target"].split()[0], roll.fields["Wealth"]) == ("33", "20 → 18")


@pytest.mark.parametrize(
    ("dice", "total", "ann", "bob"),
    [([5, 3], "= 12", 6, 4), ([5, 2], "= 11", 7, 5), ([4, 5], "= 12", 6, 5)],
)
async def test_a_helper_loses_1_only_if_their_help_led_to_a_purchase(table, dice, total, ann, bob):
    await shopper(table, 7, 12)
    await table.player(table.bob, "Bob", wealth=5)
    asked = await table.say(table.ann, "buy", item="Thing", helper="Bob")
    assert table.pinged() == [table.bob.id]
    await table.refuses(asked.press("Help"), "Bob")
    roll = await asked.press("Help", by=table.bob, dice=dice)
    assert roll.fields["Dice"].endswith(total)
    assert roll.fields["Help"] == f"d20: {dice[0]} + 5 = {dice[0] + 5}"
    assert (await wealth(table, table.ann), await wealth(table, table.bob)) == (ann, bob)
    assert labels_of(asked.now) == []
    undone = await table.say(table.gm, "gm undo", character="Ann")
    assert ("**Bob**'s Wealth 5 → 4" in roll) == ("**Bob**'s Wealth 4 → 5" in undone) == (bob == 4)
    assert (await wealth(table, table.ann), await wealth(table, table.bob)) == (7, 5)


async def test_a_helper_may_decline_and_is_no_way_round_a_gm(table):
    await shopper(table, 7, 12)
    await table.player(table.bob, "Bob", wealth=5)
    await table.refuses(table.say(table.ann, "buy", item="Thing", helper="Ann"), "themselves")
    asked = await table.say(table.ann, "buy", item="Thing", helper="Bob")
    await table.say(table.ann, "buy", item="Thing", dice=[1])
    await table.refuses(asked.press("Help", by=table.bob), "needs a GM")
    assert "declines" in await asked.press("Decline", by=table.bob)
    asked = await table.say(table.ann, "buy", item="Thing", helper="Bob")
    helping = await asked.press("Approve", by=table.gm)
    assert "Bought" in (await helping.press("Help", by=table.bob, dice=[20, 20])).title


async def test_a_request_for_help_follows_the_helpers_new_name(table):
    await shopper(table, 7, 12)
    await table.player(table.bob, "Bob", wealth=5)
    asked = await table.say(table.ann, "buy", item="Thing", helper="Bob")
    await table.say(table.bob, "character rename", name="Robert")
    assert "Robert" in text_of(asked.now)


async def test_a_new_level(table):
    await table.player(table.ann, "Ann", wealth=10)
    asked = await table.say(table.ann, "character profession", ranks=6, modifier=8)
    await asked.press("Approve", by=table.gm)
    arc = await table.say(table.gm, "gm arc")
    roll = await arc.press("Roll", by=table.ann, dice=[12])
    assert (roll.fields["Dice"], roll.fields["Wealth"]) == ("d20: 12 + 8 = 20", "10 → 15")
    assert "Wealth rises" in text_of(arc.now)
    assert (await (await table.say(table.ann, "character history")).file())[1].startswith(
        b"\x89PNG"
    )


async def test_a_campaign_or_character_does_not_cross_scales(table):
    await table.player(table.ann, "Ann", wealth=5)
    await table.refuses(table.say(table.gm, "gm setup", rules="combined"), "/gm campaign create")
    file = await (await table.say(table.ann, "character export")).file()
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.refuses(table.say(table.ann, "character import", file=file, where=den), "scale")


async def test_a_gms_items_cross_by_their_price_and_come_back_unmoved(table):
    await table.rules("combined")
    costs = {"Crown": ("6", 6, 44), "Cart": ("2", 2, 18), "Lamp": ("$30", 1, 5)}
    for name, (typed, _, _) in costs.items():
        await table.say(table.gm, "gm catalog add", name=name, cost=typed)
    for rules, column in (("d20-modern", 2), ("combined", 1)):
        asked = await table.refuses(
            table.say(table.gm, "gm setup", rules=rules), "price at the top"
        )
        await asked.press("Change the rules")
        for name, row in costs.items():
            assert f"**{name}** · cost {row[column]}" in await table.say(
                table.gm, "shop", search=name
            )


async def test_each_games_options_are_refused_under_the_others(table):
    await table.player(table.gm, "Gem", wealth=5)
    for command, options in (
        ("buy", {"item": "Laptop", "index": 2}),
        ("buy", {"item": "Laptop", "tag": "Haggler"}),
        ("character create", {"name": "A", "destitute": True}),
        ("character create", {"name": "A", "lifestyle": "below"}),
        ("character tag", {"name": "A", "steps": 1}),
        ("push", {"resource": "Contacts", "index": 1}),
        ("gm adjust", {"character": "Gem", "debt": True}),
        ("gm adjust", {"character": "Gem", "income": 1}),
        ("gm month", {}),
    ):
        await table.refuses(table.say(table.gm, command, **options), "`d20-modern` rules have no")
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.player(table.ann, "Ann", where=den)
    for command, options in (
        ("buy", {"item": "Laptop", "take": 10}),
        ("buy", {"item": "Laptop", "helper": "Ann"}),
        ("character create", {"name": "A", "bonus": 1}),
        ("character profession", {"ranks": 1, "modifier": 1}),
    ):
        await table.refuses(
            table.say(table.ann, command, where=den, **options), "`combined` rules have no"
        )


async def test_only_a_gms_kits_are_offered(table):
    await table.player(table.ann, "Ann", wealth=7)
    assert await table.suggest(table.ann, "character kit", "name") == []
    await table.say(table.gm, "gm kit add", name="Agent", items="Pistol; Badge (cost 12)")
    await table.say(table.ann, "character kit", name="Agent")
    assert (await table.sheet(table.ann))["Items"] == "Badge · cost 12\nPistol · cost 15"


async def test_a_bare_number_is_a_dc_and_never_a_price(table):
    await table.refuses(table.say(table.gm, "gm catalog add", name="Moon", cost="82"), "0 to 81")
