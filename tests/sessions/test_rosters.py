"""Two tables in one campaign: Ann plays in the north, Bob in the south, and Cy never joins."""

from datetime import timedelta

import pytest

from tests.helpers import DAY, HOUR, end, export, restore
from tests.table import labels_of, text_of


@pytest.fixture(autouse=True)
async def three_debtors(table):
    table.north, table.south = map(table.guild.create_text_channel, ("north", "south"))
    await table.say(table.gm, "gm setup", roster="sign-up")
    for actor, name in ((table.ann, "Ann"), (table.bob, "Bob"), (table.cy, "Cy")):
        await table.debtor(actor, name)


async def start(table, where, *players):
    prompt = await table.say(table.gm, "gm session start", where=where)
    for player in players:
        await prompt.press("Join", by=player)
    return prompt


async def due(table, actor):
    return "Roll" in (await table.say(actor, "debt")).labels


async def test_two_tables_at_once_leave_each_other_and_bystanders_alone(table):
    north, south = await start(table, table.north), await start(table, table.south)
    assert (table.pinged(), north.labels) == ([], ["Join", "Roster"])
    await north.press("Join", by=table.ann)
    await south.press("Join", by=table.bob)
    assert table.pinged() == [table.ann.id, table.bob.id]
    await table.refuses(south.press("Join", by=table.ann), "in session 1")
    await table.refuses(north.press("Join", by=table.ann), "already")
    rolls = await north.press_now("Roll the rest", dice=[12])
    assert "Ann" in rolls
    assert await due(table, table.bob)

    await table.say(table.ann, "buy", item="Pistol", where=table.north)
    await table.say(table.bob, "buy", item="Crowbar", where=table.south)
    await table.say(table.cy, "buy", item="Multitool", where=table.north)
    await table.refuses(end(table, table.channel), "No session is open here")
    closing = await end(table, table.north)
    assert "**Ann** bought Pistol" in closing
    assert not any(word in closing for word in ("Bob", "Crowbar", "Cy", "Multitool"))
    assert (labels_of(north.now), "Join" in labels_of(south.now)) == ([], True)
    assert "Debt cleared" in (await closing.press("Roll", by=table.ann, dice=[15])).title
    assert not await due(table, table.cy)
    assert table.cy.id not in table.pinged()


async def test_a_session_starts_for_a_character_when_they_join(table):
    await table.say(table.gm, "gm adjust", character="Ann", debt=False)
    await table.say(table.ann, "buy", item="Tactical vest", dice=[1])
    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    north = await start(table, table.north, table.bob)
    await table.wait(2 * HOUR)
    assert labels_of(roll.now) == ["Pay 1 Wealth", "Take debt"]
    assert "now in debt" in await north.press("Join", by=table.ann)
    assert labels_of(roll.now) == []
    await north.press_now("Roll", by=table.ann, dice=[12])
    await table.say(table.gm, "gm adjust", character="Ann", debt=False)
    assert "DC 12 " in await table.say(table.ann, "buy", item="Tactical vest", dice=[1])


async def test_retries_last_until_that_characters_next_session(table):
    for name in ("Ann", "Bob"):
        await table.say(table.gm, "gm adjust", character=name, debt=False)
        await table.say(table.gm, "gm loot", character=name, item="Idol", cost="1")
    await start(table, table.north, table.ann)
    await table.say(table.ann, "buy", item="Laptop", dice=[1])
    await table.say(table.ann, "sell", item="Idol", dice=[1])
    await start(table, table.south, table.bob)
    assert "DC 12 " in await table.say(table.bob, "sell", item="Idol", dice=[1])
    assert "DC 18 " in await table.say(table.ann, "sell", item="Idol", dice=[1])
    assert "DC 15 " in await table.say(table.ann, "buy", item="Laptop", dice=[1])
    await end(table, table.north)
    await start(table, table.north, table.ann)
    assert "DC 12 " in await table.say(table.ann, "sell", item="Idol", dice=[1])
    assert "DC 9 " in await table.say(table.ann, "buy", item="Laptop", dice=[1])


async def test_a_debt_taken_in_a_session_waits_for_that_characters_next(table):
    await table.say(table.gm, "gm adjust", character="Ann", debt=False)
    south = await start(table, table.south, table.bob)
    await start(table, table.north, table.ann)
    await (await table.say(table.ann, "buy", item="Laptop", dice=[12])).press("Take debt")
    assert (await end(table, table.north)).labels == []
    await start(table, table.north, table.cy)
    assert not await due(table, table.ann)
    await south.press("Join", by=table.ann)  # An older session, which is still her next.
    await south.press_now("Roll", by=table.ann, dice=[12])
    closing = await end(table, table.south)
    assert "**Ann** · collectors (Success) · rolls to clear" in closing
    assert "**Bob** · rolls for collectors" in closing


async def test_an_earned_roll_moves_with_its_character_and_an_unmade_one_lapses(table):
    north = await start(table, table.north, table.ann, table.bob)
    await north.press_now("Roll", by=table.ann, dice=[12])
    await table.wait(13 * HOUR)
    south = await start(table, table.south, table.ann, table.bob)
    assert "Roll" not in labels_of(north.now)
    rolls = await south.press_now("Roll the rest", dice=[2, 12, 12])
    assert [embed.title.split(" · ")[1] for embed in rolls.message.embeds] == [
        "Still in debt",
        "Collectors",
        "Collectors",
    ]
    assert (await end(table, table.north)).labels == []


