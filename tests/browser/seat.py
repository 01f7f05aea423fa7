"""A member at the demo's page in Chromium, who types and clicks as a person would."""

from collections import deque
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from bot import demo
from tests.browser.install import system_chromium

DESKTOP, PHONE = {"width": 1100, "height": 800}, {"width": 390, "height": 844}


class Seat:
    def __init__(self, page, dice):
        self.page = page
        self.dice = dice

    @property
    def messages(self):
        return self.page.locator("#channel-message-list > [data-message-id]")

    async def settle(self):
        await self.page.wait_for_timeout(100)
        await self.page.wait_for_function(
            "() => simcordPreview.ready && !simcordPreview.pendingAction"
        )

    async def become(self, member):
        await self.page.get_by_label("Viewing as").select_option(label=member)
        await self.settle()

    async def type(self, command, /, *, dice=(), **options):
        self.dice.extend(dice)
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            await self._fill(name, value)
        await self.page.keyboard.press("Escape")
        await self.page.locator(".command-chip").press("Enter")
        await self.page.locator("#channel-composer-input").wait_for()
        await self.settle()

    async def _fill(self, name, value):
        field = self.page.locator(f'input[data-option="{name}"]')
        if not await field.count():
            await self.page.locator(".command-ghost").click()
            label = self.page.get_by_text(name, exact=True)
            await self.page.get_by_role("option").filter(has=label).first.click()
        await field.fill(str(value))
        await self.page.wait_for_timeout(300)  # The page waits this long before it autocompletes.
        await self.settle()

    async def press(self, label, dice=()):
        self.dice.extend(dice)
        button = self.page.locator(
            ".component-button", has=self.page.get_by_text(label, exact=True)
        )
        await button.last.click()
        await self.settle()

    async def pick(self, menu, label):
        await self.page.get_by_role("combobox").filter(has_text=menu).last.click()
        await self.page.get_by_role("option").filter(has_text=label).first.click()
        if await (apply := self.page.get_by_role("button", name="Apply")).is_visible():
            await apply.click()  # A menu that takes several choices.
        await self.settle()

    async def photograph(self, path):
        await self.messages.last.scroll_into_view_if_needed()
        await self.page.mouse.move(0, 0)
        await self.page.screenshot(path=path)


@asynccontextmanager
async def at_the_demo(viewport=DESKTOP, rules="combined"):
    dice = deque()
    async with async_playwright() as playwright, demo.stage(dice, rules=rules) as preview:
        browser = await playwright.chromium.launch(executable_path=system_chromium())
        try:
            page = await browser.new_page(viewport=viewport)
            await page.goto(preview.url)
            await page.locator("#channel-composer-input").wait_for()
            seat = Seat(page, dice)
            await seat.settle()
            yield seat
        finally:
            await browser.close()
