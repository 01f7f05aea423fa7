"""Scenarios about one character. Each puts back what it changes, so that rounds are alike."""

from benchmarks.bench import ROLLED
from benchmarks.cases.play import Play, offers


async def reading(play: Play) -> None:
    await play.say("sheet", f"{play.player.name}.*Wealth")
    await play.say("debt", "has no debt")
    await play.pick(await play.say("help", "❔"), "a help topic", "❔")


async def browsing(play: Play) -> None:
    page = await play.say("shop", "Page 1 of")
    await play.press(page, "Next, in the shop", "Page 2 of")
    await play.say("shop, affordable", "Page 1 of.*affordable", affordable=True)
    item = play.player.cheap(play.random)
    await play.say("shop, a category", "Page 1 of", category=item.category)
    found = await play.say("shop, a search", "· cost", search=item.name)
    shown = await play.pick(found, "a shop item", "At stake")
    await play.press(shown, "Buy", "buys")
    await play.undo()


async def buying(play: Play) -> None:
    await play.say("buy, no roll", "needs no roll", item=play.player.cheap(play.random).name)
    await play.say("gm undo", "Undone", character=play.player.name)
    await play.adjust(reset_retries=True)
    for choice, outcome in (("Pay 1 Wealth", "Paid 1 Wealth"), ("Take debt", "Now in debt")):
        passed = None
        while not passed:
            item = play.player.dear(play.random)
            rolled = await play.say("buy, with a roll", ROLLED, item=item.name)
            if passed := offers(rolled, choice):
                await play.press(rolled, choice, outcome)
            await play.undo()


async def creation(play: Play) -> None:
    await play.say("gm adjust", "is adjusted", character=play.player.name, creation_wealth=3)
    await play.say("buy, at creation", ROLLED, item=play.player.dear(play.random).name)
    await play.say("character ready", "starts play")
    await play.undo(3)


async def finds(play: Play) -> None:
    item, other = play.player.cheap(play.random).name, play.neighbour.player
    await play.say("gm loot", "finds", character=play.player.name, item=item)
    await play.say("sell", ROLLED, item=item)
    await play.step_back()
    await play.say("item give", "gives", item=item, to=other.name)
    await play.step_back()
    await play.say("item drop", "drops", item=item)
    await play.undo(2)


async def rulings(play: Play) -> None:
    name = play.player.name
    for verdict, outcome in (("Deny", "Denied"), ("Approve", "buys")):
        asked = await play.say("buy, asking a GM", "needs a GM", item="Odd relic", cost="1")
        await play.press(asked, verdict, outcome, gm=True)
    await play.undo()
    called = await play.say("gm check", "must make a Wealth check", character=name)
    await play.press(called, "Roll, a called check", ROLLED)
    await play.say("gm freeze", "is frozen for", character=name)
    await play.say("gm unfreeze", "may trade again", character=name)


async def lifetime(play: Play) -> None:
    new = play.newcomer
    await new.say("character create", "joins the campaign", name="Newcomer")
    await new.say("character rename", "is renamed", name="Old hand")
    await new.say("character use", "You now play", character="Old hand")
    await new.press(await new.say("character retire", r"Retire .*\?"), "Retire", "retires")
    await new.erase()

    new = play.newcomer
    nobody = await new.untimed.say("sheet", "no character")
    await new.fill(await new.press(nobody, "Create a character", "Create a"), "Newcomer")
    await new.untimed.erase()


async def moving(play: Play) -> None:
    file = play.file_from(await play.say("character export", r"\.character\.json"))
    asked = await play.say("character import", "needs a GM", file=file, name="Twin")
    await play.untimed.press(asked, "Deny", "Denied", gm=True)


async def history(play: Play) -> None:
    await play.say("character history, with a chart", r"wealth\.png")
