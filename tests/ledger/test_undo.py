"""Taking an action back, and putting it back again."""

import pytest

from bot import limits
from tests.helpers import change_rules, start, undo
from tests.table import labels_of, text_of

pytestmark = pytest.mark.usefixtures("two_players")


async def test_undo_takes_back_a_purchase_with_its_payment_and_stock(table):
    await table.say(table.gm, "gm catalog add", name="Relic", cost="3", stock=1)
    before = await table.sheet(table.ann)
    roll = await table.say(table.ann, "buy", item="Relic", dice=[12])
    await roll.press("Pay 1 Wealth")
    assert "the purchase of **Relic**" in await undo(table, "Ann")
    assert await table.sheet(table.ann) == before
    assert "1 left" in await table.say(table.ann, "shop", search="relic")
    assert "undid" in text_of(roll.now)
    ledger = await table.say(table.gm, "gm ledger", character="Ann")
    assert all(words in ledger for words in ("Undone for", "d20: 12", "undone by #"))


async def test_undo_goes_back_step_by_step_and_stops_at_creation(table):
    await table.say(table.ann, "buy", item="Pistol")
    await undo(table, "Ann")
    await undo(table, "Ann")
    assert "creation-Wealth" in (await table.sheet(table.ann))["Wealth"]
    await table.refuses(undo(table, "Ann"), "nothing left")


async def test_undo_of_a_gift_names_the_entry_that_depends_on_it(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="5")
    await table.say(table.ann, "item give", item="Idol", to="Bob")
    await table.say(table.bob, "sell", item="Idol")
    await table.refuses(undo(table, "Ann"), "entry #7 depends")
    await undo(table, "Bob")
    await table.say(table.bob, "buy", item="Pistol")
    await undo(table, "Ann")
    assert "Idol" in (await table.sheet(table.ann))["Items"]
    assert (await table.sheet(table.bob))["Items"] == "Pistol · cost 2"


async def test_undo_brings_back_a_retired_character_and_a_due_roll(table):
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    prompt = await table.say(table.gm, "gm session start")
    await prompt.press("Roll", by=table.ann, dice=[1])
    await (await table.say(table.ann, "character retire")).press("Retire")
    await undo(table, "Ann")
    await undo(table, "Ann")
    assert "Roll" in labels_of(prompt.now)
    assert "Roll" in (await table.say(table.ann, "debt")).labels


async def test_undo_does_not_reverse_a_change_of_rules(table):
    await table.say(table.cy, "character create", name="Cy")
    await table.say(table.cy, "buy", item="Pistol", dice=[9, 9])
    await change_rules(table, "tag-and-tally", "combined")
    await undo(table, "Cy")
    assert "creation" not in (await table.sheet(table.cy))["Wealth"]

    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.say(table.ann, "item drop", item="Laptop")
    await roll.press("Take debt")
    await change_rules(table, "20-below")
    await table.refuses(undo(table, "Ann"), "/gm adjust")


async def test_a_second_copy_does_not_hide_that_a_gift_was_sold(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="5")
    await table.say(table.ann, "item give", item="Idol", to="Bob")
    await table.say(table.bob, "sell", item="Idol")
    await table.say(table.gm, "gm loot", character="Bob", item="Idol", cost="5")
    await table.refuses(undo(table, "Ann"), "entry #7 depends")


async def test_undo_withdraws_a_check_before_it_touches_earlier_loot(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="5")
    call = await table.say(table.gm, "gm check", character="Ann")
    undone = await undo(table, "Ann")
    assert "Withdrawn" in call.now.content
    assert "Idol" in (await table.sheet(table.ann))["Items"]
    await table.refuses(call.press_stale("Roll", by=table.ann), "withdrawn")
    await undone.press("Redo")
    assert "d20: 12" in await call.press("Roll", by=table.ann, dice=[12])


async def test_undo_passes_over_a_freeze_and_returns_a_renamed_items_stock(table):
    await table.say(table.gm, "gm catalog add", name="Relic", cost="1", stock=2)
    await table.say(table.ann, "buy", item="Relic")
    await table.say(table.gm, "gm catalog edit", name="Relic", new_name="Reliquary")
    await table.say(table.gm, "gm catalog add", name="Relic", cost="1", stock=7)
    await table.say(table.gm, "gm freeze", character="Ann")
    assert "the purchase of **Relic**" in await undo(table, "Ann")
    await table.refuses(table.say(table.ann, "buy", item="Pistol"), "frozen")
    shop = await table.say(table.bob, "shop", search="reli")
    assert "2 left" in shop
    assert "7 left" in shop


async def test_each_undo_has_a_redo_for_a_gm_latest_first(table):
    bought = await table.say(table.ann, "buy", item="Pistol")
    before = await table.sheet(table.ann)
    first, too_many = await undo(table, "Ann"), await undo(table, "Ann")
    await table.refuses(first.press_stale("Redo"), "has happened")
    await table.refuses(too_many.press("Redo", by=table.ann), "A GM is needed")
    await too_many.press("Redo")
    await first.press("Redo")
    assert await table.sheet(table.ann) == before
    assert bought.now.content == bought.message.content
    await table.refuses(first.press_stale("Redo"), "has happened")


async def test_redo_goes_once_the_character_acts_or_the_item_sells_out(table):
    await table.say(table.gm, "gm catalog add", name="Relic", cost="1", stock=1)
    await table.say(table.ann, "buy", item="Relic")
    undone = await undo(table, "Ann")
    await table.say(table.bob, "buy", item="Relic")
    await table.refuses(undone.press("Redo"), "sold out")
    await table.say(table.ann, "buy", item="Pistol")
    await table.refuses(undone.press_stale("Redo"), "has happened")


async def test_a_retirement_is_not_undone_past_the_limit_on_characters(table, monkeypatch):
    await (await table.say(table.ann, "character retire")).press("Retire")
    await table.say(table.gm, "character create", name="Second", player=table.ann)
    monkeypatch.setattr(limits, "CHARACTERS_PER_MEMBER", 1)
    await table.refuses(undo(table, "Ann"), "cannot be undone", "The limit is 1")


async def test_undoing_an_earlier_sessions_failed_sale_leaves_this_sessions(table):
    async def fail_to_sell(member):
        return (await table.say(member, "sell", item="Idol", dice=[2])).fields["Target"]

    for name in ("Ann", "Bob"):
        await table.say(table.gm, "gm loot", character=name, item="Idol", cost="3")
    first_try = await fail_to_sell(table.ann)
    await start(table)
    assert await fail_to_sell(table.bob) == first_try
    await undo(table, "Ann")
    assert await fail_to_sell(table.bob) != first_try


async def test_a_purchase_from_before_a_restock_moves_no_stock_either_way(table):
    await table.say(table.gm, "gm catalog add", name="Relic", cost="1", stock=3)
    await table.say(table.ann, "buy", item="Relic")
    await table.say(table.gm, "gm shop restock", name="Main shop")
    await table.say(table.bob, "buy", item="Relic")
    undone = await undo(table, "Ann")
    assert "2 left" in await table.say(table.bob, "shop", search="relic")
    await undone.press("Redo")
    assert "2 left" in await table.say(table.bob, "shop", search="relic")
