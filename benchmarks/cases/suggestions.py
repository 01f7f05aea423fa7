"""Autocomplete, for every option that has it."""

from collections.abc import Iterator

from benchmarks import payloads
from benchmarks.cases.play import Play
from benchmarks.payloads import Json

RESOURCE_OPTIONS = [("push", "resource"), ("character resource", "name")]  # 20 Below's alone.


def options_in(commands: list[Json], path: str = "") -> Iterator[tuple[str, list[Json]]]:
    """Each command that can be run, with its options."""
    for command in commands:
        name, options = f"{path}{command['name']}", command.get("options", [])
        if any(option["type"] in (1, 2) for option in options):
            yield from options_in(options, f"{name} ")
        else:
            yield name, options


async def suggested(play: Play, command: str, option: str, **filled: str) -> str:
    """One of the values that an empty option offers."""
    blank = payloads.autocomplete(play.sender(command), command, option, "", **filled)
    offered = (await play.untimed.step("", blank, ".")).choices or []
    return str(play.random.choice(offered)["value"])


async def type_into(play: Play, command: str, option: str, **filled: str) -> None:
    """The first letters of something that the option offers."""
    typed = (await suggested(play, command, option, **filled))[:3]
    typing = payloads.autocomplete(play.sender(command), command, option, typed, **filled)
    await play.step(f"Autocomplete: /{command} {option}", typing, ".")


async def autocomplete(play: Play) -> None:
    # A tag, a find, something in the stash and a kit within reach give each option an answer.
    name, quietly = play.player.name, play.untimed
    asked = await quietly.say("character tag", "needs a GM", name="Haggler", steps=-1)
    await quietly.press(asked, "Approve", "now has", gm=True)
    await quietly.say("gm loot", "finds", character=name, item="Odd coin", cost="1", quantity=2)
    await quietly.say("stash put", "in the stash", item="Odd coin")
    await play.adjust(creation_wealth=3)

    for command, options in options_in(play.rig.discord.commands):
        filled = {"character": name} if any(o["name"] == "character" for o in options) else {}
        for option in (each["name"] for each in options if each.get("autocomplete")):
            if (command, option) not in RESOURCE_OPTIONS:
                await type_into(play, command, option, **filled)
    await play.undo(4)
