"""Many members at the same moment. SimCord runs one action at a time, so these use services."""

import asyncio
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.catalog.files.reading import Hints
from bot.errors import Refusal
from bot.services.characters import characters
from bot.services.items import loot
from bot.services.sessions import rosters, sessions
from bot.services.shops import catalog_files, editing
from bot.services.trade import buying, cart, debts, selling
from bot.services.trade.orders import Order
from tests.random_play.desk import GM, open_desk
from tests.random_play.desk_moves import PLAYERS, fill_cart, moves, play, set_the_scene
from tests.random_play.reckoning import SHARED, Reckoning


def refusals(results):
    return [str(result) for result in results if isinstance(result, Refusal)]


async def test_the_one_idol_sells_once(desk):
    await desk.do(GM, loot.grant, "Ann", "Gold idol", "5", 1)
    (why,) = refusals(
        await asyncio.gather(*(desk.do(2, selling.sell, Order("Gold idol")) for _ in "ab"))
    )
    assert "has no **Gold idol**" in why
    assert (await desk.party())["Ann"].wealth == 4


async def test_paying_and_taking_debt_together_does_one(desk):
    desk.loaded = [12]
    purchase = (await desk.buy(2, "Laptop")).last_entry
    (why,) = refusals(
        await asyncio.gather(
            desk.do(2, debts.pay, purchase), desk.do(GM, debts.take_debt, purchase)
        )
    )
    assert "already settled" in why
    ann = (await desk.party())["Ann"]
    assert (ann.wealth, ann.debt) == (2, None)


async def test_the_last_in_stock_goes_to_one(desk):
    await desk.do(GM, editing.add, editing.Edit("Potion", "1", stock=1))
    (why,) = refusals(await asyncio.gather(desk.buy(2, "Potion"), desk.buy(3, "Potion")))
    assert "sold out" in why


async def test_a_repeated_interaction_changes_nothing_and_rolls_nothing(desk):
    desk.loaded, caller = [1], desk.caller(2)
    results = await asyncio.gather(*(desk.do(caller, buying.buy, Order("Laptop")) for _ in "ab"))
    results.append(await desk.do(caller, buying.buy, Order("Laptop")))
    assert (len(refusals(results)), desk.rolled) == (2, 1)


async def test_first_commands_together_make_one_campaign(desk):
    callers = [desk.caller(user, guild=50) for user in range(10, 20)]
    await asyncio.gather(
        *(desk.do(c, characters.create, characters.NewCharacter(f"P{c.user_id}")) for c in callers)
    )
    assert len(await desk.backend.directory.in_guild(50)) == 1
    assert len(await (await desk.context(guild=50)).records.party()) == 10


async def test_two_claims_on_one_item_give_it_to_one(desk):
    pile = (await desk.do(GM, loot.make_pile, "Idol (cost 2); Map (cost 1)")).last_entry
    (why,) = refusals(await asyncio.gather(*(desk.do(u, loot.claim, pile, ["0"]) for u in (2, 3))))
    assert "already claimed **Idol**" in why
    assert [len(character.items) for character in (await desk.party()).values()] == [1, 0]


async def test_the_last_in_stock_goes_to_one_of_two_carts(desk):
    await desk.do(GM, editing.add, editing.Edit("Potion", "1", stock=1))
    carts = {user: await fill_cart(desk, user, "Pistol", "Potion") for user in (2, 3)}
    await asyncio.gather(*(desk.do(user, cart.check_out, *carts[user]) for user in carts))
    owned = [[item.name for item in each.items] for each in (await desk.party()).values()]
    assert owned == [["Pistol", "Potion"], ["Pistol"]]


async def test_joining_two_tables_at_once_joins_one(desk):
    starts = [await desk.do(desk.caller(GM, channel=c), sessions.start, "sign-up") for c in (8, 9)]
    joins = (desk.do(2, rosters.join, each.last_entry) for each in starts)
    (why,) = refusals(await asyncio.gather(*joins))
    assert "is in session 1" in why
    assert (await desk.party())["Ann"].sign_ups == 1


