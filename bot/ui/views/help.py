"""/help's pages: what to do next, this campaign's rules by topic, and the credits."""

from collections.abc import Iterable

import discord

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.rules.house import EFFECTS, HouseRule
from bot.rules.procedure import Feature
from bot.text import bold
from bot.ui.views import refusals
from bot.ui.views.actions import Greeting
from bot.ui.views.message import NEUTRAL, Button, Message

Page = tuple[str, ...]

WELCOME = (
    "👋 I keep the tab for tabletop campaigns: shopping, selling and debt, with no coins to count. "
    "Players start with `/character create`, then `/shop`. Anyone with Manage Server is a GM, and "
    "`/gm setup` picks the rules and catalog. `/help` has the rest."
)
ITEMS = (
    "`/item show` reads an item's description, and `/item note` keeps your own words on it.",
    "`/item give` hands one over, and `/item drop` uses it up. `/stash` is a store that the whole "
    "party shares.",
    "In `/shop`, `Add to cart` gathers several items, and `Check out` buys them in one post. For "
    "something that no shop lists, give `/buy` a `cost`, and a GM decides. With `service:True`, as "
    "for a bribe, nothing goes on your sheet.",
)
CHARACTERS = (
    "`/character create` makes another character, once a GM approves. `/character use` switches "
    "between yours, and each command's `character` option acts for one without switching.",
    "`/character history` shows all that one has done. `/character rename` and `retire` do as "
    "they say, and `export` and `import` move one between servers.",
)
TABLES = (
    "**Several tables:** `/gm session start roster:sign-up` starts a session in this channel, for "
    "those who press `Join`. Its debts, recap and `/gm arc` cover them alone.",
    "**Several shops:** `/gm shop create` adds one, with its own channel, markup, restocking or "
    "rotating selection. `/gm shop post` puts up its front.",
    "**Kits:** `/gm kit add` makes a starting kit of your own.",
    "**Several campaigns:** `/gm campaign create` binds one to a channel, and `list` shows them.",
)
PRIVACY = (
    "I store your Discord user id, your characters, and what you did with them: when, in which "
    "channel and with which dice, and the notes, reasons and stories that you typed. I cannot read "
    "your messages, and I keep no file that you upload.",
    "This campaign's GMs can see and export all of it, and whoever hosts me can read it.",
    "`/character erase` deletes it from this campaign, after handing you a copy. Whoever hosts me "
    "can erase you from every campaign, even after you have left. Their own privacy policy is "
    "linked on my profile.",
)
CREDITS = (
    "Tabkeeper, based on 20 Below Core Rules, Copyright © 2026 Feralucce Savage, available at "
    "github.com/feralucce/20_Below. Its mechanics are used under the ORC License (Library of "
    "Congress TX 9-307-067), which disclaims all warranties.",
    "The Wealth and debt rules are adapted from *Tag and Tally*, "
    "github.com/matalina/tag-tally-docs, under CC BY-SA 4.0.",
    "The `d20-modern` rules use the Wealth mechanics of d20 Modern, in our own words. d20 Modern "
    "is a trademark of Wizards of the Coast.",
    "Tabkeeper is not affiliated with any of these games. Where they are silent, the rulings are "
    "ours, and are marked so.",
)
FOOTER = (
    "Based on 20 Below by Feralucce Savage, Tag and Tally, and d20 Modern; not affiliated with any."
)
TITLES = {
    "start": "Getting started",
    "gm": "For GMs",
    "larger servers": "For GMs of larger servers",
}


def greeting() -> Message:
    return Message(
        WELCOME, controls=[refusals.new_character_button(), Button("Set up", Greeting.SET_UP)]
    )


def title(topic: str) -> str:
    return TITLES.get(topic, topic.capitalize())


def _explained(house: Iterable[HouseRule]) -> str:
    return "\n".join(f"`{rule}`: {EFFECTS[rule]}." for rule in house)


def _next_step(campaign: Campaign, character: Character | None) -> str:
    if character is None:
        return "**Next:** `/character create`."
    who = bold(character.name)
    if character.unpaid or campaign.debt_roll_due(character):
        return f"**Next:** {who} has a payment or roll waiting in `/debt`."
    if character.in_creation:
        kit = "" if character.kit else "`/character kit`, "
        return f"**Next** for {who}: {kit}`/shop`, and then `/character ready`."
    return f"**Next:** {who} is in play. `/shop` shows what they can buy."


def _start(campaign: Campaign, character: Character | None) -> Page:
    rules = campaign.rule_set
    steps = [
        "`/character create` makes your character, and `/character kit` takes free starting gear."
        + " `/character resource` records your Resources." * rules.has(Feature.RESOURCES),
        "`/shop` shows what is for sale and your odds. `/buy` goes for it.",
        "`/character ready` ends your first shopping trip, and starts play."
        * rules.has(Feature.CREATION),
        "`/sell` sells loot, `/item give` and `/item drop` part with things, and `/sheet` shows "
        "it all."
        + " `/debt` shows what you owe." * rules.has(Feature.DEBT)
        + " `/push` calls on a Resource." * rules.has(Feature.RESOURCES),
    ]
    return (
        _next_step(campaign, character),
        f"Nobody counts coins here. You have a **Wealth** from 0 to {rules.max_wealth} and each "
        "item has a **cost**, and dice decide what a purchase does to your Wealth.",
        "\n".join(f"{n}. {step}" for n, step in enumerate(filter(None, steps), 1)),
        "If you have several characters, `/character use` switches between them.",
        f"This campaign's rules: {rules.summary}",
    )


def _gm(campaign: Campaign) -> Page:
    rules = campaign.rule_set
    sessions = (
        "prompt whoever is in debt, and recap" if rules.has(Feature.DEBT) else "frame and recap"
    )
    between = "`/gm arc` offers a rise in Wealth." * rules.has(Feature.ARCS)
    between += "`/gm month` lifts strain." * rules.has(Feature.MONTHS)
    return (
        "**Before play:** `/gm setup` picks the rules, the catalog and a GM role. `/gm catalog "
        "import` brings in your own list. Players need only `/character create`.",
        f"**On game night:** `/gm session start` and `end` {sessions} the evening, or `/gm session "
        "schedule` does it for you. `/gm loot` grants a find, `/gm pile` posts several to claim, "
        "and `/gm party` shows what is waiting.",
        *([f"**Between stories:** {between}"] if between else []),
        "**Mistakes:** `/gm undo` takes back an action, `/gm adjust` sets any value, and `/gm "
        "ledger` shows who did what.",
        f"This campaign's rules: {rules.summary}",
    )


def topics(campaign: Campaign, character: Character | None, *, for_gm: bool) -> dict[str, Page]:
    house = (
        "These are ours, not the games'. Each is off until a GM turns it on with `/gm houserule`.",
        _explained(campaign.rule_set.house_rules),
    )
    return {
        "start": _start(campaign, character),
        **campaign.rule_set.help,
        "items": ITEMS,
        "characters": CHARACTERS,
        "house rules": house,
        "gm": _gm(campaign),
        **({"larger servers": TABLES} if for_gm else {}),
        "privacy": PRIVACY,
        "credits": CREDITS,
    }


def page(campaign: Campaign, topic: str, text: Page) -> discord.Embed:
    embed = discord.Embed(title=f"❔ {title(topic)}", description="\n\n".join(text), colour=NEUTRAL)
    in_force = [rule for rule in campaign.rule_set.house_rules if rule in campaign.house]
    if in_force and topic not in ("privacy", "credits"):
        embed.add_field(name="House rules at this table", value=_explained(in_force))
    return embed.set_footer(text=FOOTER)
