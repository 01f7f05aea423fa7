"""A posted message stays true, and keeps no button that can only refuse."""

import pytest

from tests.helpers import change_rules, end, start, undo
from tests.table import labels_of, text_of

pytestmark = pytest.mark.usefixtures("ann_in_debt")


async def test_a_recap_tells_debts_in_order_and_drops_what_is_undone(table):
    await start(table)
    await table.say(table.gm, "gm adjust", character="Ann", debt=False)
    await (await table.say(table.ann, "buy", item="Laptop", dice=[12])).press("Take debt")
    await table.say(table.ann, "buy", item="Flashlight")
    recap = await end(table)
    assert "bought Laptop, Flashlight; got out of debt; fell into debt" in recap
    await start(table)
    undone = await undo(table, "Ann")
    assert "bought Laptop; got out" in text_of(recap.now)
    await undone.press("Redo")
    assert "Flashlight" in text_of(recap.now)


async def test_an_undone_roll_no_longer_says_that_the_debt_is_cleared(table):
    await start(table)
    prompt = await end(table)
    rolls = await prompt.press("Roll", by=table.ann, dice=[12, 18])
    assert "Debt cleared" in rolls
    await undo(table, "Ann")
    assert "Debt cleared" not in text_of(rolls.now)
    assert "debt cleared" not in text_of(prompt.now)
    assert "Roll" in labels_of(prompt.now)


async def test_an_offer_stands_through_later_sessions_until_it_is_taken(table):
    bought = table.channel.last_message
    offer = await (await start(table)).press("Roll", by=table.ann, dice=[8])
    await (await end(table)).press("Roll", by=table.ann, dice=[2])
    await (await start(table)).press("Roll", by=table.ann, dice=[12])
    await offer.press("Forgive Ann's debt", by=table.gm)
    assert labels_of(offer.now) == []
    assert "Now in debt" in text_of(bought)
    assert not any("Now in debt" in text_of(message) for message in table.channel.history())


async def test_an_old_offer_cannot_clear_a_new_debt_that_has_its_own(table):
    old = await (await start(table)).press("Roll", by=table.ann, dice=[8])
    await end(table)
    for in_debt in (False, True):
        await table.say(table.gm, "gm adjust", character="Ann", debt=in_debt)
    new = await (await start(table)).press("Roll", by=table.ann, dice=[8])
    await table.refuses(old.press_stale("Forgive Ann's debt", by=table.gm), "no longer stands")
    assert "forgive the debt" in await new.press("Forgive Ann's debt", by=table.gm)


async def test_a_prompt_lapses_with_a_new_session_arc_or_rule_set(table):
    def lapsed(prompt):
        return "lapsed" in text_of(prompt.now) and labels_of(prompt.now) == []

    first, arc = await start(table), await table.say(table.gm, "gm arc")
    ended = await end(table)
    second, next_arc = await start(table), await table.say(table.gm, "gm arc")
    assert all(map(lapsed, (first, ended, arc)))
    await table.refuses(first.press_stale("Roll", by=table.ann), "from session 1", "/debt")
    await change_rules(table, "20-below")
    assert lapsed(next_arc)
    assert labels_of(second.now) == []
    assert "Press" not in text_of(second.now)


async def test_a_failed_redraw_is_tried_again_and_a_gm_is_told(table):
    bought = await table.say(table.ann, "buy", item="Flashlight")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013, times=3)
    await undo(table, "Ann")
    assert "an older message is out of date" in await table.say(table.gm, "gm party")
    assert "Undone" not in bought.now.content
    await table.wait(600)
    assert "Undone" in bought.now.content


async def test_a_purchase_with_no_roll_has_its_ledger_number(table):
    assert "Ledger entry #5" in await table.say(table.ann, "buy", item="Flashlight")
