"""Every command, button and autocomplete, in scenarios that can be played again and again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from benchmarks.cases import campaign, character
from benchmarks.cases.play import Play
from benchmarks.world import BAZAAR, Player


@dataclass(frozen=True)
class Scenario:
    run: Callable[[Play], Awaitable[None]]
    rounds: int
    player: Player | None = None  # One of the large world's special players; else anyone.
    remark: str = ""

    @property
    def name(self) -> str:
        return f"{self.run.__name__}{self.remark}"


HOARDER = Player(BAZAAR, 0)
SHOPPER = Player(BAZAAR, 1)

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
]
WHOLE_CAMPAIGN = [
    Scenario(campaign.ledger, 5),
    Scenario(campaign.files, 3),
    Scenario(campaign.settings, 20),
    Scenario(campaign.autocomplete, 20),
    Scenario(campaign.sessions, 10),
    Scenario(campaign.arcs, 10),
    Scenario(campaign.debtors, 3),
    Scenario(campaign.stocking, 20),
]
EXTREMES = [
    Scenario(character.reading, 10, HOARDER, " (1,000 items held)"),
    Scenario(character.buying, 10, HOARDER, " (1,000 items held)"),
    Scenario(character.browsing, 20, SHOPPER, " (large catalog)"),
]
