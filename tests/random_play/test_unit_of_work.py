"""One command's changes: it reads its own writes, and they stand or fall together."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.errors import Refusal, StaleCharacter
from bot.model.kinds import Kind
from bot.services.items import loot
from bot.services.shops import editing
from bot.services.trade import buying
from bot.services.trade.orders import Order
from tests.random_play.desk import GM


async def owned(desk):
    return [[item.name for item in each.items] for each in (await desk.party()).values()]


async def potions(desk):
    (listing,) = await (await desk.context()).records.every_listing()
    return listing.stock


async def test_two_purchases_of_the_last_item_sell_it_once(desk):
    async def both(work):
        await buying.buy(work, Order("Potion", character="Ann"))
        with pytest.raises(Refusal, match="sold out"):
            await buying.buy(work, Order("Potion", character="Bob"))

    await desk.do(GM, editing.add, editing.Edit("Potion", "1", stock=1))
    await desk.do(GM, both)
    assert (await owned(desk), await potions(desk)) == ([["Potion"], []], 0)


async def test_a_refusal_takes_back_writes_that_were_read_and_spares_the_rest_of_its_batch(desk):
    async def second_thoughts(work):
        await buying.buy(work, Order("Potion", character="Ann"))
        await loot.make_pile(work, "Idol (cost 2)")
        await editing.add(work, editing.Edit("Elixir", "1"))
        ann = await work.records.character_named("ann")
        assert [item.name for item in ann.items] == ["Pistol", "Potion"]
        raise Refusal("No.")

    await desk.do(GM, editing.add, editing.Edit("Potion", "1", stock=1))
    first, refused, elixir, last = await asyncio.gather(
        desk.buy(2, "Pistol"),
        desk.do(GM, second_thoughts),
        desk.buy(2, "Elixir"),
        desk.buy(3, "Potion"),
    )
    assert (str(refused), last.last_entry) == ("No.", first.last_entry + 1)
    assert "has no **Elixir**" in str(elixir)
    assert (await owned(desk), await potions(desk)) == ([["Pistol"], ["Potion"]], 0)
    assert await (await desk.context()).records.containers() == []


async def test_a_step_from_a_state_that_the_character_has_left_is_rejected(desk):
    async def twice(work):
        ann = work.active
        work.record(Kind.ADJUSTED, (ann, ann.with_wealth(5)))
        work.record(Kind.RENAMED, (ann, replace(ann, name="Anne")))

    with pytest.raises(StaleCharacter):
        await desk.do(2, twice)
    assert (await desk.party())["Ann"].wealth == 3


async def test_an_impossible_write_fails_alone(desk):
    async def corrupt(work):
        work.record(Kind.RENAMED, (work.active, replace(work.active, name="Bob")))

    bad, good = await asyncio.gather(
        desk.do(2, corrupt), desk.buy(3, "Pistol"), return_exceptions=True
    )
    assert "UNIQUE constraint failed" in str(bad)
    assert good.posts[0][1].kind is Kind.BOUGHT
    assert [len(character.items) for character in (await desk.party()).values()] == [0, 1]
