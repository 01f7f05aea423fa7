import json

import pytest

from tests.helpers import export, restore
from tests.table import labels_of


async def kits(table, actor):
    return [choice["value"] for choice in await table.suggest(actor, "character kit", "name")]


async def test_one_command_and_three_presses_give_a_kitted_character_in_play(table):
    made = await table.say(table.ann, "character create", name="Ann")
    await table.refuses(made.press("Take a kit", by=table.bob), "Ann")
    taken = await (await made.press("Take a kit")).pick("Stakeout")
    assert "**Binoculars**" in taken
    await taken.press("Start play")
    sheet = await table.sheet(table.ann)
    assert sheet["Wealth"] == "3 · Comfortable"
    assert "Binoculars · cost 1\n" in sheet["Items"]
    assert labels_of(made.now) == []


async def test_one_kit_within_the_starting_pool_whatever_the_rolls(table):
    await table.say(table.ann, "character create", name="Ann")
    assert "Take a kit" in (await table.say(table.ann, "shop")).labels
    await table.say(table.ann, "buy", item="Pistol", dice=[10, 10])
    await table.say(table.gm, "gm kit add", name="Posh", items="Laptop", level=3)
    assert {"Stakeout", "Odd Jobs"} <= set(await kits(table, table.ann))
    await table.refuses(table.say(table.ann, "character kit", name="Posh"), "out of reach")
    await table.refuses(table.say(table.ann, "character kit", name="Last Bus Out"), "Destitute")
    await table.say(table.ann, "character kit", name="stakeout")
    await table.refuses(table.say(table.ann, "character kit", name="Odd Jobs"), "one kit")
    await table.say(table.gm, "gm undo", character="Ann")
    assert (await table.sheet(table.ann))["Items"] == "Pistol · cost 2"
    await table.say(table.ann, "character ready")
    await table.refuses(table.say(table.ann, "character kit", name="Odd Jobs"), "too late")


@pytest.mark.parametrize("rules", ["combined", "20-below"])
async def test_wealth_0_shops_at_2_and_only_the_destitute_at_0(table, rules):
    await table.rules(rules)
    await table.say(table.ann, "character create", name="Ann", wealth=0)
    assert (await table.sheet(table.ann))["Wealth"] == "2 (creation-Wealth; plays at 0)"
    await table.say(table.bob, "character create", name="Bob", wealth=4, destitute=True)
    assert (await table.sheet(table.bob))["Wealth"] == "0 (creation-Wealth; plays at 4)"
    assert await kits(table, table.bob) == ["Last Bus Out", "Pockets Turned Out"]
    assert "Shopping is over" in await table.say(table.bob, "shop")


async def test_with_no_creation_shopping_the_first_trade_ends_the_chance(table):
    await table.rules("tag-and-tally")
    made = await table.say(table.ann, "character create", name="Ann")
    assert made.labels == ["Take a kit"]
    await table.say(table.ann, "buy", item="Flashlight")
    assert labels_of(made.now) == []
    await table.refuses(table.say(table.ann, "character kit", name="Stakeout"), "first purchase")
    await table.say(table.gm, "gm undo", character="Ann")
    await table.say(table.ann, "character kit", name="Stakeout")
    await table.refuses(table.say(table.ann, "sell", item="Binoculars"), "was bought")


async def test_a_gms_kit_draws_on_no_stock_and_has_keepsakes(table):
    await table.say(table.gm, "gm catalog add", name="Ruby", cost="4", stock=1)
    await table.say(table.gm, "gm catalog add", name="10 foot pole", cost="1")
    listed = "2 × Ruby; 10 foot pole; Old letter ×3; Torn map (cost 2)"
    assert "Old letter" in await table.say(table.gm, "gm kit add", name="Heir", items=listed)
    await table.say(table.gm, "gm kit remove", name="Stakeout")
    await restore(table, await export(table))
    await table.say(table.ann, "character create", name="Ann")
    assert "Stakeout" not in await kits(table, table.ann)
    await table.say(table.ann, "character kit", name="Heir")
    assert (await table.sheet(table.ann))["Items"].splitlines() == [
        "10 foot pole · cost 1",
        "Old letter ×3 · cost 0",
        "Ruby ×2 · cost 4",
        "Torn map · cost 2",
    ]
    assert "1 left" in await table.say(table.ann, "shop", search="ruby")


