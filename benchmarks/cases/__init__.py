"""Every command, button and autocomplete, in scenarios that can be played again and again."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from benchmarks.cases import campaign, character, games, gear, shops, suggestions, tables
from benchmarks.cases.play import Play
from benchmarks.cases.side_campaign import side_campaign
from benchmarks.rig import Rig
from benchmarks.world import BAZAAR, Player


@dataclass(frozen=True)
class Scenario:
    run: Callable[[Play], Awaitable[None]]
    rounds: int
    player: Player | None = None  # One of the large world's special players; else anyone.
    remark: str = ""
    rules: str | None = None  # If it needs a campaign of its own, under these rules.

    @property
    def name(self) -> str:
        return f"{self.run.__name__}{self.remark}"

    @asynccontextmanager
    async def cast(self, rig: Rig) -> AsyncIterator[Callable[[], Player]]:
        """Yields a function that gives each round its player."""
        if self.rules:
            async with side_campaign(rig, self.rules) as party:
                yield lambda: rig.random.choice(party)
        else:
            yield lambda: self.player or rig.players(1)[0]


HOARDER = Player(BAZAAR, 0)
SHOPPER = Player(BAZAAR, 1)

GEAR = [
    Scenario(gear.welcome, 40),
    Scenario(gear.tags, 100),
    Scenario(gear.keeping, 100),
    Scenario(shops.cart, 40),
]
SHOPS_AND_TABLES = [
    Scenario(suggestions.autocomplete, 20),
    Scenario(gear.kits, 20),
    Scenario(gear.piles, 20),
    Scenario(shops.limited_stock, 20),
    Scenario(shops.shopkeeping, 10),
    Scenario(tables.sign_ups, 20),
    Scenario(tables.set_up, 20),
    Scenario(tables.places, 20),
]
# What reads the ledger comes first, before the other scenarios have lengthened the small one.
ONE_CHARACTER = [
    Scenario(character.history, 9),
    Scenario(character.lifetime, 40),
    Scenario(character.moving, 40),
    Scenario(character.reading, 100),
    Scenario(character.browsing, 100),
    Scenario(character.buying, 100),
    Scenario(character.creation, 100),
    Scenario(character.finds, 100),
    Scenario(character.rulings, 100),
    *GEAR,
]
WHOLE_CAMPAIGN = [
    Scenario(campaign.ledger, 5),
    Scenario(campaign.files, 3),
    Scenario(campaign.settings, 20),
    Scenario(campaign.sessions, 10),
    Scenario(campaign.arcs, 10),
    Scenario(campaign.debtors, 3),
    Scenario(campaign.stocking, 20),
    *SHOPS_AND_TABLES,
]
OTHER_GAMES = [
    Scenario(games.d20_modern, 40, rules="d20-modern"),
    Scenario(games.twenty_below, 40, rules="20-below"),
]
EXTREMES = [
    Scenario(character.reading, 10, HOARDER, " (1,000 items held)"),
    Scenario(character.buying, 10, HOARDER, " (1,000 items held)"),
    Scenario(character.browsing, 20, SHOPPER, " (large catalog)"),
]
SCENARIOS = [*ONE_CHARACTER, *WHOLE_CAMPAIGN, *OTHER_GAMES, *EXTREMES]
MANY_SHOPS = [*GEAR, *SHOPS_AND_TABLES, *OTHER_GAMES]
