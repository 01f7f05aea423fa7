"""discord.py forgets a thread once it is archived. That must not pass for a deletion."""

import pytest

from tests.helpers import HOUR, end, export, restore, schedule_in_an_hour, start, thread_in

pytestmark = pytest.mark.usefixtures("ann_in_play")


@pytest.fixture
async def thread(table):
    return await thread_in(table, table.channel)


async def archive(table, thread):
    await table.bot.get_channel(thread.id).edit(archived=True)
    await table.env.settle()
    assert table.bot.get_channel(thread.id) is None


@pytest.mark.parametrize("fate", ["archived", "deleted"])
async def test_a_session_in_a_lost_thread_ends_elsewhere_only_after_a_question(table, thread, fate):
    await table.say(table.gm, "gm setup", roster="sign-up")
    await start(table, thread)
    if fate == "archived":
        await archive(table, thread)
    else:
        await table.bot.get_channel(thread.id).delete()
        await table.env.settle()
    asked = await table.refuses(end(table), "Session 1", f"<#{thread.id}>")
    assert "Session 1 ends" in await asked.press("End it here")


async def test_a_threads_campaign_is_listed_with_it(table, thread):
    await table.say(table.gm, "gm campaign create", name="Aside", where=thread)
    await archive(table, thread)
    assert f"**Aside** · <#{thread.id}>" in await table.say(table.gm, "gm campaign list")


async def test_it_can_be_named_for_prompts(table, thread):
    await archive(table, thread)
    assert f"<#{thread.id}>" in await table.say(table.gm, "gm setup", channel=thread)


async def test_a_move_keeps_the_thread_for_prompts(table, thread):
    await table.say(table.gm, "gm setup", channel=thread)
    await archive(table, thread)
    await table.say(table.gm, "gm campaign move", name="Main campaign")
    assert f"<#{thread.id}>" in await table.say(table.gm, "gm setup")


async def test_a_restore_keeps_the_thread_for_prompts_and_its_session(table, thread):
    await table.say(table.gm, "gm setup", channel=thread, roster="sign-up")
    await start(table, thread)
    await archive(table, thread)
    await restore(table, await export(table))
    assert f"<#{thread.id}>" in await table.say(table.gm, "gm setup")
    assert "session 1 is open" in await table.say(table.gm, "gm party")
    assert "Session 1 ends" in await (await end(table)).press("End it here")


async def test_after_a_restore_prompts_still_go_where_players_last_played(table, thread):
    await table.say(table.ann, "buy", item="Flashlight", where=thread)
    await archive(table, thread)
    await restore(table, await export(table))
    assert f"<#{thread.id}>" in await schedule_in_an_hour(table)


async def test_a_deleted_campaign_comes_back_with_its_thread(table, thread):
    await table.say(table.gm, "gm setup", channel=thread, roster="sign-up")
    await start(table, thread)
    await archive(table, thread)
    deleted = await (await table.say(table.gm, "gm campaign delete")).press("Delete")
    await restore(table, await deleted.file())
    assert f"<#{thread.id}>" in await table.say(table.gm, "gm setup")
    assert "session 1 is open" in await table.say(table.gm, "gm party")


@pytest.fixture
async def smith(table):
    """A shop that sells only in the thread's channel."""
    await table.say(
        table.gm, "gm shop create", name="Smith", channel=table.channel, restock="session"
    )
    await table.say(table.gm, "gm catalog add", name="Anvil", cost="3", stock=1, shop="Smith")


async def test_a_scheduled_session_restocks_the_shop_of_the_threads_channel(table, thread, smith):
    await table.say(table.gm, "gm setup", channel=thread, roster="sign-up")
    await table.say(table.ann, "buy", item="Anvil", dice=[12])
    await schedule_in_an_hour(table)
    await archive(table, thread)
    await table.wait(HOUR + 60)
    assert "1 left" in await table.say(table.ann, "shop", search="Anvil")


async def test_a_request_from_the_thread_is_approved_elsewhere(table, thread, smith):
    await table.say(table.ann, "buy", item="Anvil", modifier=-2, reason="Kin", where=thread)
    await archive(table, thread)
    party = await table.say(table.gm, "gm party", where=table.guild.create_text_channel("office"))
    again = await party.pick("#5 Anvil")
    assert "buys **Anvil**" in await again.press("Approve", dice=[12])
