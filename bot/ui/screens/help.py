"""/help: how to begin, this campaign's rules by topic, and the credits."""

from collections.abc import Iterable

import discord

from bot.catalog.catalog import find_names
from bot.model.campaign import Campaign
from bot.rules.house import EFFECTS, HouseRule
from bot.rules.procedure import RULING
from bot.rules.tag_and_tally.costs import CEILINGS, COST_NAMES
from bot.services.core.context import unknown
from bot.text import echo, fold
from bot.ui.interaction.invocation import Invocation
from bot.ui.views.message import NEUTRAL, Message, Select, option


def _explained(house: Iterable[HouseRule]) -> str:
    return "\n".join(f"`{rule}`: {EFFECTS[rule]}." for rule in house)


WELCOME = (
    "👋 I keep the tab for tabletop campaigns: shopping, selling and debt, with no coins to count. "
    "Players start with `/character create`, then `/shop`. Anyone with Manage Server is a GM, and "
    "`/gm setup` picks the rules and catalog. `/help` has the rest."
)
START = (
    "Nobody counts coins here. You have a **Wealth** level and each item has a **cost**, both "
    "from 0 to 6, and dice decide what a purchase does to your Wealth.",
    "1. `/character create` makes your character.\n"
    "2. `/shop` shows what is for sale and your odds. `/buy` goes for it.\n"
    "3. `/sell` sells loot, `/debt` shows what you owe, and `/sheet` shows it all.",
)
GM = (
    "Anyone with Manage Server is a GM, and so is the role that `/gm setup` names.",
    "**Before play:** `/gm setup` picks the rules and catalog. `/gm catalog import` brings in "
    "your own list.",
    "**On game night:** `/gm session start` and `end` prompt whoever is in debt, or `/gm session "
    "schedule` does it for you. `/gm loot` grants finds, and `/gm party` shows what is waiting.",
    "**Between stories:** `/gm arc` offers a rise in Wealth. Under 20 Below, `/gm month` "
    "lifts strain.",
    "**Mistakes:** `/gm undo` takes back an action, `/gm adjust` sets any value, and `/gm ledger` "
    "shows who did what.",
)
PRICES = (
    "Where a command takes a `cost`, give a level or a price. Tag and Tally converts them so:",
    "\n".join(
        f"**{level}** {COST_NAMES[level]}: up to ${dollars:,} or {gold:,} gp"
        for level, (dollars, gold) in enumerate(zip(*CEILINGS.values(), strict=True))
    )
    + f"\n**6** {COST_NAMES[6]}: more, or unique",
    RULING + "1 pp = 10 gp, and 1 gp = 2 ep = 10 sp = 100 cp. Other real currencies count as "
    "dollars, and a range counts as its top.",
)
HOUSE = (
    "These are ours, not the games'. Each is off until a GM turns it on with `/gm houserule`.",
    _explained(EFFECTS),
)
CREDITS = (
    "Tabkeeper, based on 20 Below Core Rules, Copyright © 2026 Feralucce Savage, available at "
    "github.com/feralucce/20_Below. Its mechanics are used under the ORC License (Library of "
    "Congress TX 9-307-067), which disclaims all warranties.",
    "The Wealth and debt rules are adapted from *Tag and Tally*, "
    "github.com/matalina/tag-tally-docs, under CC BY-SA 4.0.",
    "Tabkeeper is not affiliated with either game. Where they are silent, the rulings are ours, "
    "and are marked so.",
)
FOOTER = "Based on 20 Below by Feralucce Savage and on Tag and Tally; not affiliated with either."


def topics(campaign: Campaign) -> dict[str, tuple[str, ...]]:
    rules = campaign.rule_set
    start = (*START, f"This campaign plays `{rules.name}` rules. {rules.summary}")
    return {
        "start": start,
        **rules.help,
        "prices": PRICES,
        "house rules": HOUSE,
        "gm": GM,
        "credits": CREDITS,
    }


def _title(topic: str) -> str:
    return {"start": "Getting started", "gm": "For GMs"}.get(topic, topic.capitalize())


async def show(call: Invocation, typed: str) -> None:
    campaign = (await call.context()).campaign
    pages, topic = topics(campaign), fold(typed)
    if topic not in pages:
        problem = f"These rules have no topic {echo(typed)}."
        raise unknown(problem, f"Try {', '.join(pages)}.", "topic", find_names(typed, pages))
    embed = discord.Embed(
        title=f"❔ {_title(topic)}", description="\n\n".join(pages[topic]), colour=NEUTRAL
    )
    if campaign.house and topic not in ("gm", "credits"):
        embed.add_field(name="House rules at this table", value=_explained(sorted(campaign.house)))
    embed.set_footer(text=FOOTER)
    options = [option(_title(name), name, chosen=name == topic) for name in pages]
    await call.show(
        Message(embeds=[embed], controls=[Select("Topic", options, lambda t: show(t, t.values[0]))])
    )
