"""Scenarios about running a table: its sign-up sessions, its set-up and its place."""

from benchmarks import payloads
from benchmarks.cases.play import Play, menu
from benchmarks.cases.suggestions import suggested
from bot.rules.rulesets import DEFAULT_RULES
from bot.ui.views.actions import Greeting


async def sign_ups(play: Play) -> None:
    prompt = await play.say("gm session start, by sign-up", "Join", roster="sign-up")
    await play.press(prompt, "Join", f"🪑 .*{play.player.name}")
    roster = await play.press(prompt, "Roster", "has 1 character", gm=True)
    roster = await play.choose(roster, "Add characters", "has 2 characters", gm=True)
    both = [option["value"] for option in menu(roster, "Drop characters")["options"]]
    roster = await play.choose(roster, "Drop characters", "has 1 character", both[0], gm=True)
    await play.say("gm session start, shown again", "under way")
    await play.untimed.choose(roster, "Drop characters", "has 0 characters", both[1], gm=True)
    await play.say("gm session end, by sign-up", "ends")


async def set_up(play: Play) -> None:
    gm = play.player.gm
    button = {"type": 2, "style": 1, "label": "Set up", "custom_id": Greeting.SET_UP}
    greeting = payloads.message(payloads.channel_id(gm.guild_id))
    greeting["components"] = [{"type": 1, "components": [button]}]
    shown = await play.step("Button: Set up", payloads.button(gm, greeting, "Set up"), "⚙️")

    shown = await play.choose(shown, "Rules, those in use", "⚙️", DEFAULT_RULES, gm=True)
    for catalog in ("none", play.player.catalog):
        shown = await play.choose(shown, "Catalog", f"Catalog: {catalog}", catalog, gm=True)
    for case, kind, setting, pattern in (
        ("A role that makes a GM", "roles", "gm_role", "Manage Server or <@&"),
        ("The channel for prompts", "channels", "channel", "Prompts go to: <#"),
    ):
        shown = await play.untimed.say("gm setup", "⚙️")
        await play.step(f"Menu: {case}", payloads.picker(gm, shown.message, kind), pattern)
        await play.untimed.say("gm setup", "⚙️", unset=setting)


async def places(play: Play) -> None:
    await play.say("gm campaign list", "the whole server")
    name = await suggested(play, "gm campaign move", "name")
    await play.say("gm campaign move", "now played in .*table", name=name)
    await play.say("gm campaign move", "now played in the whole", name=name, everywhere=True)
