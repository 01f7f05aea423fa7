"""Erasing a member, at their own wish or through the host."""

import asyncio

import pytest

from bot import host
from bot.errors import HostProblem
from bot.services.characters import characters, erasure
from bot.store.connection import snapshot
from tests.helpers import after_next, as_the_host, commits, export, undo
from tests.table import labels_of, text_of

pytestmark = pytest.mark.usefixtures("ann_in_debt")


async def test_erasing_leaves_only_a_marker_and_is_noticed(table):
    await table.player(table.bob, "Bob")
    await table.say(table.ann, "item give", item="Smartphone", to="Bob")
    await table.say(table.ann, "character rename", name="Annabel")
    request = await table.say(table.ann, "character create", name="Annette")
    prompt = await table.say(table.gm, "gm session start")
    asked = await table.refuses(
        table.say(table.ann, "character erase"), "Annabel", "cannot be undone"
    )
    assert table.ann.mention in (await asked.press("Erase")).message.content

    stored = [row for row in table.dump() if row.startswith("INSERT")]
    assert not any("Ann" in row for row in stored)
    assert [row.split('"')[1] for row in stored if str(table.ann.id) in row] == ["members"]
    assert "Smartphone" in (await table.sheet(table.bob))["Items"]
    assert "Ann" not in await table.say(table.gm, "gm ledger")
    await table.refuses(request.press_stale("Approve", by=table.gm), "erased")
    assert "Ann" not in text_of(prompt.now)
    assert labels_of((await table.say(table.ann, "character create", name="Fresh")).message) == [
        "Approve",
        "Deny",
        "Withdraw",
    ]
    assert (await table.say(table.gm, "gm campaign restore", file=await export(table))).labels[
        0
    ] == "Restore"


async def test_erasing_spares_what_others_have_waiting_or_could_undo(table):
    await table.player(table.bob, "Bob")
    await table.say(table.gm, "gm loot", character="Bob", item="Idol", cost="5")
    await table.say(table.bob, "item give", item="Idol", to="Ann")
    call = await table.say(table.gm, "gm check", character="Bob")
    for member in (table.ann, table.gm):
        await (await table.say(member, "character erase")).press("Erase")
    assert "d20: 12" in await call.press("Roll", by=table.bob, dice=[12])
    await table.say(table.gm, "gm undo", character="Bob")
    asked = await table.refuses(table.say(table.gm, "gm undo", character="Bob"), "passed it on")
    assert "since erased" in await asked.press("Undo it")
    assert "Idol" in (await table.sheet(table.bob))["Items"]


def on_disk(table):
    return b"".join(
        part.read_bytes() for part in table.path.parent.glob("tabkeeper.db*") if part.is_file()
    )


async def test_each_character_is_handed_over_first_even_with_a_payment_open(table):
    await table.say(table.gm, "character create", name="Second", player=table.ann)
    await table.say(table.ann, "character ready", character="Second")
    await table.say(table.ann, "buy", item="Laptop", character="Second", dice=[12])
    erased = await (await table.say(table.ann, "character erase")).press("Erase")
    files = [(f.filename, await f.read()) for m in erased.private for f in m.attachments]
    assert [name for name, _ in files] == ["ann.character.json", "second.character.json"]
    await table.say(table.gm, "character import", file=files[1])
    assert "goes into debt for **Laptop**" in await (await table.say(table.gm, "debt")).press(
        "Take debt"
    )


async def test_nothing_is_erased_if_the_files_cannot_be_handed_over(table):
    asked = await table.say(table.ann, "character erase")
    table.env.inject_error("POST", "/webhooks/*/*")
    assert "Nothing was changed" in await asked.press("Erase")
    assert "Smartphone" in (await table.sheet(table.ann))["Debt"]


async def test_a_gift_says_that_it_came_from_an_erased_character(table):
    await table.player(table.bob, "Bob")
    await table.say(table.ann, "item give", item="Smartphone", to="Bob")
    await (await table.say(table.ann, "character erase")).press("Erase")
    history = await table.say(table.bob, "character history")
    assert "gets **Smartphone** from an erased character" in history