async def test_players_buy_during_a_10_000_row_import(desk):
    data = b"name,cost\n" + b"".join(b"Item %d,1\n" % n for n in range(10_000))

    async def bring_in():
        upload, campaign = (
            catalog_files.Upload("big.csv", data, Hints(), False),
            (await desk.context()).campaign,
        )
        planned = await desk.backend.in_worker(catalog_files.prepare, campaign, upload)
        return await desk.do(GM, catalog_files.apply, planned, False)

    importing, bought = asyncio.create_task(bring_in()), []
    while not importing.done() and len(bought) < 9_000:
        bought.append(await desk.buy(2, "Pistol"))
    assert refusals([*bought, await importing, await desk.buy(3, "Item 9999")]) == []
    assert (await desk.party())["Ann"].items[0].quantity == len(bought) > 1


class BusyTable(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 99))
    def sit_down(self, seed):
        self.runner, self.opening = asyncio.Runner(), open_desk(seed)
        self.desk = self.runner.run(self.opening.__aenter__())
        self.reckoning = Reckoning()
        self.runner.run(self.hear_the_scene())

    async def hear_the_scene(self):
        await set_the_scene(self.desk)
        async for entry in (await self.desk.context()).records.entries():
            self.reckoning.hear(entry)

    def at_once(self, burst):
        async def together():
            return await asyncio.gather(*(play(self.desk, move) for move in burst))

        done = [each for each in self.runner.run(together()) if not isinstance(each, Refusal)]
        for entry in sorted((e for work in done for _, e in work.posts), key=lambda e: e.number):
            self.reckoning.hear(entry)

    @rule(burst=st.lists(moves, min_size=2, max_size=15))
    def everyone_at_once(self, burst):
        self.at_once(burst)

    @rule(players=st.permutations(list(PLAYERS)), others=st.lists(moves, max_size=3))
    def claims_on_one_item(self, players, others):
        self.at_once([("pile", GM, "", 0)])
        self.at_once([("claim", user, "", 0) for user in players] + others)

    @rule(players=st.permutations(list(PLAYERS)), others=st.lists(moves, max_size=3))
    def carts_and_the_last_in_stock(self, players, others):
        self.at_once([("restock", GM, "", 0)])
        self.at_once([("check out", user, "Relic", 0) for user in players] + others)

    @rule(order=st.permutations(["buy", "restock", "buy", "undo", "check out"]))
    def a_restock_during_purchases(self, order):
        self.at_once([(name, 2 + n % 2, "Potion", 0) for n, name in enumerate(order)])

    @rule(joins=st.permutations([(user, n) for user in PLAYERS for n in (0, 1, 1)]))
    def joins_at_two_tables(self, joins):
        self.at_once([("end", GM, "", n) for n in (1, 2)] + [("start", GM, "", n) for n in (1, 2)])
        self.at_once([("join", user, "", n) for user, n in joins])

    @invariant()
    def the_store_agrees_with_what_was_told(self):
        self.runner.run(self.compare(self.reckoning))

    async def compare(self, told):
        context, held = await self.desk.context(), Counter()
        campaign, party = context.campaign, await context.records.party()
        owners = [(each.id, each.items) for each in party]
        owners += [(SHARED, each.items) for each in await context.records.containers()]
        for owner, items in owners:
            for holding in items:
                held[owner, holding.name] += holding.quantity
        assert held == told.items
        assert all(0 <= each.wealth == told.wealth[each.id] <= 6 for each in party)
        listings = await context.records.every_listing()
        items = [each.item(campaign.shops[0], campaign.rule_set.scale) for each in listings]
        assert {each.name: each.stock for each in items if each.stock is not None} == told.stock
        for session in (each for each in campaign.sign_ups if each.is_open):
            seated = [each.id for each in await rosters.roster(context, session)]
            assert seated == told.rosters.get(session.number, [])

    def teardown(self):
        if hasattr(self, "runner"):
            with self.runner:
                self.runner.run(self.opening.__aexit__(None, None, None))  # Replays the ledger.


TestBusyTable = BusyTable.TestCase
TestBusyTable.settings = settings(max_examples=20, stateful_step_count=8)
