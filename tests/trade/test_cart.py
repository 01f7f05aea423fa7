import pytest

from tests.helpers import edited, export, restore
from tests.table import labels_of, text_of

pytestmark = pytest.mark.usefixtures("ann_in_play")


async def fill(table, *names, actor=None):
    for name in names:
        page = await (await table.say(actor or table.ann, "shop", search=name)).pick(name)
        shop = await page.press("Add to cart")
    return shop


async def test_ten_cheap_items_are_one_post_and_one_undo(table):
    names = [f"Gizmo {letter}" for letter in "ABCDEFGHIJ"]
    for name in names:
        await table.say(table.gm, "gm catalog add", name=name, cost="1", stock=1)
    shop = await (await table.say(table.ann, "shop", search="gizmo")).pick(
        *names, menu="Add to cart"
    )
    assert shop.fields["Your cart"].count("cost 1 · free") == 10
    bought = await shop.press("Check out")
    assert len(bought.public) == 1
    assert (await table.sheet(table.ann))["Items"].count("Gizmo") == 10
    undone = await table.say(table.gm, "gm undo", character="Ann")
    assert "Gizmo" not in (await table.sheet(table.ann))["Items"]
    assert (await table.say(table.ann, "shop", search="gizmo")).text.count("1 left") == 10
    assert bought.now.content.count("Undone") == 10
    await undone.press("Redo")
    assert (await table.say(table.ann, "shop", search="gizmo")).text.count("sold out") == 10


async def test_it_stops_at_a_payment_choice_and_keeps_the_rest_through_a_restart(table):
    bought = await (await fill(table, "Flashlight", "Laptop", "Pistol")).press(
        "Check out", dice=[12]
    )
    assert "Your cart keeps 1 item" in bought
    assert (len(bought.public), bought.labels) == (1, ["Pay 1 Wealth", "Take debt"])
    await table.restart()
    paid = await bought.press("Pay 1 Wealth")
    assert "Flashlight" in paid
    assert (paid.fields["Wealth"], labels_of(bought.now)) == ("3 → 2", [])
    assert (await table.say(table.ann, "shop")).fields["Your cart"] == "**Pistol** · cost 2 · 85%"
    await table.say(table.gm, "gm undo", character="Ann")
    sheet = await table.sheet(table.ann)
    assert (sheet["Wealth"][0], sheet["Items"][:7]) == ("3", "Nothing")


async def test_it_stops_when_the_terms_get_worse(table):
    await table.say(table.bob, "character create", name="Bob")
    shop = await fill(table, "Flashlight", "Crowbar", "Multitool", actor=table.bob)
    bought = await shop.press("Check out", dice=[1, 2, 9, 9])
    assert len(bought.message.embeds) == 2
    assert "The terms for **Multitool** are now worse" in bought
    assert "Multitool" in await bought.press("Check out", dice=[1, 2])


async def test_the_last_in_stock_is_sold_once(table):
    await table.say(table.gm, "gm catalog add", name="Potion", cost="1", stock=1)
    bought = await (await fill(table, "Potion", "Potion")).press("Check out")
    assert "sold out" in bought
    assert (await table.sheet(table.ann))["Items"] == "Potion · cost 1"
    assert "Your cart is empty" in await bought.pick("Potion", menu="Take out")


async def test_a_cart_is_one_characters_and_is_bought_as_shown(table):
    shop = await fill(table, "Pistol")
    await table.say(table.gm, "gm catalog edit", name="Pistol", cost="3")
    await table.refuses(shop.press("Check out"), "now worse")
    await table.say(table.gm, "character create", name="Anya", player=table.ann)
    await table.say(table.ann, "character use", character="Anya")
    await table.refuses(shop.press("Check out"), "character or cart has changed")
    assert "Your cart" not in text_of((await table.say(table.ann, "shop")).message)


async def test_undo_takes_back_the_payment_alone_once_part_of_a_check_out_is_gone(table):
    await table.say(table.gm, "gm setup", catalog="none")
    await table.say(table.gm, "gm catalog add", name="Pen", cost="1")
    await table.say(table.gm, "gm catalog add", name="Zither", cost="3")
    shop = await (await table.say(table.ann, "shop")).pick("Pen", menu="Add to cart")
    shop = await shop.pick("Pen", "Zither", menu="Add to cart")
    bought = await shop.press("Check out", dice=[12])
    await table.say(table.ann, "item drop", item="Pen")
    await bought.press("Pay 1 Wealth")
    for undid in ("the payment", "dropping **Pen**", "3 items"):
        assert undid in await table.say(table.gm, "gm undo", character="Ann")


async def test_a_cart_comes_back_from_an_export(table):
    await fill(table, "Flashlight", "Pistol")
    file = await export(table)
    await restore(table, file)
    cart = (await table.say(table.ann, "shop")).fields["Your cart"]
    assert ("Flashlight" in cart, "Pistol" in cart) == (True, True)
    stray = edited(file, ["carts"], {"99": {"lines": []}})
    await table.refuses(table.say(table.gm, "gm campaign restore", file=stray), "belongs to nobody")
