import pytest

from bot import limits
from tests.helpers import DAY, export, thread_in
from tests.table import controls_of, labels_of, text_of

pytestmark = pytest.mark.usefixtures("ann_in_play")


async def shop_with_potions(table, stock=2, **settings):
    await table.say(table.gm, "gm shop create", name="Stall", **settings)
    await table.say(table.gm, "gm catalog add", name="Potion", cost="1", stock=stock, shop="Stall")


async def left(table):
    line = await table.say(table.ann, "shop", search="potion")
    return 0 if "sold out" in line else int(line.text.split(" left")[0].split()[-1])


async def test_buy_takes_the_cheapest_in_stock_and_names_the_shop(table):
    assert (
        " at "
        not in (await table.say(table.ann, "buy", item="Flashlight")).message.content.split("\n")[0]
    )
    await table.say(table.gm, "gm shop create", name="Outlet", catalog="modern", markup=-3)
    await table.say(table.gm, "gm catalog edit", name="Laptop", stock=1, shop="Outlet")
    assert "(cost 1) at **Outlet**" in await table.say(table.ann, "buy", item="Laptop")
    assert "(cost 3) at **Main shop**" in await table.say(table.ann, "buy", item="Laptop", dice=[1])
    assert "Laptop · cost 3" in (await table.sheet(table.ann))["Items"]
    assert "at **Main shop**" in await table.say(table.ann, "buy", item="Pistol", shop="main shop")


@pytest.mark.parametrize(("markup", "costs"), [(-3, [0, 1, 3]), (3, [3, 4, 6])])
async def test_markup_stays_within_the_scale(table, markup, costs):
    await table.say(table.gm, "gm shop edit", name="Main shop", markup=markup)
    for name, cost in zip(("City map", "Flashlight", "Private jet"), costs, strict=True):
        assert f"**{name}** · cost {cost}" in await table.say(table.ann, "shop", search=name)


async def test_a_shop_sells_in_its_category_and_its_threads(table):
    town = table.guild.create_category("Town")
    square = table.guild.create_text_channel("square", category=town)
    await shop_with_potions(table, channel=town)
    alley = await thread_in(table, square)
    assert (await table.say(table.ann, "buy", item="Potion", where=alley)).public
    assert "__Stall__" in await table.say(table.ann, "shop", search="potion", where=square)


@pytest.mark.parametrize("way", ["closed", "elsewhere", "unoffered", "deleted"])
async def test_what_is_not_on_sale_is_out_of_reach_by_every_path(table, way):
    ann, gm, say = table.ann, table.gm, table.say
    await say(gm, "gm shop create", name="Stall", rotate=1)
    await say(gm, "gm catalog add", name="Potion", cost="3", category="Brews", shop="Stall")
    front = await say(gm, "gm shop post", name="Stall")
    listing = await front.press("Browse", by=ann)
    page = await (await say(ann, "shop", search="potion")).pick("Potion")
    cart = await (await say(ann, "shop", search="potion")).pick("Potion", menu="Add to cart")
    request = await say(ann, "buy", item="Potion", modifier=-2, reason="Charm")

    if way == "closed":
        await say(gm, "gm shop close", name="Stall")
    elif way == "elsewhere":
        await say(gm, "gm shop edit", name="Stall", channel=table.guild.create_text_channel("far"))
    elif way == "deleted":
        deleted = await (await say(gm, "gm shop delete", name="Stall")).press("Delete")
        assert b"Potion" in (await deleted.file())[1]
    else:
        await say(gm, "gm catalog add", name="Salve", cost="1", shop="Stall")
        while await table.suggest(ann, "buy", "item", "potion", shop="Stall"):
            await say(gm, "gm shop restock", name="Stall")

    for old in (
        page.press("Buy"),
        page.press("Add to cart"),
        listing.pick("Potion"),
        cart.press("Check out"),
    ):
        await table.refuses(old, "no longer in the shop")
    if way == "deleted":
        assert "Lapsed" in request.now.content
    else:
        await table.refuses(request.press("Approve", by=gm), "no longer in the shop")
    for options in ({}, {"shop": "Stall"}):
        assert "cost 3" not in await table.refuses(say(ann, "buy", item="Potion", **options))
        assert "Potion" not in str(await table.suggest(ann, "buy", "item", "poti", **options))
    assert "**Potion**" not in await table.refuses(say(ann, "buy", item="potio"))
    assert (
        "**Potion**" not in (await say(ann, "shop", search="potion")).message.embeds[0].description
    )
    await table.refuses(say(ann, "sell", item="Potion"), "has no", "`cost`")
    assert await table.suggest(ann, "shop", "category", "Brews") == []
    assert ("Browse" in labels_of(front.now)) == (way == "unoffered")


async def test_a_shop_front_lasts_and_follows_the_shop(table):
    await shop_with_potions(table)
    front = await table.say(table.gm, "gm shop post", name="Stall")
    await table.say(table.gm, "gm shop close", name="Stall")
    await table.restart()
    await table.say(table.gm, "gm shop edit", name="Stall", new_name="Booth")
    await table.say(table.gm, "gm shop open", name="Booth")
    assert "Booth" in text_of(front.now)
    browsed = await front.press("Browse", by=table.ann)
    assert ("Potion" in browsed, "Pistol" in browsed, browsed.public) == (True, False, [])


