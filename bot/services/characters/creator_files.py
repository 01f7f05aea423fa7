"""Reading an export of 20 Below's character creator."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot import limits
from bot.catalog import typed_lists
from bot.catalog.item import Cost, KitItem
from bot.errors import Refusal
from bot.model.entry import Detail
from bot.model.holdings import Holding
from bot.rules.purse import Calendar, Count, Resource
from bot.rules.rulesets import RULE_SETS
from bot.services.core import documents
from bot.text import checked_name, fold

_RULES = RULE_SETS["combined"]  # Whose creation is 20 Below's, and whose Wealth has the most room.
_RESOURCES = RULE_SETS["20-below"].play.resources
SCALE = _RULES.scale.name
Rating = Annotated[int, Meta(ge=0, le=6)]


class Gear(Struct):
    name: str
    wealth: Cost


class Package(Struct):
    name: str
    contents: str = ""


class Flaw(Struct):
    name: str = ""


class Created(Struct, rename="camel"):
    """The keys that we read."""

    name: str
    resources: dict[str, Rating]
    resource_penalties: dict[str, Rating] | None = None
    resource_zeroed: dict[str, Any] = {}
    flaws: list[Flaw | str] = []
    gear_purchases: list[Gear] = []
    creation_wealth_loss: Count = 0
    everyman_gear_package: Package | None = None

    def resource(self, name: str) -> tuple[int, int]:
        """Its level and strain."""
        level = self.resources.get(name, 0)
        penalty = (self.resource_penalties or {}).get(name, 0)
        return level, level if self.resource_zeroed.get(name) else min(level, penalty)


def read(text: str) -> tuple[Detail, tuple[KitItem, ...]]:
    """The character, and what their starting kit holds."""
    made = documents.decode(text, Created, "Tabkeeper or 20 Below character")
    destitute = "destitute" in {fold(f if isinstance(f, str) else f.name) for f in made.flaws}
    levels = {name: made.resource(name) for name in _RESOURCES}
    wealth, strain = levels.pop("Wealth")
    # Wealth 0 means that none was bought.
    purse = _RULES.new_purse(wealth or None, "at", Calendar(), destitute)
    package = made.everyman_gear_package
    contents = typed_lists.kit_contents(package.contents or package.name) if package else ()
    if len(contents) > limits.ITEMS_PER_LIST:
        raise Refusal(f"That kit has more than the limit of {limits.ITEMS_PER_LIST} items.")
    purse = replace(
        purse,
        pool=max(0, (purse.pool or 0) - made.creation_wealth_loss),
        strain=strain,
        kit=checked_name(package.name, "kit's name") if package else "",
        resources={name: Resource(*held) for name, held in levels.items() if held[0]},
    )
    gear = tuple(Holding(item.name, item.wealth, found=False) for item in made.gear_purchases)
    return Detail(made.name, purse=purse, items=gear), contents
