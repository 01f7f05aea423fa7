"""The servers, players and items of a run, which the generator and the driver both work from."""

import itertools
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.payloads import Member
from bot.catalog import bundled
from bot.catalog.item import Item
from bot.model.shop import CatalogName
from bot.rules.rulesets import DEFAULT_RULES, RULE_SETS

ROOT = Path(__file__).parent.parent
CACHE = ROOT / ".bench_cache"

SPARE = -2  # A server with no campaign, for cases that make one and delete it.
BAZAAR = -1  # The server with the large catalog. Its first character has the large inventory.

_CATALOGS: tuple[CatalogName, ...] = ("modern", "fantasy", "sci-fi")
_SYLLABLES = "al bre cor da el fin gor ha is jo ka lu mar ne or".split()  # noqa: SIM905
_MAKES = (
    "Antique Armoured Budget Ceramic Compact Custom Deluxe Folding Heavy Imported Leather Light "
    "Military Modular Padded Portable Rugged Salvaged Silent Smart Steel Surplus Tactical Vintage"
)


def _bundled(catalog: str) -> list[Item]:
    return list(bundled.items(catalog, RULE_SETS[DEFAULT_RULES].scale).values())


@cache
def _priced(catalog: CatalogName, low: int, high: int) -> list[Item]:
    return [item for item in _bundled(catalog) if low <= item.cost <= high and not item.service]


def _name(number: int) -> str:
    digits = (number // len(_SYLLABLES) ** place % len(_SYLLABLES) for place in range(3))
    return "".join(_SYLLABLES[digit] for digit in digits).title()


def guild_id(server: int) -> int:
    return 1_100_000_000_000_000_000 + server * 10_000


@dataclass(frozen=True)
class Player:
    """A member with one character in play. Every case leaves that character as it found them."""

    server: int
    number: int

    @property
    def member(self) -> Member:
        return Member(guild_id(self.server), guild_id(self.server) + 10 + self.number)

    @property
    def gm(self) -> Member:
        return Member(guild_id(self.server), guild_id(self.server) + 2, manages_server=True)

    @property
    def name(self) -> str:
        return _name(self.number)

    @property
    def wealth(self) -> int:
        return 2 + self.number % 3

    @property
    def catalog(self) -> CatalogName:
        return _CATALOGS[max(0, self.server) % len(_CATALOGS)]

    def cheap(self, random: Random) -> Item:
        return random.choice(_priced(self.catalog, 0, self.wealth - 1))

    def dear(self, random: Random) -> Item:
        """Something that takes a roll."""
        return random.choice(_priced(self.catalog, self.wealth, self.wealth + 2))


@dataclass(frozen=True)
class World:
    seed: int
    servers: int
    characters: int  # In each server.
    bazaar_items: int = 0

    @property
    def guild_ids(self) -> list[int]:
        return [guild_id(server) for server in range(SPARE, self.servers)]

    def bazaar(self) -> list[Item]:
        """What the large catalog has besides the bundled items."""
        return made_up_items(self.bazaar_items - len(_bundled("modern")), Random(self.seed))

    def players(self) -> list[Player]:
        return [Player(s, n) for s in range(self.servers) for n in range(self.characters)]


def made_up_items(count: int, random: Random) -> list[Item]:
    """Makers' versions of the bundled items, so that every search has many near misses."""
    models = list(itertools.product(_bundled("modern"), _MAKES.split(), range(40)))
    return [
        Item(
            f"{_name(maker * 83)} {make.lower()} {item.name.lower()}",
            random.randint(0, 6),
            item.category,
            item.description,
        )
        for item, make, maker in random.sample(models, count)
    ]
