"""Posts and redraws when the fault is on our side: none is lost or doubled, and others go on."""

import aiohttp
import pytest

from bot.errors import HostProblem
from bot.model.post import Post
from bot.services.ledger import undo as undoing
from bot.services.posts import outbox, snapshots
from bot.store import journal
from bot.store.batch import Batch
from bot.store.budget import TooLarge
from bot.store.records import Records
from bot.ui.posting.delivery import Delivery
from bot.ui.posting.publisher import Publisher
from bot.ui.views import prompts
from tests.helpers import HOUR, commits, end, start, tamper, undo
from tests.table import labels_of, text_of

FAILING = HostProblem("The disk is failing.")

pytestmark = pytest.mark.usefixtures("ann_in_play")


def fail(patch, owner, name, error):
    async def failing(*arguments):
        raise error

    patch.setattr(owner, name, failing)


def posted(channel, words):
    return [m for m in channel.history() if words in text_of(m) and not m.flags.ephemeral]


def buy(table):
    return table.say(table.ann, "buy", item="Smartphone", dice=[12])


async def hold(table, actor, channel, command, **options):
    table.env.inject_error("POST", "/interactions/*/*/callback", times=2)
    table.env.inject_error("POST", "/channels/*/messages")
    await actor.slash(channel, command, **options)


@pytest.mark.parametrize("part", ["put_ledger", "put_posts"])
async def test_a_disk_that_fills_in_a_large_change_holds_only_its_post(table, caplog, part):
    async def too_large(self, job, state):
        return TooLarge()

    async def until_full(self, steps):
        parts = [name for (name,) in table.sql("SELECT statement FROM journal ORDER BY id")]
        if journal.DECIDED in parts and parts[0] == part:
            raise OSError(28, "No space left on device")
        return await write_slice(self, steps)

    write_slice = journal.Journal._slice
    _, elsewhere, gm = await table.new_server()
    with pytest.MonkeyPatch.context() as disk:
        disk.setattr(journal, "SLICE_SECONDS", 0)
        disk.setattr(journal.Journal, "_slice", until_full)
        with pytest.MonkeyPatch.context() as size:
            size.setattr(Batch, "_decide", too_large)
            assert (await buy(table)).public == []
        assert "joins" in await table.say(gm, "character create", name="Zed", where=elsewhere)
    assert "No space left" in caplog.text
    caplog.clear()
    await table.wait(HOUR)
    assert len(posted(table.channel, "Smartphone")) == 1
    await table.restart()
    assert len(posted(table.channel, "Smartphone")) == 1


async def test_a_note_on_a_post_with_no_entry_blocks_no_write(table):
    backend = table.bot.app.backend
    (campaign,) = await backend.directory.every()
    outbox.note(backend, campaign, Post(999, 999, table.channel.id, None, (1,)))
    assert await backend.store.settle()
    assert table.sql("SELECT * FROM posts WHERE entry = 999") == []


@pytest.mark.parametrize("reader", [(Records, "outdated"), (snapshots, "of_message")])
async def test_a_redraw_that_fails_denies_no_change_and_is_tried_again(table, caplog, reader):
    bought = await buy(table)
    with pytest.MonkeyPatch.context() as patch:
        fail(patch, *reader, FAILING)
        assert "nothing was changed" not in (await undo(table, "Ann")).text.lower()
    assert str(FAILING) in caplog.text
    caplog.clear()
    assert "Take debt" in labels_of(bought.now)
    await table.wait(HOUR)
    assert "Take debt" not in labels_of(bought.now)


async def test_a_member_whose_change_is_saved_is_not_asked_to_repeat_it(table, monkeypatch):
    fail(monkeypatch, Publisher, "announce", aiohttp.ServerDisconnectedError())
    told = await buy(table)
    assert "Your change is saved" in told
    assert "Try again" not in told


async def test_an_unreadable_post_holds_up_no_other_campaign(table, caplog):
    _, elsewhere, gm = await table.new_server()
    await table.player(gm, "Ann", where=elsewhere)
    for actor, channel in ((table.gm, table.channel), (gm, elsewhere)):
        await hold(table, actor, channel, "gm loot", character="Ann", item="Idol", cost="1")
    tamper(table, f"UPDATE posts SET digests = '[{{}}]' WHERE channel_id = {table.channel.id}")
    await table.wait(60)
    assert len(posted(elsewhere, "Idol")) == 1
    assert "Could not resend the posts" in caplog.text
    caplog.clear()
    await table.wait(60)
    assert "Could not resend" not in caplog.text

    tamper(table, "UPDATE posts SET digests = '[]'")
    await table.wait(HOUR)
    assert len(posted(table.channel, "Idol")) == 1


async def test_a_held_post_that_is_outdated_on_its_way_is_redrawn(table, monkeypatch):
    async def undo_then_send(self, *arguments):
        monkeypatch.setattr(Delivery, "send", send)
        done = await commits(table, table.gm, undoing.undo, "Ann")()
        await app.publisher.redraw(done.work)
        return await send(self, *arguments)

    send, app = Delivery.send, table.bot.app
    table.dice.append(12)
    await hold(table, table.ann, table.channel, "buy", item="Smartphone")
    monkeypatch.setattr(Delivery, "send", undo_then_send)
    await table.wait(40)
    await table.wait(HOUR)
    (roll,) = posted(table.channel, "d20: 12")
    assert "Undone" in text_of(roll)
    assert "Take debt" not in labels_of(roll)


async def test_a_prompt_with_one_page_deleted_still_has_the_other_redrawn(table, monkeypatch):
    await (await buy(table)).press("Take debt")
    await table.debtor(table.bob, "Bob")
    monkeypatch.setattr(prompts, "PAGE", 1)
    first, _ = (await start(table)).public
    await table.bot.get_channel(table.channel.id).get_partial_message(first.id).delete()
    await end(table)
    await start(table)
    assert "lapsed" in text_of(posted(table.channel, "Session 1 starts (continued)")[0])