async def test_a_gm_adds_and_drops_and_a_session_starts_only_once(table):
    north = await start(table, table.north)
    await table.refuses(north.press("Roster", by=table.ann), "A GM is needed")
    menu = await (await north.press("Roster")).pick("Ann", "Bob")
    assert sorted(table.pinged()) == [table.ann.id, table.bob.id]
    await north.press_now("Roll", by=table.ann, dice=[12])
    menu = await menu.pick("Ann", "Bob", menu="Drop characters")
    assert "Ann" not in text_of(north.now)
    await start(table, table.south, table.bob)
    await menu.pick("Ann", menu="Add characters")
    assert not await due(table, table.ann)


async def test_an_arc_is_for_the_roster_of_its_channel(table):
    await start(table, table.north, table.ann)
    await start(table, table.south, table.bob)
    await end(table, table.south)
    north, south = [
        await table.say(table.gm, "gm arc", where=c) for c in (table.north, table.south)
    ]
    assert ("Ann" in north, "Bob" in north, "Cy" in north) == (True, False, False)
    await table.refuses(north.press("Roll", by=table.bob), "no roll left")
    assert "Ann" in await north.press("Roll the rest", dice=[12])
    assert "Bob" in await south.press("Roll", by=table.bob, dice=[12])
    await table.refuses(table.say(table.gm, "gm arc"), "every character")


async def test_the_two_kinds_of_session_do_not_overlap(table):
    north = await start(table, table.north, table.ann)
    assert "is under way" in (await start(table, table.north)).title
    await table.refuses(table.say(table.gm, "gm session start", roster="everyone"), "sign-up")
    await table.wait(7 * DAY)
    prompt = await table.say(table.gm, "gm session start", roster="everyone")
    assert ("Session 2" in prompt.title, labels_of(north.now)) == (True, [])
    await table.refuses(
        table.say(table.gm, "gm session start", roster="sign-up"), "/gm session end"
    )
    assert len((await prompt.press("Roll the rest", dice=[12] * 3)).message.embeds) == 3


async def test_a_schedule_and_events_start_sign_ups_and_always_post(table):
    await table.say(table.gm, "gm session schedule", weekday="Thursday", time="1am")
    voice = table.guild.create_voice_channel("voice")
    begins = table.env.now() + timedelta(hours=2)
    table.guild.create_scheduled_event(
        "Session",
        start_time=begins.isoformat(),
        end_time=(begins + timedelta(hours=9)).isoformat(),
        entity_type=2,
        channel=voice,
    )
    prompt = await table.wait(HOUR + 60)
    assert (prompt.labels, table.pinged()) == (["Join", "Roster"], [])
    await prompt.press("Join", by=table.ann)
    assert "Session 2 starts" in (await table.wait(HOUR, voice)).title
    await table.restart()
    assert "Session 1 ends" in await table.wait(3 * HOUR)
    assert "session 2 is open" in await table.say(table.gm, "gm party")


async def test_an_open_session_goes_on_after_a_restore(table):
    await start(table, table.north, table.ann)
    await restore(table, await export(table))
    again = await start(table, table.north, table.bob)
    assert "**Ann** · rolls for collectors" in text_of(again.now)
    assert "Bob" in await end(table, table.north)


async def finder(table):
    dee = table.join("dee")
    await table.player(dee, "Dee")
    await table.say(table.gm, "gm loot", character="Dee", item="Ruby", cost="2", quantity=2)
    return dee


async def test_a_failed_sale_hinders_a_character_until_they_join_their_next_session(table):
    dee = await finder(table)

    async def target():
        return (await table.say(dee, "sell", item="Ruby", dice=[1])).fields["Target"][:5]

    await start(table, table.north, dee)
    assert await target() == "DC 12"
    await end(table, table.north)
    prompt = await start(table, table.north)
    assert await target() == "DC 18"
    await prompt.press("Join", by=dee)
    assert await target() == "DC 12"


async def test_joining_a_session_leaves_one_that_was_never_ended(table):
    dee = await finder(table)
    forgotten = await start(table, table.north, dee)
    await table.say(dee, "buy", item="Flashlight", where=table.north)
    await table.wait(13 * HOUR)
    await start(table, table.south, dee)
    assert "Dee" not in text_of(forgotten.now)
    assert "bought Flashlight" in await end(table, table.north)


async def test_a_recap_leaves_out_what_a_character_did_once_dropped(table):
    dee = await finder(table)
    prompt = await start(table, table.north, dee)
    await (await prompt.press("Roster")).pick("Dee", menu="Drop characters")
    await table.say(dee, "buy", item="Flashlight", where=table.north)
    assert "Flashlight" not in await end(table, table.north)


async def test_a_session_whose_channel_has_left_the_campaign_ends_from_any_other(table):
    await start(table, table.north, table.ann)
    await table.say(table.gm, "gm shop create", name="Smith", channel=table.north)
    move = {"name": "Main campaign", "where": table.south}
    assert "outside it" in await table.say(table.gm, "gm campaign move", **move)
    ended = await end(table, table.south)
    assert "Session 1 ends" in ended
    assert "Ann" in ended
    await table.refuses(end(table, table.south), "No session")
