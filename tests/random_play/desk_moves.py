"""What members do at a desk, as data that Hypothesis can make up and shrink."""

import asyncio

from hypothesis import strategies as st

from bot.catalog.files.reading import Hints
from bot.errors import Refusal
from bot.model.shop import MAIN_SHOP, CartLine
from bot.services.characters import characters
from bot.services.items import inventory, loot, stash
from bot.services.ledger import undo
from bot.services.sessions import rosters, sessions
from bot.services.shops import catalog_files, editing, shops
from bot.services.trade import buying, cart, debts, selling
from bot.services.trade.orders import Order
from tests.random_play.desk import GM

PLAYERS = {2: "Ann", 3: "Bob", 4: "Cy"}
STOCK = {"Relic": 3, "Potion": 1}
PILE = {"Idol": 1, "Relic": 2}
ITEMS = ["Relic", "Potion", "Idol", "Pistol", "Laptop", "Sports car"]
CHANNELS = (8, 9)


async def set_the_scene(desk):
    """Cy is still in creation. Each has two idols."""
    for name, cost in (("Relic", "3"), ("Potion", "1"), ("Idol", "2")):
        await desk.do(GM, editing.add, editing.Edit(name, cost, stock=STOCK.get(name)))
    for user, name in PLAYERS.items():
        await desk.do(user, characters.create, characters.NewCharacter(name, 3))
        if name != "Cy":
            await desk.do(user, characters.ready, None)
        await desk.do(GM, loot.grant, name, "Idol", None, 2)


async def fill_cart(desk, user, *items):
    """Returns what `Check out` is then given: the buyer, and the cart as they see it."""
    await desk.do(user, cart.add, [CartLine(MAIN_SHOP, item) for item in items])
    context = await desk.context(user)
    return context.active.id, await cart.priced(context, context.active)


async def _check_out(desk, user, item, n):
    buyer_id, shown = await fill_cart(desk, user, "Potion", item)
    done = await desk.do(user, cart.check_out, buyer_id, shown)
    await desk.do(user, cart.take_out, [each.line for each in shown])
    return done


async def _import(desk, user, item, n):
    upload = catalog_files.Upload(
        "a.csv", f"name,cost,description\n{item},{n},Take {n}".encode(), Hints(), False
    )
    planned = await asyncio.to_thread(
        catalog_files.prepare, desk.path, (await desk.context()).campaign, upload
    )
    return await desk.do(GM, catalog_files.apply, planned, False)


async def _roll(desk, user, item, n):
    context = await desk.context(user)
    return await desk.do(user, debts.roll_for, context.active.id)


async def _claim(desk, user, item, n):
    piles = await (await desk.context()).records.containers()
    pick = f"{n % len(PILE)} {loot.ALL * (n > 3)}".strip()
    return await desk.do(user, loot.claim, piles[-1].id if piles else 0, [pick])


async def _sweep(desk, user, item, n):
    piles = [each for each in await (await desk.context()).records.containers() if each.id]
    return await desk.do(GM, loot.sweep, piles[0].id) if piles else Refusal("No pile is left.")


async def _join(desk, user, item, n):
    session = (await desk.context()).campaign.sign_up_in(CHANNELS[n % 2])
    return await desk.do(user, rosters.join, session.entry if session else 0)


async def _redo(desk, user, item, n):
    context = await desk.context(user)
    return await desk.do(GM, undo.redo, context.campaign.redoable.get(context.active.id, [0])[-1])


def _other(user, n):
    return PLAYERS[2 + (user - 1 + n % 2) % 3]


def _gm_in(desk, n):
    return desk.caller(GM, channel=CHANNELS[n % 2])


# Each takes the desk, a player, an item and a number from 0 to 6.
MOVES = {
    "buy": lambda d, u, i, n: d.do(u, buying.buy, Order(i)),
    "check out": _check_out,
    "choose": lambda d, u, i, n: d.choose(u, debts.pay if n % 2 else debts.take_debt),
    "sell": lambda d, u, i, n: d.do(u, selling.sell, Order(i)),
    "give": lambda d, u, i, n: d.do(u, inventory.give, i, _other(u, n), 1, None),
    "drop": lambda d, u, i, n: d.do(u, inventory.drop, i, 1, None),
    "loot": lambda d, u, i, n: d.do(GM, loot.grant, PLAYERS[u], i, None, 1),
    "pile": lambda d, u, i, n: d.do(GM, loot.make_pile, "Idol; 2 × Relic"),
    "claim": _claim,
    "sweep": _sweep,
    "put": lambda d, u, i, n: d.do(u, stash.put, i, 1, None),
    "take": lambda d, u, i, n: d.do(u, stash.take, i, 1, None),
    "ready": lambda d, u, i, n: d.do(u, characters.ready, None),
    "roll": _roll,
    "undo": lambda d, u, i, n: d.do(GM, undo.undo, PLAYERS[u]),
    "redo": _redo,
    "restock": lambda d, u, i, n: d.do(GM, shops.restock, "Main shop"),
    "import": _import,
    "start": lambda d, u, i, n: d.do(_gm_in(d, n), sessions.start, "sign-up" if n else "everyone"),
    "end": lambda d, u, i, n: d.do(_gm_in(d, n), sessions.end),
    "join": _join,
}

moves = st.tuples(
    st.sampled_from([*MOVES, "buy", "give", "choose"]),
    st.sampled_from(list(PLAYERS)),
    st.sampled_from(ITEMS),
    st.integers(0, 6),
)


def play(desk, move):
    name, *particulars = move
    return MOVES[name](desk, *particulars)
