"""Many members at the same moment. SimCord runs one action at a time, so these use services."""

import asyncio
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from bot.catalog.files.reading import Hints
from bot.errors import Refusal
from bot.model.kinds import Kind
from bot.services.characters import characters
from bot.services.items import loot
from bot.services.shops import catalog_files, editing
from bot.services.trade import buying, debts, selling
from bot.services.trade.orders import Order
from tests.random_play.desk import GM, open_desk
from tests.random_play.moves import PLAYERS, STOCK, TABLE, TRADES, moves, play, set_the_scene


@pytest.fixture
async def desk():
    async with open_desk() as desk:
        await desk.player(2, "Ann")
        await desk.player(3, "Bob")
        yield desk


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


async def test_an_impossible_write_fails_alone(desk):
    async def corrupt(work):
        work.record(Kind.RENAMED, (work.active, replace(work.active, name="Bob")))

    bad, good = await asyncio.gather(
        desk.do(2, corrupt), desk.buy(3, "Pistol"), return_exceptions=True
    )
    assert "UNIQUE constraint failed" in str(bad)
    assert good.posts[0][1].kind is Kind.BOUGHT
    assert [len(character.items) for character in (await desk.party()).values()] == [0, 1]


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
    """The model knows only what members were told, and keeps its own count of every item."""

    @initialize(seed=st.integers(0, 99))
    def sit_down(self, seed):
        self.runner, self.opening = asyncio.Runner(), open_desk(seed)
        self.desk = self.runner.run(self.opening.__aenter__())
        self.runner.run(set_the_scene(self.desk))
        party = self.runner.run(self.desk.party()).values()
        self.items = Counter({(character.id, "Idol"): 2 for character in party})
        self.wealth = {character.id: 3 for character in party}
        self.stock = {"Relic": STOCK, "Potion": STOCK}
        self.told = {}

    @rule(burst=st.lists(moves(TRADES, ["buy", "give", "choose"], TABLE), min_size=2, max_size=15))
    def everyone_at_once(self, burst):
        async def together():
            return await asyncio.gather(*(play(self.desk, move) for move in burst))

        changes = [
            result for result in self.runner.run(together()) if not isinstance(result, Refusal)
        ]
        for entry in sorted(
            (e for c in changes for _, e in c.posts), key=lambda entry: entry.number
        ):
            assert entry.number not in self.told
            self.told[entry.number] = entry
            if entry.kind is not Kind.UNDONE:
                self.count(entry, 1)
            elif entry.about in self.told:
                payments = [
                    e for e in self.told.values() if e.about == entry.about and e.kind is Kind.PAID
                ]
                for each in (self.told[entry.about], *payments):
                    self.count(each, -1)
                    del self.told[each.number]
            elif entry.detail.undid is Kind.LOOTED:  # The idols that everyone began with.
                self.items[entry.character_id, "Idol"] -= 2

    def count(self, entry, sign):
        who, name = entry.character_id, entry.detail.name
        gains = {Kind.BOUGHT: 1, Kind.LOOTED: 1, Kind.SOLD: -1, Kind.DROPPED: -1, Kind.GAVE: -1}
        self.items[who, name] += sign * gains.get(entry.kind, 0)
        if entry.kind is Kind.GAVE:
            self.items[entry.other_id, name] += sign
        if entry.kind is Kind.BOUGHT and name in self.stock:
            self.stock[name] -= sign
        if entry.kind is Kind.PAID:
            self.wealth[who] -= sign
        if entry.kind is Kind.SOLD and entry.wealth[0] < 6:
            self.wealth[who] += sign

    @invariant()
    def the_store_agrees_with_the_model(self):
        party = self.runner.run(self.desk.party())
        assert set(party) == set(PLAYERS.values())
        held = Counter()
        for character in party.values():
            assert 0 <= character.wealth == self.wealth[character.id] <= 6
            for holding in character.items:
                held[character.id, holding.name] += holding.quantity
        assert held == self.items
        listings = self.runner.run(self.runner.run(self.desk.context()).records.every_listing())
        stocks = {each.name.lower(): each.stock for each in listings if each.stock is not None}
        assert stocks == {name.lower(): left for name, left in self.stock.items()}
        assert min(stocks.values()) >= 0

    def teardown(self):
        if hasattr(self, "runner"):
            with self.runner:
                self.runner.run(self.opening.__aexit__(None, None, None))  # Replays the ledger.


TestBusyTable = BusyTable.TestCase
TestBusyTable.settings = settings(max_examples=40, stateful_step_count=10)
