"""/gm setup: its questions, and what Discord would not let the bot do."""

import discord
import pytest
from simcord.backend import serializers

from tests.helpers import schedule_in_an_hour, thread_in

pytestmark = pytest.mark.usefixtures("two_players")


async def test_setup_names_a_missing_permission(table):
    closed = {
        table.guild.default_role: discord.PermissionOverwrite(
            embed_links=False, mention_everyone=False
        )
    }
    channel = table.guild.create_text_channel("closed", overwrites=closed)
    told = await table.say(
        table.gm, "gm setup", channel=channel, gm_role=table.guild.create_role("GM")
    )
    assert "lack Embed Links" in told
    assert "not mentionable" in told


async def test_risky_settings_ask_first_and_can_be_cleared(table):
    await table.refuses(table.say(table.gm, "gm campaign create", name="Two"), "last played")
    everyone = table.say(table.gm, "gm setup", gm_role=table.guild.default_role)
    await (await table.refuses(everyone, "every member")).press("Make everyone a GM")
    assert "Bob" in await table.say(table.ann, "gm party")
    await table.say(table.gm, "gm setup", unset="gm_role")
    await table.refuses(table.say(table.ann, "gm party"), "A GM is needed")


async def test_a_thread_for_prompts_needs_unlocking_or_an_invitation(table):
    thread = await thread_in(table, table.channel)
    await table.say(table.gm, "gm setup", channel=thread)
    await table.bot.get_channel(thread.id).edit(archived=True)
    await table.env.settle()
    assert "⚠️" not in await table.say(table.gm, "gm setup")
    await (await table.bot.fetch_channel(thread.id)).edit(archived=False, locked=True)
    await table.env.settle()
    assert "until it is unlocked" in await table.say(table.gm, "gm setup")

    private = await thread_in(table, table.channel, table.gm, private=True)
    assert "Mention me there" in await table.say(table.gm, "gm setup", channel=private)
    backend = table.env.backend
    joined = serializers.thread_member_payload(backend.get_thread(private.id), table.bot.user.id)
    backend.emit("THREAD_MEMBER_UPDATE", joined | {"guild_id": str(table.guild.id)})
    await table.env.settle()
    assert "⚠️" not in await table.say(table.gm, "gm setup")


async def test_without_its_bot_user_the_app_knows_a_gm_and_promises_no_schedule(table):
    role = table.guild.create_role("GM")
    await table.say(table.gm, "gm setup", gm_role=role)
    deputy = table.join("deputy", roles=[role])
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    assert "Only my commands were added" in await table.say(deputy, "gm setup")
    await table.refuses(schedule_in_an_hour(table), "could never start a session")
    assert "Smith" in await table.say(deputy, "gm shop create", name="Smith", channel=table.channel)