@pytest.mark.parametrize(("restock", "days"), [("daily", 1), ("weekly", 7)])
async def test_a_restock_refills_on_time_and_missed_ones_happen_once(table, restock, days):
    await shop_with_potions(table, restock=restock)
    await table.say(table.ann, "buy", item="Potion", quantity=2)
    await table.wait(days * DAY - 60)
    assert await left(table) == 0
    assert (await table.wait(120)).messages == []
    assert await left(table) == 2
    await table.say(table.ann, "buy", item="Potion")
    await table.restart(down_for=5 * days * DAY)
    assert await left(table) == 2
    assert table.sql("SELECT count(*) FROM ledger WHERE detail LIKE '%is restocked%'") == [(2,)]


async def test_an_undo_after_a_restock_does_not_overfill(table):
    await shop_with_potions(table, restock="session")
    await table.say(table.ann, "buy", item="Potion")
    await table.say(table.gm, "gm session start")
    await table.say(table.gm, "gm undo", character="Ann")
    assert await left(table) == 2


async def test_a_sign_up_session_restocks_only_the_shops_that_sell_there(table):
    await shop_with_potions(table, restock="session", channel=table.channel)
    await table.say(table.ann, "buy", item="Potion")
    far = table.guild.create_text_channel("far")
    await table.say(table.gm, "gm session start", roster="sign-up", where=far)
    assert await left(table) == 1
    await table.say(table.gm, "gm session start", roster="sign-up")
    assert await left(table) == 2


async def test_a_merchant_draws_afresh_without_the_tables_dice(table):
    await table.say(table.gm, "gm shop create", name="Cart", catalog="fantasy", rotate=5)
    seen = set()
    for _ in range(3):
        offered = await table.suggest(table.ann, "buy", "item", shop="Cart")
        assert len(offered) == 5
        seen.add(str(offered))
        await table.say(table.gm, "gm shop restock", name="Cart")
    assert len(seen) > 1


async def test_shops_survive_a_move_to_another_server(table):
    await shop_with_potions(table, markup=1, channel=table.channel)
    await table.say(table.ann, "buy", item="Potion")
    file = await export(table)
    _, there, gm = await table.new_server()
    restored = await (await table.say(gm, "gm campaign restore", file=file, where=there)).press(
        "Restore"
    )
    assert "is closed" in restored
    await table.say(gm, "gm shop open", name="Stall", where=there)
    assert "**Potion** · cost 2 · 1 left" in await table.say(
        gm, "shop", search="potion", where=there
    )


async def test_names_and_limits(table, monkeypatch):
    await table.refuses(table.say(table.gm, "gm shop create", name="main SHOP"), "already a shop")
    await table.refuses(table.say(table.gm, "gm shop delete", name="Main shop"), "/gm shop close")
    monkeypatch.setattr(limits, "CATALOG_ITEMS", 300)
    await table.refuses(
        table.say(table.gm, "gm shop create", name="B", catalog="modern"), "together"
    )
    monkeypatch.setattr(limits, "SHOPS", 1)
    await table.refuses(table.say(table.gm, "gm shop create", name="B"), "limit is 1 shops")


async def test_pages_run_on_from_one_shop_into_the_next(table):
    await shop_with_potions(table)
    page = await table.say(table.ann, "shop", category="Electronics")
    assert "Potion" not in page
    page = await (await page.pick("Stall")).pick("All shops here")
    for _ in range(16):
        page = await page.press("Next")
    assert "Page 17 of 17 · 170 items" in page
    assert "__Stall__\n**Potion**" in page


async def test_an_undo_does_not_overfill_stock_that_the_gm_has_set_since(table):
    await shop_with_potions(table)
    await table.say(table.ann, "buy", item="Potion", quantity=2)
    await table.say(table.gm, "gm catalog edit", name="Potion", stock=2, shop="Stall")
    undone = await table.say(table.gm, "gm undo", character="Ann")
    assert await left(table) == 2
    await undone.press("Redo")
    assert await left(table) == 2


async def test_loot_takes_the_first_shops_cost_whatever_is_in_stock(table):
    await table.say(table.gm, "gm catalog add", name="Potion", cost="2", stock=0)
    await shop_with_potions(table)
    assert "(cost 2)" in await table.say(table.gm, "gm loot", character="Ann", item="Potion")


async def test_a_request_for_a_channels_item_is_answered_from_anywhere(table):
    market = table.guild.create_text_channel("market")
    await table.say(table.gm, "gm shop create", name="Smith", channel=market)
    await table.say(table.gm, "gm catalog add", name="Anvil", cost="4", shop="Smith")
    await table.say(table.ann, "buy", item="Anvil", modifier=-2, reason="A favour", where=market)
    party = await table.say(table.gm, "gm party")
    (menu,) = [control for control in controls_of(party.message) if hasattr(control, "options")]
    again = await party.pick(menu.options[0].label)
    await table.say(table.gm, "gm shop close", name="Smith")
    await table.refuses(again.press("Approve"), "no longer in the shop")
    await table.say(table.gm, "gm shop open", name="Smith")
    assert "Bought" in (await again.press("Approve", dice=[20])).title
