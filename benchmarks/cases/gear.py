"""Scenarios about kits, tags, notes, loot and the stash."""

from benchmarks import payloads
from benchmarks.bench import ROLLED
from benchmarks.cases.play import Play, menu
from benchmarks.cases.suggestions import suggested

PILE = 12


async def welcome(play: Play) -> None:
    new = play.newcomer
    made = await new.untimed.say("character create", "joins the campaign", name="Newcomer")
    await new.press(made, "Shop, for a new character", "Page 1 of")
    kits = await new.press(made, "Take a kit", "Starting kits")
    taken = await new.choose(kits, "Take a kit", "takes the kit")
    await new.press(taken, "Start play, after a kit", "starts play")

    order = payloads.slash(new.player.gm, "character create", name="Understudy")
    order = payloads.for_player(order, new.player.member)
    made = await new.step("/character create, for a player", order, "joins the campaign")
    await new.press(made, "Play as", "You now play")
    await new.say(
        "character kit", "takes the kit", name=await suggested(new, "character kit", "name")
    )
    await new.press(made, "Start play", "starts play")
    await new.untimed.erase()


async def kits(play: Play) -> None:
    items = "; ".join(play.player.cheap(play.random).name for _ in range(3))
    await play.say("gm kit add", "A new starting kit", name="Odd kit", items=items)
    await play.say("gm kit remove", "no longer offered", name="Odd kit")


async def tags(play: Play) -> None:
    asked = await play.say("character tag", "needs a GM", name="Haggler", steps=-1)
    await play.press(asked, "Withdraw", "Withdrawn")
    asked = await play.say("character tag", "needs a GM", name="Haggler", steps=-1)
    await play.press(asked, "Approve, a tag", "now has", gm=True)
    item = play.player.dear(play.random).name
    await play.say("buy, with a tag", f"{ROLLED}.*Haggler", item=item, tag="Haggler")
    await play.undo(2)


async def keeping(play: Play) -> None:
    name, item = play.player.name, "Odd coin"
    await play.say(
        "gm loot, described", "finds", character=name, item=item, cost="1", description="Bent"
    )
    await play.say("item note", "note", item=item, text="From the well")
    await play.say("item show", "Bent.*From the well", item=item)
    await play.say("stash put", "in the stash", item=item)
    await play.say("stash show", item)
    await play.say("stash take", "from the stash", item=item)
    await play.press(await play.step_back(), "Redo", "Redone", gm=True)
    await play.undo(4)


async def piles(play: Play) -> None:
    """An undone claim goes back on its pile, so the loot is dropped instead."""
    gems = [f"Odd gem {letter}" for letter in "ABCDEFGHIJKL"[:PILE]]
    listed = "; ".join(f"{gem} (cost 1)" for gem in gems)
    pile = await play.say(f"gm pile, {PILE} items", gems[-1], items=listed)
    pile = await play.choose(pile, "Claim", "Claimed")
    rest = [option["value"] for option in menu(pile, "Claim")["options"]]
    await play.choose(pile, f"Claim, {len(rest)} items", "Nothing is left", *rest)

    form = await play.say("gm pile, opening the form", "A pile of loot")
    await play.fill(form, "Odd coin (cost 1)", "Odd coin", gm=True)
    party = await play.untimed.say("gm party", "Wealth")
    pile = await play.choose(party, "Post a request or pile", "Odd coin", gm=True)
    await play.press(pile, "To the stash", "Nothing is left", gm=True)

    await play.untimed.say("stash take", "from the stash", item="Odd coin")
    drops = [payloads.slash(play.player.member, "item drop", item=i) for i in (*gems, "Odd coin")]
    await play.rig.load(drops, "drops")
