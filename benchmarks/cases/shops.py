"""Scenarios about named shops and the cart."""

import re

from benchmarks.answer import Answer
from benchmarks.bench import ROLLED
from benchmarks.cases.play import Play, menu

CART = 10
PASTED = 20
STALL = "Odd stall"


def _free(play: Play, page: Answer) -> list[str]:
    """The values in a page's cart menu of the items that need no roll."""
    cheap = re.compile(f"Cost [0-{play.player.wealth - 1}] ")
    options = menu(page, "Add to cart")["options"]
    return [option["value"] for option in options if cheap.match(option["description"])]


async def cart(play: Play) -> None:
    page, room = await play.untimed.say("shop", "Page 1 of", affordable=True), CART
    while room:
        if values := _free(play, page)[:room]:
            page = await play.choose(page, "Add to cart", "Your cart", *values)
            room -= len(values)
        else:
            page = await play.untimed.press(page, "Next", "Page")
    shown = await play.untimed.choose(page, "Pick an item", "At stake", _free(play, page)[0])
    page = await play.press(shown, "Add to cart", "Your cart")
    full = await play.press(page, f"Cart, {CART + 1} items", "bought in this order")
    full = await play.choose(full, f"Take out, leaving {CART} items", "bought in this order")
    bought = f"((buys|pays for) .*?){{{CART}}}"
    page = await play.press(full, f"Check out, {CART} items", bought)
    await play.undo()


async def limited_stock(play: Play) -> None:
    lamp, cost = "Odd lamp", str(play.player.wealth)
    await play.untimed.say("gm catalog add", lamp, name=lamp, cost=cost, stock=3)
    await play.say("buy, a GM's limited item with a roll", ROLLED, item=lamp)
    await play.undo()
    await play.untimed.say("gm catalog edit", lamp, name=lamp, cost="1")
    await play.say("buy, a GM's limited item", "needs no roll", item=lamp)
    await play.say("gm undo, back into stock", "Undone", character=play.player.name)
    await play.adjust(reset_retries=True)
    await play.untimed.say("gm catalog remove", lamp, name=lamp)


async def shopkeeping(play: Play) -> None:
    await play.say("gm shop create", "A new shop opens", name=STALL, restock="weekly")
    form = await play.say("gm catalog paste", "Paste a list", shop=STALL)
    listed = "\n".join(f"Odd trinket {number} (cost 1)" for number in range(PASTED))
    preview = await play.fill(form, listed, ".", remark=f", {PASTED} items", gm=True)
    await play.press(preview, f"Import, {PASTED} items", "Imported", gm=True)
    await play.say("gm shop edit", "offers 10 items", name=STALL, rotate=10)
    await play.say("gm shop restock", "restocked", name=STALL)
    await play.say("gm shop close", "now closed", name=STALL)
    await play.say("gm shop open", "now open", name=STALL)

    front = await play.say("gm shop post", "Press .*Browse", name=STALL)
    page = await play.press(front, "Browse", "Odd trinket")
    await play.say("shop, one of several", "Odd trinket", shop=STALL)
    page = await play.choose(page, "Shop, all of them", "Shops")
    category = menu(page, "Category")["options"][1]
    page = await play.choose(page, "Category", re.escape(category["label"]), category["value"])
    await play.press(await play.untimed.choose(page, "Pick an item", "Cost"), "Back", "Page 1 of")

    asked = await play.say("gm shop delete", r"Delete .*\?", name=STALL)
    await play.press(asked, f"Delete, a shop of {PASTED} items", "gone for good", gm=True)