@pytest.mark.parametrize(
    ("member", "command", "label"),
    [("ann", "character erase", "Erase"), ("gm", "gm campaign delete", "Delete")],
)
async def test_what_was_erased_is_in_neither_the_file_nor_its_log(table, member, command, label):
    await table.say(table.ann, "character rename", name="Zebulon")
    await table.say(table.gm, "gm adjust", character="Zebulon", wealth=4, reason="Blackmail")
    assert b"Zebulon" in on_disk(table)
    await (await table.say(getattr(table, member), command)).press(label)
    assert b"Zebulon" not in on_disk(table)
    assert b"Blackmail" not in on_disk(table)


async def test_the_log_is_emptied_once_a_slow_reader_lets_go(table):
    await table.say(table.ann, "character rename", name="Zebulon")
    async with snapshot(table.path) as reader:
        await reader.execute_fetchall("SELECT * FROM ledger")
        await (await table.say(table.ann, "character erase")).press("Erase")
        assert b"Zebulon" in on_disk(table)
    await table.wait(120)
    assert b"Zebulon" not in on_disk(table)


async def test_an_erasure_stops_if_the_member_acts_meanwhile(table, monkeypatch):
    asked = await table.say(table.ann, "character erase")
    after_next(
        monkeypatch, erasure.plan, commits(table, table.ann, characters.rename, "Annabel", None)
    )
    assert "nothing was erased" in await asked.press("Erase")
    assert (await table.say(table.ann, "sheet")).title == "Annabel"


async def test_the_host_erases_a_member_who_has_left_from_every_server(table):
    guild, channel, _ = await table.new_server()
    await table.player(guild.add_member(table.ann.user), "Zebulon", where=channel)
    await table.player(table.bob, "Bob")
    asked = await table.say(table.ann, "character create", name="Zeppo")
    table.guild.remove_member(table.ann)
    with pytest.raises(HostProblem, match="Stop it first"):
        await asyncio.to_thread(host.erase, table.path, table.ann.id)
    assert "from 2 campaigns" in await as_the_host(table, host.erase, table.ann.id)
    assert b"Zebulon" not in on_disk(table)
    assert b"Zeppo" not in on_disk(table)
    assert table.sql("SELECT name FROM characters") == [("Bob",)]
    assert labels_of(next(m for m in table.channel.history() if m.id == asked.message.id)) == []
    assert "from 0 campaigns" in await as_the_host(table, host.erase, table.ann.id)


async def test_a_helpers_name_leaves_the_purchases_that_they_helped_with(table):
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", rules="d20-modern", where=den)
    for member, name in ((table.cy, "Ada"), (table.bob, "Zebulon")):
        await table.player(member, name, wealth=14, where=den)
    await table.say(table.gm, "gm catalog add", name="Orb", cost="15", where=den)
    for _ in range(2):
        asked = await table.say(table.cy, "buy", item="Orb", helper="Zebulon", where=den)
        await asked.press("Help", by=table.bob, dice=[15, 15])
    await undo(table, "Ada", den)
    await table.say(table.cy, "buy", item="Orb", helper="Zebulon", where=den)
    await (await table.say(table.bob, "character erase", where=den)).press("Erase")
    assert b"Zebulon" not in on_disk(table)
    history = await table.say(table.cy, "character history", where=den)
    assert "**Ada** buys **Orb**" in history
    assert "**Ada** helps" not in history
    assert "the purchase of **Orb**" in history
    assert "the purchase of **Orb**" in await undo(table, "Ada", den)


async def test_a_redo_for_an_erased_character_is_refused(table):
    undone = await undo(table, "Ann")
    await (await table.say(table.ann, "character erase")).press("Erase")
    await table.refuses(undone.press_stale("Redo"), "has happened")


async def test_an_undone_gift_cannot_be_redone_to_an_erased_character(table):
    await table.player(table.bob, "Bob")
    await table.say(table.ann, "item give", item="Smartphone", to="Bob")
    undone = await undo(table, "Ann")
    await (await table.say(table.bob, "character erase")).press("Erase")
    await table.refuses(undone.press_stale("Redo"), "has happened")
