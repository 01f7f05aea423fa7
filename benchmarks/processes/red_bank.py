"""Prints the withdrawals a second of Red's bank, one at a time and then with 100 in flight.

It runs in Red's own environment, on the default JSON storage, with no Discord at all.
"""

import asyncio
import random
import statistics
import sys
import time
from types import SimpleNamespace

import redbot
from redbot.core import bank, data_manager

BALANCE = 10**9
ROUNDS = 5
ROUND_SECONDS = 0.5


async def _rate(members: list[SimpleNamespace], in_flight: int) -> float:
    done, began = 0, time.perf_counter()
    while (seconds := time.perf_counter() - began) < ROUND_SECONDS:
        # Different members, since the bank loses updates that race on one account.
        payers = random.sample(members, in_flight)
        balances = await asyncio.gather(*(bank.withdraw_credits(each, 1) for each in payers))
        assert max(balances) < BALANCE
        done += in_flight
    return done / seconds


async def main(folder: str, accounts: int) -> None:
    storage = {"DATA_PATH": folder, "STORAGE_TYPE": "JSON", "STORAGE_DETAILS": {}}
    data_manager.basic_config = data_manager.basic_config_default | storage
    await bank._init()
    guild = SimpleNamespace(id=10**18)
    members = [
        SimpleNamespace(id=guild.id + n, guild=guild, display_name=f"user{n}")
        for n in range(accounts)
    ]
    # One write for them all: opening each account would rewrite the whole file.
    await bank._config._get_base_group(bank._config.MEMBER, str(guild.id)).set(
        {str(m.id): {"name": m.display_name, "balance": BALANCE, "created_at": 1} for m in members}
    )
    for in_flight in (1, 100):
        rates, deadline = list[float](), time.perf_counter() + 2 * ROUNDS * ROUND_SECONDS
        while len(rates) < ROUNDS and time.perf_counter() < deadline:
            rates.append(await _rate(members, in_flight))
        print(statistics.median(rates))


if __name__ == "__main__":
    redbot._update_event_loop_policy()  # uvloop, as when Red itself starts.
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
