from collections import deque

import pytest
from playwright.async_api import expect

from bot import demo
from bot.rules.rulesets import RULE_SETS
from tests.browser.seat import PHONE, at_the_demo


async def test_a_purchase_its_payment_and_a_session_prompt():
    async with at_the_demo() as seat:
        await seat.become("looter")
        await seat.type("buy", item="Smartphone", dice=[12])
        roll = seat.messages.last
        await expect(roll).to_contain_text("Success · Bought")
        await expect(roll).to_contain_text("d20: 12")
        await seat.press("Pay 1 Wealth")
        await expect(roll).to_contain_text("3 → 2")

        await seat.become("gm")
        await seat.type("gm session start")
        await expect(seat.messages.last).to_contain_text("@debtor")
        await seat.become("debtor")
        await seat.press("Roll", dice=[1])
        await expect(seat.messages.last).to_contain_text("come for a fight")
        await expect(seat.messages.nth(-2)).to_contain_text("collectors (Fail, and)")


async def test_a_kit_a_cart_and_a_pile_at_phone_width():
    async with at_the_demo(PHONE) as seat:
        await seat.become("newcomer")
        await seat.press("Take a kit")
        await seat.pick("Take a kit", "Stakeout")
        await seat.press("Start play")
        await expect(seat.messages.last).to_contain_text("starts play")

        await seat.type("shop", search="first aid")
        await seat.pick("Add to cart", "First aid kit")
        await seat.press("Check out")
        await seat.pick("Claim for your character", "Old diary")
        await seat.type("sheet")
        for item in ("Vehicle tracker", "First aid kit", "Old diary"):
            await expect(seat.messages.last).to_contain_text(item)


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_the_demo_is_set_under_any_rules(rules, caplog):
    async with demo.stage(deque(), rules=rules) as preview:
        assert preview.url.startswith("http://")
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
