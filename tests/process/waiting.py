import asyncio

import psutil

PATIENCE = 120  # Seconds. Only a test that is failing waits this long.


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 - files and other processes set no event.
            await asyncio.sleep(0.005)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
