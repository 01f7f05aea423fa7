"""Who counts as having heard a channel, and where automatic prompts go."""

import pytest

from tests.helpers import (
    BLIND,
    DAY,
    HOUR,
    SEES,
    end,
    export,
    private_channel,
    restore,
    schedule_in_an_hour,
    start,
    suggested,
)


@pytest.fixture
async def members(table):
    """A server where @everyone sees nothing, and a role opens the table's channel."""
    role = table.guild.create_role("Members")
    table.ann, table.bob = (table.join(name, roles=[role]) for name in ("anna", "bobby"))
    await table.bot.get_channel(table.channel.id).delete()
    table.channel = private_channel(table, "table", role)
    return role


async def recap_in(table, channel, *bought):
    await start(table, channel)
    for item, where in bought:
        await table.say(table.gm, "buy", item=item, character="Ann", where=where)
    return await end(table, channel)


async def test_a_server_that_hides_every_channel_keeps_recaps_names_and_prompts(table, members):
    rules = {table.guild.default_role: BLIND, members: SEES}
    market = table.guild.create_text_channel("market", overwrites=rules)
    backroom = private_channel(table, "backroom")
    await table.debtor(table.ann, "Ann")
    await table.player(table.gm, "Barkeep", where=market)
    await table.player(table.gm, "Spy", where=backroom)
    assert await suggested(table, table.ann, "item give", "to") == ["Barkeep"]
    recap = await recap_in(table, table.channel, ("Flashlight", market), ("Pistol", backroom))
    assert "bought Flashlight" in recap
    assert "Pistol" not in recap
    await table.say(table.gm, "gm session schedule", weekday="Friday", time="1am", where=backroom)
    assert "Session 2 starts" in await table.wait(DAY + 2 * HOUR)


async def test_a_role_that_is_shut_out_of_a_channel_gets_no_recap_of_it(table):
    suspects, players = (table.guild.create_role(name) for name in ("Suspects", "Players"))
    plotting = table.guild.create_text_channel("plotting", overwrites={suspects: BLIND})
    lounge = table.guild.create_text_channel("lounge", overwrites={suspects: BLIND, players: SEES})
    await table.player(table.ann, "Ann")
    for channel in (table.channel, lounge):  # A suspect who is a player sees the lounge.
        recap = await recap_in(table, channel, ("Flashlight", channel), ("Pistol", plotting))
        assert "bought Flashlight" in recap
        assert "Pistol" not in recap


async def test_prompts_stay_where_players_last_played(table):
    backroom = private_channel(table, "backroom", table.bob)
    await table.debtor(table.ann, "Ann")
    await table.player(table.bob, "Bob")
    await table.say(table.gm, "gm loot", character="Ann", item="Pistol", where=backroom)
    await table.say(table.bob, "buy", item="Flashlight", where=backroom)
    await restore(table, await export(table), backroom)
    assert f"<#{table.channel.id}>" in await schedule_in_an_hour(table, backroom)
    assert "Session 1 starts" in await table.wait(HOUR + 60)
    assert table.pinged() == [table.ann.id]


async def test_a_held_recap_for_a_private_channel_is_not_moved_into_the_open(table):
    backroom = private_channel(table, "backroom", table.ann)
    await table.debtor(table.ann, "Ann")
    await table.debtor(table.gm, "Spy", where=backroom)
    await table.say(table.gm, "gm setup", channel=backroom)
    await schedule_in_an_hour(table)
    await table.wait(HOUR + 60)
    await table.say(table.ann, "buy", item="Pistol", where=backroom)
    table.env.backend.delete_channel(backroom.id)
    await table.wait(4 * HOUR)
    moved = await table.say(table.gm, "gm setup", channel=table.channel)
    assert "Session 1 ends" in moved
    assert "**Ann**" in moved
    assert "Pistol" not in moved
    assert "Spy" not in moved
