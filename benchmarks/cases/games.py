"""Scenarios that need a campaign under another game's rules."""

from benchmarks.bench import ROLLED
from benchmarks.cases.play import Play
from benchmarks.cases.suggestions import RESOURCE_OPTIONS, type_into
from bot.catalog import bundled
from bot.rules.rulesets import RULE_SETS


def dear(play: Play, rules: str = "d20-modern", reach: int = 10) -> str:
    """Something that costs up to `reach` more than the player's Wealth, and so takes a roll."""
    items = bundled.items(play.player.catalog, RULE_SETS[rules].scale).values()
    costs = range(play.player.wealth + 1, play.player.wealth + reach + 1)
    return play.random.choice([i.name for i in items if i.cost in costs and not i.service])


async def d20_modern(play: Play) -> None:
    await play.say("buy, d20 Modern", ROLLED, item=dear(play))
    await play.undo()
    await play.say("buy, taking 10", f"{ROLLED}.*Took 10", item=dear(play), take=10)
    await play.undo()

    helper = play.neighbour
    for answer, outcome in (("Decline", "Declined"), ("Help", f"{ROLLED}.*helping")):
        asked = await play.say(
            "buy, with a helper", "for help buying", item=dear(play), helper=helper.player.name
        )
        await helper.press(asked, answer, outcome)
    await play.undo()

    name = play.player.name
    await play.untimed.say("gm loot", "finds", character=name, item="Odd vase", cost="20")
    await play.say("sell, d20 Modern", "sells.*sale value is 17", item="Odd vase")
    asked = await play.say("character profession", "needs a GM", ranks=4, modifier=6)
    await play.press(asked, "Approve, a Profession", "now has", gm=True)
    await play.undo(3)


async def twenty_below(play: Play) -> None:
    asked = await play.say("character resource", "needs a GM", name="Contacts", level=3)
    await play.press(asked, "Approve, a Resource", "now has", gm=True)
    await play.say("push", "pushes.*Dice: .*Contacts: ", resource="Contacts", index=2)
    await play.undo(2)
    for command, option in RESOURCE_OPTIONS:
        await type_into(play, command, option)
