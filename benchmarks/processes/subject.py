"""Tabkeeper as it ships, but for the limit on each member's commands."""

import asyncio
import sys
from pathlib import Path

from benchmarks.processes import control
from bot.client import create_bot


async def main() -> None:
    bot = create_bot(Path(sys.argv[3]))
    bot.app.commands_per_minute = sys.maxsize

    async def settle() -> None:
        if bot.app.in_flight:
            await asyncio.wait(bot.app.in_flight)
        await bot.app.backend.store.settle()

    await control.run(bot, settle)


if __name__ == "__main__":
    asyncio.run(main())
