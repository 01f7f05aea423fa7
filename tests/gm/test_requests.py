"""What waits on a GM, and how its answer reaches the player."""

import asyncio

import pytest

from bot import host, limits
from tests.helpers import as_the_host
from tests.table import labels_of

pytestmark = pytest.mark.usefixtures("two_players")


async def test_party_shows_all_that_waits_and_posts_a_request_again(table):
    await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.say(table.bob, "buy", item="Moon", cost="1")
    await table.say(table.cy, "character create", name="Cy")
    party = await table.say(table.gm, "gm party")
    assert all(words in party for words in ("choose how to pay", "in creation", "buy **Moon**"))
    again = await party.pick("#6 Moon")
    assert "buys **Moon**" in await again.press("Approve")


async def test_a_denial_reaches_the_player_and_their_history(table):
    asked = await table.say(table.ann, "buy", item="Moon", cost="1")
    assert "Moon" in (await table.sheet(table.ann))["Waiting"]
    denied = await asked.press("Deny", by=table.gm)
    assert len(denied.public) == 2
    assert table.pinged() == [table.ann.id]
    assert "Waiting" not in await table.sheet(table.ann)
    history = await table.say(table.ann, "character history")
    assert "· denied" in history
    assert "waiting" not in history

    further = await table.say(table.bob, "character create", name="Bobbin")
    await further.press("Deny", by=table.gm)
    assert table.pinged()[1:] == [table.bob.id]


async def test_an_approval_a_check_and_an_arc_ping_whoever_must_act(table):
    asked = await table.say(table.ann, "buy", item="Moon", cost="3")
    assert "Take debt" in (await asked.press("Approve", by=table.gm, dice=[12])).labels
    await table.say(table.gm, "gm check", character="Bob")
    await table.say(table.gm, "gm arc")
    assert table.pinged() == [table.ann.id, table.bob.id] * 2


async def test_only_the_asker_withdraws_a_request(table):
    asked = await table.say(table.ann, "buy", item="Mooon", cost="1")
    await table.refuses(table.say(table.ann, "buy", item="Mooon", cost="1"), "already asked")
    await table.refuses(asked.press("Withdraw", by=table.bob), "who asked")
    await asked.press("Withdraw")
    assert "Withdrawn" in asked.now.content
    await table.refuses(asked.press_stale("Approve", by=table.gm), "withdrawn")


async def test_a_request_lapses_when_its_character_starts_play_or_retires(table):
    await table.say(table.cy, "character create", name="Cy")
    in_creation = await table.say(table.cy, "buy", item="Moon", cost="2")
    in_play = await table.say(table.ann, "buy", item="Moon", cost="2")
    await table.say(table.cy, "character ready")
    assert "Approve" in labels_of(in_play.now)
    await (await table.say(table.ann, "character retire")).press("Retire")
    for asked in (in_creation, in_play):
        assert "Lapsed" in asked.now.content
        await table.refuses(asked.press_stale("Approve", by=table.gm), "lapsed")


async def test_a_button_from_after_a_backup_does_not_answer_a_later_request(table, tmp_path):
    await asyncio.to_thread(host.backup, table.path, tmp_path / "copy.db")
    first = await table.say(table.ann, "buy", item="Moon", cost="1")
    await as_the_host(table, host.restore, tmp_path / "copy.db")
    await table.refuses(first.press("Approve", by=table.gm), "backup was restored")
    second = await table.say(table.bob, "buy", item="Sun", cost="1")
    await table.refuses(first.press("Approve", by=table.gm), "backup was restored")
    assert "buys **Sun**" in await second.press("Approve", by=table.gm)


async def test_a_member_has_only_so_many_requests_waiting(table, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_MEMBER", 1)
    await table.say(table.ann, "buy", item="Moon", cost="1")
    await table.refuses(table.say(table.ann, "buy", item="Sun", cost="1"), "the limit", "Withdraw")
    assert (await table.say(table.bob, "buy", item="Sun", cost="1")).public


async def test_a_request_that_has_been_answered_is_not_posted_again(table):
    asked = await table.say(table.ann, "buy", item="Moon", cost="1")
    party = await table.say(table.gm, "gm party")
    await asked.press("Deny", by=table.gm)
    await table.refuses(party.pick("#5 Moon"), "no longer waiting")


async def test_only_the_helper_or_a_gm_declines(table):
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", rules="d20-modern", where=den)
    for member, name in ((table.ann, "Ada"), (table.bob, "Bo")):
        await table.player(member, name, wealth=7, where=den)
    asked = await table.say(table.ann, "buy", item="Laptop", helper="Bo", where=den)
    await table.refuses(asked.press("Decline", by=table.cy), "Only they or a GM")
    assert "declines" in await asked.press("Decline", by=table.bob)