async def test_a_file_from_the_creator_has_its_kit_unpacked_and_every_resource(table):
    await table.rules("20-below")
    made = {
        "name": "Inés",
        "resources": {"Wealth": 2, "Contacts": 3, "Fame": 1, "Base": 0},
        "resourcePenalties": {"Contacts": 1},
        "resourceZeroed": {"Fame": True},
        "everymanGearPackage": {
            "level": 2,
            "name": "Night In",
            "contents": "Pistol (licensed), a torch (Flashlight) that flickers, a sofa (flavor).",
        },
    }
    await table.say(table.gm, "character import", file=("a.json", json.dumps(made).encode()))
    sheet = await table.sheet(table.gm)
    assert sheet["Resources"] == "Contacts 2 (3, less strain 1)\nFame 0 (1, less strain 1)"
    assert {"Pistol · cost 2", "Flashlight · cost 1", "A sofa · cost 0"} <= set(
        sheet["Items"].splitlines()
    )
    await table.refuses(table.say(table.gm, "character kit", name="Odd Jobs"), "Night In")


async def test_the_pool_can_be_made_to_stay_at_one(table):
    await table.say(table.gm, "gm houserule", name="pool-stays-at-one", enabled=True)
    await table.say(table.ann, "character create", name="Ann")
    for wealth in ("2 → 1", "1"):
        roll = await table.say(table.ann, "buy", item="Pistol", dice=[10, 10])
        assert roll.fields["Wealth"] == wealth


async def test_the_button_to_start_play_asks_before_a_kit_is_forfeited(table):
    made = await table.say(table.ann, "character create", name="Ann")
    asked = await table.refuses(made.press("Start play"), "free kit")
    assert "starts play" in await asked.press("Start without one")


async def test_a_welcome_offers_a_kit_only_while_there_is_one(table):
    made = await table.say(table.ann, "character create", name="Ann")
    await table.say(table.gm, "gm setup", catalog="none")
    assert "Take a kit" not in labels_of(made.now)
    await table.say(table.gm, "gm kit add", name="Rags", items="Rags")
    assert "Take a kit" in labels_of(made.now)


async def test_loot_does_not_end_the_chance_of_a_kit_but_a_service_does(table):
    await table.rules("tag-and-tally")
    made = await table.say(table.ann, "character create", name="Ann")
    await table.say(table.gm, "gm loot", character="Ann", item="Laptop")
    assert labels_of(made.now) == (await table.say(table.ann, "sheet")).labels == ["Take a kit"]
    await table.say(table.ann, "buy", item="Taxi across town")
    assert labels_of(made.now) == (await table.say(table.ann, "sheet")).labels == []


async def test_a_bundled_kit_takes_nothing_from_a_shop_that_the_player_cannot_see(table):
    await table.say(table.gm, "gm shop create", name="Vault")
    await table.say(table.gm, "gm catalog remove", name="Flashlight")
    bugged = {"name": "Flashlight", "cost": "0", "description": "It is bugged."}
    await table.say(table.gm, "gm catalog add", shop="Vault", **bugged)
    await table.say(table.gm, "gm shop close", name="Vault")
    await table.say(table.ann, "character create", name="Ann")
    await table.say(table.ann, "character kit", name="Night Shift")
    shown = await table.say(table.ann, "item show", item="Flashlight")
    assert (shown.title, "bugged" in shown) == ("Flashlight", False)


async def test_a_level_0_kit_is_for_anyone_in_a_game_with_no_destitute(table):
    await table.rules("d20-modern")
    await table.player(table.ann, "Ann", wealth=7)
    await table.say(table.gm, "gm kit add", name="Basics", items="Smartphone", level=0)
    assert "takes the kit" in await table.say(table.ann, "character kit", name="Basics")
