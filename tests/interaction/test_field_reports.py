"""Cases from other bots' bug reports. The races among them are in tests/random_play."""

import json

import pytest
from simcord.backend import serializers

from bot import limits
from tests.table import labels_of, text_of

pytestmark = pytest.mark.usefixtures("ann_in_play")


async def test_a_gift_to_a_full_inventory_changes_neither_side(table):
    items = [{"name": f"Thing {n}", "wealth": 1} for n in range(limits.ITEMS_PER_CHARACTER)]
    hoarder = json.dumps({"name": "Hoarder", "resources": {}, "gearPurchases": items}).encode()
    await table.say(table.gm, "character import", file=("hoarder.json", hoarder))
    await table.say(table.gm, "character ready")
    await table.say(table.ann, "buy", item="Pistol")
    await table.refuses(table.say(table.ann, "item give", item="Pistol", to="Hoarder"), "1,000")
    await table.refuses(table.say(table.gm, "buy", item="Laptop"), "1,000")
    assert "Page 2 of" in await (await table.say(table.gm, "sheet")).press("Next")


async def test_the_most_of_one_item(table):
    await table.say(table.ann, "buy", item="Pistol", quantity=limits.QUANTITY)
    await table.refuses(table.say(table.ann, "buy", item="Pistol"), "9,999")
    await table.refuses(table.say(table.gm, "gm loot", character="Ann", item="Pistol"), "9,999")


async def test_buttons_work_after_a_restart(table):
    roll = await table.say(table.ann, "buy", item="Smartphone", dice=[12])
    await table.restart()
    assert "Now in debt" in await roll.press("Take debt")
    prompt = await table.say(table.gm, "gm session start")
    await table.restart()
    assert "Nobody comes" in await prompt.press("Roll", by=table.ann, dice=[12])
    assert labels_of(prompt.now) == []


async def test_another_players_button_and_a_stale_one(table):
    roll = await table.say(table.ann, "buy", item="Smartphone", dice=[12])
    await table.refuses(roll.press("Pay 1 Wealth", by=table.bob), "**Ann**", "GM")
    debt = await table.say(table.ann, "debt")
    await roll.press("Pay 1 Wealth")
    await table.say(table.ann, "buy", item="Pistol", dice=[12])
    await table.refuses(debt.press("Take debt"), "already settled")


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("gm catalog remove", {}, "no longer in the shop"),
        ("gm catalog edit", {"cost": "2"}, "now cost 2"),
        ("gm catalog edit", {"hidden": True}, "no longer in the shop"),
    ],
)
async def test_an_open_shop_page_never_sells_at_an_unseen_price(table, command, options, cause):
    page = await (await table.say(table.ann, "shop", search="flashlight")).pick("Flashlight")
    await table.say(table.gm, command, name="Flashlight", **options)
    await table.refuses(page.press("Buy"), cause)


async def test_an_autocomplete_label_sent_as_text(table):
    await table.say(table.gm, "gm catalog add", name="Tea · cost 1", cost="1")
    for typed, name in (("pistol", "Pistol"), ("tea cost", "Tea · cost 1")):
        for command, verb in (("buy", "buys"), ("item drop", "drops")):
            label = (await table.suggest(table.ann, command, "item", typed))[0]["name"]
            assert label != name
            assert f"{verb} **{name}**" in await table.say(table.ann, command, item=label)


async def test_a_mention_or_link_in_a_name_stays_text(table):
    await table.player(table.bob, "@everyone")
    bought = await table.say(
        table.gm,
        "gm loot",
        character="@everyone",
        item="[free loot](https://example.com)",
        cost="1",
    )
    assert "**@\u200beveryone** finds **\\[free loot\\](https:\u200b//example.com)**" in bought
    assert table.pings() == []


async def test_one_member_in_two_servers(table):
    guild, channel, _ = await table.new_server()
    ann_there = guild.add_member(table.ann.user)
    await table.refuses(table.say(ann_there, "sheet", where=channel), "no character")
    await table.refuses(
        table.say(ann_there, "sheet", character="Ann", where=channel), "No character"
    )
    await table.player(ann_there, "Other Ann", where=channel)
    assert (await table.say(table.ann, "sheet")).title == "Ann"


async def test_the_gm_rolls_for_an_absent_player_and_the_result_says_so(table):
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    await table.say(table.gm, "gm session start")
    roll = await (await table.say(table.gm, "debt", character="Ann")).press("Roll", dice=[12])
    assert f"By GM {table.gm.mention}" in text_of(roll.message)


async def test_accents_case_and_curly_quotes(table):
    await table.say(table.gm, "gm catalog add", name="Zoë’s rifle", cost="1")
    assert "**Zoë’s rifle**" in await table.say(table.ann, "buy", item="zoe's RIFLE")


async def test_changing_rules_and_catalog_loses_nothing(table):
    await (await table.say(table.ann, "buy", item="Smartphone", dice=[12])).press("Take debt")
    before = await table.sheet(table.ann)
    for rules, catalog in (("20-below", "none"), ("tag-and-tally", "sci-fi")):
        asked = await table.say(table.gm, "gm setup", rules=rules, catalog=catalog)
        await asked.press("Change the rules")
    after = await table.sheet(table.ann)
    assert after == before | {name: after[name] for name in ("Housing", "Transport")}
    assert "d20: 12" in await table.say(table.ann, "character history")


async def test_a_member_who_leaves_and_a_bot_that_is_removed_find_the_data_again(table):
    table.guild.remove_member(table.ann)
    await table.env.settle()
    backend = table.env.backend
    backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    joined = serializers.guild_create_payload(backend, backend.get_guild(table.guild.id))
    del joined["unavailable"]  # Discord sends that only when a server comes back from an outage.
    backend.emit("GUILD_CREATE", joined)
    await table.env.settle()
    assert (await table.say(table.guild.add_member(table.ann.user), "sheet")).title == "Ann"
    await table.restart()
    greetings = [m for m in table.channel.history() if "/character create" in m.content]
    assert len(greetings) == 1
