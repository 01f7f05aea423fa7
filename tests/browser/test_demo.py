from playwright.async_api import expect

from tests.browser.seat import at_the_demo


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
