"""A GM's part in who plays whom."""

import pytest

from tests.table import controls_of


async def test_a_gm_makes_a_character_for_a_member_and_hands_one_over(table):
    await table.refuses(table.say(table.ann, "character create", name="X", player=table.bob), "GM")
    await table.say(table.gm, "character create", name="Ann", player=table.ann)
    assert (await table.say(table.ann, "sheet")).title == "Ann"
    await table.refuses(table.say(table.gm, "sheet"), "no character")
    second = await table.say(table.gm, "character create", name="Anya", player=table.ann)
    assert "Play as" in second.labels
    asked = await table.say(table.ann, "buy", item="Moon", cost="1")

    handed = await table.say(table.gm, "gm adjust", character="Ann", player=table.bob)
    assert "now plays Anya" in handed
    assert table.bob.mention in handed
    assert "Lapsed" in asked.now.content
    assert (await table.say(table.bob, "sheet")).title == "Ann"
    await table.refuses(table.say(table.ann, "sheet", character="Ann"), "GM")
    await table.say(table.gm, "gm undo", character="Ann")
    await table.refuses(table.say(table.bob, "sheet"), "no character")


async def test_erasing_leaves_no_trace_on_a_character_that_was_handed_over(table):
    await table.player(table.ann, "Ann")
    await table.say(table.gm, "gm adjust", character="Ann", player=table.bob)
    await (await table.say(table.ann, "character erase")).press("Erase")
    assert [row.split('"')[1] for row in table.dump() if str(table.ann.id) in row] == ["members"]
    assert (await table.say(table.bob, "sheet")).title == "Ann"
    await table.refuses(table.say(table.gm, "gm undo", character="Ann"), "erased")


@pytest.mark.parametrize(
    ("approvals", "waits"),
    [("further", [False, False]), ("unusual", [False, True]), ("all", [True, True])],
)
async def test_which_first_characters_wait_for_a_gm(table, approvals, waits):
    await table.say(table.gm, "gm setup", approvals=approvals)
    made = [
        await table.say(actor, "character create", name=f"W{wealth}", wealth=wealth)
        for actor, wealth in ((table.ann, 3), (table.bob, 4))
    ]
    assert ["Approve" in each.labels for each in made] == waits


async def test_a_new_gm_sets_up_by_menus_from_the_greeting(table):
    role = table.guild.create_role("Referee")
    menus = await table.press_id(table.gm, "set_up")
    await table.refuses(table.press_id(table.ann, "set_up"), "A GM is needed")
    menus = await (await menus.pick("20-below")).pick("fantasy")
    for placeholder, value in (
        ("A role that makes a GM", role),
        ("The channel for prompts", table.channel),
    ):
        message = menus.private[-1]
        (menu,) = (each for each in controls_of(message) if each.placeholder == placeholder)
        picked = table.gm.select(message, [value], custom_id=menu.custom_id)
        menus = await table.act(table.gm, table.channel, picked)
    said = await table.say(table.gm, "gm setup")
    assert all(
        part in said for part in ("20-below", "fantasy", role.mention, table.channel.mention)
    )


@pytest.mark.parametrize(
    ("catalog", "car"), [("modern", True), ("fantasy", False), ("sci-fi", False)]
)
async def test_housing_and_transport_suit_the_catalog(table, catalog, car):
    await table.say(table.gm, "gm setup", catalog=catalog)
    await table.player(table.ann, "Ann")
    assert ((await table.sheet(table.ann))["Transport"] == "Reliable car") == car


async def test_after_a_hand_over_the_old_players_purchase_is_not_said_to_be_a_gms(table):
    await table.player(table.ann, "Ann")
    bought = await table.say(table.ann, "buy", item="Pistol")
    await table.say(table.gm, "gm adjust", character="Ann", player=table.bob)
    await table.say(table.gm, "gm undo", character="Ann")
    await table.say(table.gm, "gm undo", character="Ann")
    assert "GM" not in bought.now.content


async def test_a_member_whose_first_character_waits_is_told_so(table):
    await table.say(table.gm, "gm setup", approvals="all")
    await table.say(table.ann, "character create", name="Ann")
    assert (await table.refuses(table.say(table.ann, "sheet"), "**Ann** is waiting")).labels == []


async def test_any_wealth_in_play_is_unusual_under_20_below(table):
    await table.say(table.gm, "gm setup", rules="20-below", approvals="unusual")
    assert "richer" in await table.say(table.ann, "character create", name="Ann", wealth=2)
    assert "joins" in await table.say(table.bob, "character create", name="Bob", wealth=0)
