"""A campaign in the spare server, made with the bot's own commands and deleted afterwards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle

from benchmarks import payloads
from benchmarks.cases.campaign import delete
from benchmarks.cases.play import Play
from benchmarks.rig import Rig
from benchmarks.world import SPARE, Player
from bot.rules.rulesets import RULE_SETS

# Every shop sells in the one channel, so each command meets them all.
_SHOPS = (
    {"catalog": "modern", "markup": 1},
    {"catalog": "fantasy", "markup": 2, "restock": "weekly"},
    {"catalog": "sci-fi", "markup": 2, "restock": "session", "rotate": 20},
)


@asynccontextmanager
async def side_campaign(
    rig: Rig, rules: str, shops: int = 1, characters: int = 4
) -> AsyncIterator[list[Player]]:
    party = [Player(SPARE, number) for number in range(characters)]
    play = Play(rig, party[0]).untimed
    await play.say("gm setup", "⚙️", rules=rules, catalog=play.player.catalog)
    for number, settings in zip(range(1, shops), cycle(_SHOPS)):
        await play.say("gm shop create", "A new shop opens", name=f"Shop {number}", **settings)
    joining = [
        payloads.slash(p.member, "character create", name=p.name, wealth=p.wealth) for p in party
    ]
    await rig.load(joining, "joins the campaign")
    if RULE_SETS[rules].creation:
        await rig.load([payloads.slash(p.member, "character ready") for p in party], "starts play")
    yield party
    await delete(play)
