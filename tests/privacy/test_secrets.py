"""What is said in a private channel or thread stays there."""

import pytest

from tests.helpers import change_rules, end, private_channel, start, suggested, thread_in, undo
from tests.table import controls_of, text_of

pytestmark = pytest.mark.usefixtures("ann_in_play")


@pytest.fixture(params=["channel", "private thread", "thread of a private channel"])
async def backroom(request, table):
    if request.param == "private thread":
        return await thread_in(table, table.channel, table.gm, private=True)
    channel = private_channel(table, "backroom")
    await table.env.settle()
    return channel if request.param == "channel" else await thread_in(table, channel)


async def test_a_gms_character_and_reasons_stay_where_they_were_said(table, backroom):
    await table.say(table.gm, "gm catalog add", name="Poison", cost="1", hidden=True)
    await table.debtor(table.gm, "Spy", where=backroom)
    heard = [await start(table)]
    await table.say(table.gm, "buy", item="Poison", where=backroom)
    await table.say(table.gm, "item give", item="Smartphone", to="Ann", where=backroom)
    secret = {"character": "Ann", "reason": "Blackmail", "where": backroom}
    await table.say(table.gm, "gm adjust", wealth=4, debt=True, **secret)
    await table.say(table.gm, "gm check", **secret)
    assert "Waiting" not in await table.sheet(table.ann)
    await table.say(table.ann, "buy", item="Flashlight")
    heard += [await end(table), await table.say(table.gm, "gm arc"), await start(table)]
    heard += [await table.say(table.ann, each) for each in ("sheet", "debt", "character history")]
    assert "bought Flashlight" in heard[1]
    assert all(known in heard[-1] for known in ("Wealth 3 → 4; in debt", "gains **Smartphone**"))
    assert not [
        reply for reply in heard for word in ("Spy", "Poison", "Blackmail") if word in reply
    ]
    assert await suggested(table, table.ann, "item give", "to") == []
    for typed in ("Spy", "Spyy"):
        giving = table.say(table.ann, "item give", item="Flashlight", to=typed)
        assert "Did you mean" not in await table.refuses(giving, "No character here")

    await table.say(table.gm, "buy", item="Flashlight")
    assert await suggested(table, table.ann, "item give", "to") == ["Spy"]


async def test_a_member_of_a_private_channel_reads_what_was_said_there(table):
    backroom = private_channel(table, "backroom", table.ann)
    await table.player(table.bob, "Bob")
    await table.player(table.gm, "Spy", where=backroom)
    await table.say(
        table.gm, "gm adjust", character="Ann", wealth=4, reason="Blackmail", where=backroom
    )
    assert "Blackmail" in await table.say(table.ann, "character history")
    assert "Spy" in await suggested(table, table.ann, "item give", "to")
    assert await suggested(table, table.bob, "item give", "to") == ["Ann"]


async def test_an_answer_in_the_open_does_not_repeat_a_private_cause(table):
    backroom = private_channel(table, "backroom", table.ann)
    await table.say(table.ann, "buy", item="Laptop", dice=[12], where=backroom)
    replies = [await (await table.say(table.ann, "debt")).press("Take debt")]
    replies += [await (await start(table)).press("Roll", by=table.ann, dice=[8])]
    replies += [await replies[-1].press("Forgive Ann's debt", by=table.gm)]
    await table.say(table.gm, "gm check", character="Ann", reason="Laptop", where=backroom)
    await table.say(table.ann, "buy", item="Laptop bomb", cost="1", where=backroom)
    await table.refuses(
        (await table.say(table.gm, "gm party")).pick("#9 Laptop bomb"), "not everyone here"
    )
    for label, dice in (("Withdraw #9", []), ("Roll check #8", [12])):
        replies += [await (await table.say(table.ann, "sheet")).press(label, dice=dice)]
    await table.say(table.ann, "item drop", item="Laptop", where=backroom)
    replies += [await undo(table, "Ann")]
    assert all(reply.public for reply in replies)
    assert not [
        message
        for message in table.channel.history(viewer=table.bob)
        if "Laptop" in text_of(message)
    ]


async def test_an_undo_in_the_open_asks_before_it_names_a_secret_character(table):
    backroom = private_channel(table, "backroom")
    await table.player(table.gm, "Spy", where=backroom)
    await table.say(table.gm, "buy", item="Flashlight", where=backroom)
    await table.say(table.gm, "item give", item="Flashlight", to="Ann", where=backroom)
    await table.refuses(undo(table, "Ann"), "**Spy**", "not everyone here")
    assert "Undone for **Spy**" in await undo(table, "Ann", backroom)


async def test_a_change_of_rules_and_a_switch_do_not_name_a_secret_character(table):
    await table.player(table.gm, "Spy", where=private_channel(table, "backroom"))
    await table.player(table.gm, "Barkeep")
    await (await table.say(table.gm, "character retire")).press("Retire")
    await change_rules(table, "20-below")
    seen = "\n".join(map(text_of, table.channel.history(viewer=table.ann)))
    assert "now plays another character" in seen
    assert "Spy" not in seen


async def test_owning_a_namesake_does_not_read_out_a_hidden_item(table, backroom):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="1")
    idol = {"name": "Idol", "cost": "2", "description": "It is cursed.", "hidden": True}
    await table.say(table.gm, "gm catalog add", where=backroom, **idol)
    assert "cursed" not in await table.say(table.ann, "item show", item="Idol")
    assert "cursed" in await table.say(table.gm, "item show", item="Idol", character="Ann")


async def test_a_secret_character_who_is_handed_over_is_secret_no_more(table, backroom):
    await table.player(table.bob, "Bob")
    await table.player(table.gm, "Spy", where=backroom)
    await table.say(table.gm, "gm adjust", character="Spy", player=table.bob, where=backroom)
    assert "You now play **Spy**" in await table.say(table.bob, "character use", character="Spy")
    assert (await table.say(table.bob, "sheet")).title == "Spy"


async def test_a_pile_does_not_name_one_who_claimed_from_it_in_secret(table, backroom):
    pile = await table.say(table.gm, "gm pile", items="2 × Idol (cost 1)")
    await table.player(table.gm, "Spy", where=backroom)
    party = await table.say(table.gm, "gm party", where=backroom)
    (menu,) = [control for control in controls_of(party.message) if hasattr(control, "options")]
    await (await party.pick(menu.options[0].label)).pick("Idol")
    assert "Someone: **Idol**" in text_of(pile.now)
