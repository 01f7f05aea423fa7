"""Posts that Discord will not take yet."""

import pytest

from bot.model.post import Post, Redraw
from bot.services.posts import outbox
from bot.ui.posting.delivery import Delivery, Undeliverable
from bot.ui.views import prompts
from tests.helpers import HOUR, private_channel, schedule_in_an_hour, thread_in

pytestmark = pytest.mark.usefixtures("ann_in_debt")


POST = "POST", "/channels/*/messages"


async def test_a_half_sent_prompt_moves_to_a_new_channel_whole(table, monkeypatch):
    async def first_page_only(self, wanted, page, identity):
        if identity[1] == 1:
            monkeypatch.setattr(Delivery, "send", send)
            raise Undeliverable("Discord had an outage.")
        return await send(self, wanted, page, identity)

    send, prompts_channel = Delivery.send, table.guild.create_text_channel("prompts")
    await table.debtor(table.bob, "Bob")
    await schedule_in_an_hour(table)
    monkeypatch.setattr(prompts, "PAGE", 1)
    monkeypatch.setattr(Delivery, "send", first_page_only)
    assert len((await table.wait(HOUR + 10)).public) == 1
    await table.say(table.gm, "gm setup", channel=prompts_channel)
    assert [m.embeds[0].title for m in prompts_channel.history()] == [
        "🔔 Session 1 starts",
        "🔔 Session 1 starts (continued)",
    ]


async def test_a_gm_is_told_to_unlock_a_thread_or_invite_the_bot(table):
    thread = await thread_in(table, table.channel, table.gm, private=True)
    await table.say(table.gm, "gm setup", channel=thread)
    await schedule_in_an_hour(table)
    table.env.inject_error(*POST, status=403, code=160005)
    table.env.inject_error(*POST, status=403, code=50001)
    await table.wait(HOUR + 10)
    assert "is locked. Unlock it" in await table.say(table.gm, "gm party")
    await table.wait(30)
    assert "Invite me" in await table.say(table.gm, "gm party")
    assert "Session 1 starts" in await table.wait(HOUR, thread)


async def test_a_private_post_that_is_held_never_moves_into_the_open(table):
    backroom = private_channel(table, "backroom")
    table.env.inject_error("POST", "/interactions/*/*/callback", times=2)
    table.env.inject_error(*POST)
    await table.gm.slash(backroom, "gm loot", character="Ann", item="Poison", cost="1")
    assert "Poison" not in await table.say(table.gm, "gm setup", channel=table.channel)
    assert "Poison" in backroom.last_message.content


async def test_a_post_on_its_way_when_its_campaign_is_deleted_holds_up_nothing(table):
    backend = table.bot.app.backend
    (campaign,) = await backend.directory.every()
    await (await table.say(table.gm, "gm campaign delete")).press("Delete")
    outbox.note(backend, campaign, Post(3, 3, table.channel.id, None, (1,)))
    outbox.note_redraw(backend, campaign, Redraw(4, (3,), None, 0), 0)
    assert "joins the campaign" in await table.say(table.bob, "character create", name="Bob")
    assert table.sql("SELECT * FROM posts WHERE campaign_id = ?", campaign.id) == []


async def test_a_gm_is_told_that_an_archived_thread_keeps_a_message_from_being_redrawn(table):
    await table.player(table.ann, "Ann")
    await table.say(table.ann, "buy", item="Flashlight")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await table.say(table.gm, "gm undo", character="Ann")
    assert "is archived. Write in it" in await table.say(table.gm, "gm party")
