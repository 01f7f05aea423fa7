"""Everything that members can do, as data that Hypothesis can make up and shrink."""

import asyncio

from hypothesis import strategies as st

from bot.catalog.files.reading import Hints
from bot.rules.house import HouseRule
from bot.rules.rulesets import RULE_SETS
from bot.services.campaigns import settings
from bot.services.characters import characters, erasure
from bot.services.gm import checks, moderation, requests
from bot.services.items import inventory, loot
from bot.services.ledger import undo
from bot.services.sessions import arcs, sessions
from bot.services.shops import catalog_files, editing
from bot.services.trade import buying, debts, selling
from bot.services.trade.orders import Order
from tests.random_play.desk import GM

PLAYERS = {2: "Ann", 3: "Bob", 4: "Cy"}
STOCK = 3
ITEMS = ["Relic", "Potion", "Idol", "Pistol", "Laptop", "Sports car"]


async def set_the_scene(desk, rules="combined"):
    await desk.do(GM, settings.setup, settings.Setup(rules=rules))
    for name, cost in (("Relic", "3"), ("Potion", "1")):
        await desk.do(GM, editing.add, editing.Edit(name, cost, stock=STOCK))
    await desk.do(GM, editing.add, editing.Edit("Idol", "2"))
    for user, name in PLAYERS.items():
        await desk.do(user, characters.create, characters.NewCharacter(name, 3))
        if name != "Cy":
            await desk.do(user, characters.ready, None)
        await desk.do(GM, loot.grant, name, "Idol", None, 2)


async def _import(desk, user, item, n):
    upload = catalog_files.Upload(
        "a.csv", f"name,cost,description\n{item},{n},Take {n}".encode(), Hints(), False
    )
    planned = await asyncio.to_thread(
        catalog_files.prepare, desk.path, (await desk.context()).campaign, upload
    )
    return await desk.do(GM, catalog_files.apply, planned, False)


async def _roll(desk, user, item, n):
    session = (await desk.context()).campaign.session
    return await desk.do(user, debts.roll_mine, session.entry if session else 0)


async def _roll_arc(desk, user, item, n):
    offered = (await desk.context()).campaign.arcs
    return await desk.do(user, arcs.roll_mine, offered[-1].entry if offered else 0)


async def _answer(desk, user, item, n):
    waiting = await (await desk.context()).records.waiting()
    return await desk.do(
        GM, requests.approve if n else requests.deny, waiting[0].number if waiting else 0
    )


async def _erase(desk, user, item, n):
    planned = await asyncio.to_thread(
        erasure.plan, desk.path, (await desk.context()).campaign, user
    )
    return await desk.do(user, erasure.erase, planned)


def _adjust(**values):
    def move(desk, user, item, n):
        given = {name: value(item, n) for name, value in values.items()}
        return desk.do(
            GM, moderation.adjust, moderation.Adjustment(character=PLAYERS[user], **given)
        )

    return move


def _other(user, n):
    return PLAYERS[2 + (user - 1 + n % 2) % 3]


# Each takes the desk, a player, an item and a number from 0 to 6.
TRADES = {
    "buy": lambda d, u, i, n: d.do(u, buying.buy, Order(i)),
    "sell": lambda d, u, i, n: d.do(u, selling.sell, Order(i)),
    "give": lambda d, u, i, n: d.do(u, inventory.give, i, _other(u, n), 1, None),
    "drop": lambda d, u, i, n: d.do(u, inventory.drop, i, 1, None),
    "loot": lambda d, u, i, n: d.do(GM, loot.grant, PLAYERS[u], i, None, 1),
    "ready": lambda d, u, i, n: d.do(u, characters.ready, None),
    "roll": _roll,
}
ACTIONS = TRADES | {
    "sell for them": lambda d, u, i, n: d.do(GM, selling.sell, Order(i, character=PLAYERS[u])),
    "rename": lambda d, u, i, n: d.do(u, characters.rename, PLAYERS[u].upper(), None),
    "roll arc": _roll_arc,
    "set wealth": _adjust(wealth=lambda i, n: n, income=lambda i, n: n // 2),
    "set debt": _adjust(debt=lambda i, n: n > 1),
    "take item": _adjust(item=lambda i, n: i),
    "reopen": _adjust(reopen_creation=lambda i, n: True),
    "reset retries": _adjust(reset_retries=lambda i, n: True),
}
TABLE = {
    "choose": lambda d, u, i, n: d.choose(u, debts.pay if n % 2 else debts.take_debt),
    "undo": lambda d, u, i, n: d.do(GM, undo.undo, PLAYERS[u]),
    "start": lambda d, u, i, n: d.do(GM, sessions.start),
    "end": lambda d, u, i, n: d.do(GM, sessions.end),
    "import": _import,
}
RARE = {
    "freeze": lambda d, u, i, n: d.do(GM, moderation.freeze, PLAYERS[u], n == 6),
    "retire": lambda d, u, i, n: d.do(u, characters.retire, None),
    "arc": lambda d, u, i, n: d.do(GM, arcs.close, i),
    "month": lambda d, u, i, n: d.do(GM, moderation.new_month),
    "answer": _answer,
    "house rule": lambda d, u, i, n: d.do(
        GM, settings.set_house_rule, list(HouseRule)[n % 4], True
    ),
    "rules": lambda d, u, i, n: d.do(
        GM, settings.setup, settings.Setup(rules=list(RULE_SETS)[n % len(RULE_SETS)])
    ),
    "check": lambda d, u, i, n: d.do(GM, checks.call, PLAYERS[u], None, 0, i),
}
ENDINGS = {
    "erase": _erase,
    "remove": lambda d, u, i, n: d.do(GM, editing.remove, i),
}
EVERY = ACTIONS | TABLE | RARE | ENDINGS


def moves(*groups):
    names = [name for group in groups for name in group]
    return st.tuples(
        st.sampled_from(names),
        st.sampled_from(list(PLAYERS)),
        st.sampled_from(ITEMS),
        st.integers(0, 6),
    )


def play(desk, move):
    name, *particulars = move
    return EVERY[name](desk, *particulars)
