"""The real bot in SimCord's simulated server, in a browser, on a throwaway database."""

import asyncio
import logging
import random
import signal
import tempfile
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bot.client import create_bot
from bot.errors import HostProblem
from bot.rules.procedure import Feature
from bot.rules.ruleset import RuleSet
from bot.rules.rulesets import DEFAULT_RULES, RULE_SETS

if TYPE_CHECKING:
    from simcord import Env, Preview

TO_TRY = """\
Switch member at the top of the page, and type in the message box:
  newcomer  has just been made        /character kit    /shop    /buy
  looter    holds a Gold idol         /sell item:Gold idol    /stash show    claim from the pile
  debtor    has overspent             /debt    /sheet
  gm        runs the game             /gm session start    /gm party    /gm ledger
Nothing here reaches Discord, and nothing is kept. Ctrl-C stops it."""


async def _set_the_table(
    env: "Env", loaded: deque[int], port: int | None, rules: RuleSet
) -> "Preview":
    assert env.bot.user is not None
    await env.bot.user.edit(username="Tabkeeper")
    owner = env.create_user("gm")
    guild = env.create_guild("Demo server", owner=owner)
    await env.settle()
    table = guild.create_text_channel("table")
    gm = guild.add_member(owner)
    players = [guild.add_member(env.create_user(name)) for name in ("newcomer", "looter", "debtor")]
    newcomer, looter, debtor = players

    await gm.slash(table, "gm setup", rules=rules.name)
    await gm.slash(table, "gm shop create", name="Night market", markup=-1, restock="session")
    for name, price in (("Lucky coin", "$400"), ("Forged pass", "$2,000")):
        await gm.slash(table, "gm catalog add", name=name, cost=price, stock=2, shop="Night market")
    wealth = rules.default_wealth or 3
    for player, name in ((debtor, "Dex"), (looter, "Lark")):
        await player.slash(table, "character create", name=name, wealth=wealth)
        if rules.has(Feature.CREATION):
            await player.slash(table, "character ready")
    await gm.slash(table, "gm loot", character="Lark", item="Gold idol", cost="$5,000")
    await looter.slash(table, "buy", item="Crowbar")
    await looter.slash(table, "stash put", item="Crowbar")
    loaded.extend([10, 9])  # A pass on one die, and a failure on two.
    purchase = await debtor.slash(
        table, "buy", item="Tactical vest" if rules.has(Feature.STRAIN) else "Laptop"
    )
    loaded.clear()
    if rules.has(Feature.DEBT) and purchase.response:
        await debtor.click(purchase.response, label="Take debt")
    await gm.slash(table, "gm pile", items="3 × Signal flares; Binoculars; Old diary (cost $20)")
    await newcomer.slash(table, "character create", name="Nico")
    return env.preview(table, viewers=[*players, gm], layout="channel", port=port)


@asynccontextmanager
async def stage(
    loaded: deque[int], port: int | None = None, rules: str = DEFAULT_RULES
) -> AsyncIterator["Preview"]:
    """Serve the demo. Dice are random, except for any that are `loaded`."""
    import simcord

    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(
            Path(folder, "demo.db"),
            lambda sides: loaded.popleft() if loaded else random.randint(1, sides),
        )
        async with simcord.run(bot, check_errors=False, settle_timeout=25) as env:
            try:
                async with await _set_the_table(env, loaded, port, RULE_SETS[rules]) as preview:
                    yield preview
            finally:
                await bot.close()


async def _serve(port: int | None, rules: str) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    async with stage(deque(), port, rules) as preview:
        print(f"Open {preview.url}\n\n{TO_TRY}", flush=True)
        await preview.wait_closed()


def main(port: int | None, rules: str) -> None:
    if find_spec("simcord") is None:
        raise HostProblem(
            "The demo needs SimCord. Install Tabkeeper again with its demo extra, such as "
            '`pip install ".[demo]"` in its folder.'
        )
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # SimCord's own client warns.
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(port, rules))
