"""Retake the pictures in the docs: `make screenshots`."""

import asyncio
import sys
from pathlib import Path

from tests.browser.seat import at_the_demo


async def take(folder):
    async with at_the_demo({"width": 640, "height": 1100}) as seat:

        async def snap(name):
            await seat.page.mouse.move(0, 0)
            await seat.messages.last.screenshot(path=folder / f"{name}.png")

        await seat.become("looter")
        await seat.type("shop", category="Electronics")
        await snap("shop")
        await seat.type("buy", item="Tactical vest", dice=[14])
        await snap("roll")
        await seat.press("Take debt")
        await seat.become("gm")
        await seat.type("gm session start")
        await snap("prompt")


if __name__ == "__main__":
    asyncio.run(take(Path(sys.argv[1])))
