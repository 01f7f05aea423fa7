"""The interface that every way of trading implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from bot.rules.checks import Check, Die, Outcome, Roll, SideRoll
from bot.rules.house import HouseRule
from bot.rules.purse import Calendar, Purse, Words

P = TypeVar("P", bound=Purse)
Facts = list[tuple[str, str]]  # Names and values, for a sheet.
Standard = Callable[[int], tuple[str, str] | None]  # Housing and transport, by rung from 0 to 6.
RULING = "*Our ruling:* "


class Feature(StrEnum):
    """What only some games have. Each value completes "these rules have no …"."""

    ARCS = "end-of-arc roll"
    CREATION = "creation shopping"
    DEBT = "debt"
    DESTITUTE = "Destitute flaw"
    HELPERS = "helpers"
    INCOME = "income"
    LIFESTYLE = "lifestyles"
    MONTHS = "Months"
    PROFESSION = "Profession skill"
    RESOURCES = "Resources"
    ROLLED_START = "roll for starting Wealth"
    STRAIN = "strain"
    INDEX = "Index"
    TAGS = "lasting tags"
    TAKING = "taking 10 or 20"


class Barred(Exception):
    """The rules forbid it. The message names the cause and next step; `label` is for lists."""

    def __init__(self, message: str, label: str = "out of reach") -> None:
        super().__init__(message)
        self.label = label


class Terms(Struct, frozen=True):
    """All that bears on a check, besides the purse and the cost."""

    calendar: Calendar
    house: frozenset[HouseRule] = frozenset()
    modifier: int = 0  # Hinders (+) or eases (-) for this roll alone.
    index: int | None = None  # An Index that a GM set.
    failed_sales: int = 0  # Of this item, by anyone, this session.
    item: str = ""  # Its folded name.
    found: bool = True  # For a sale: it is loot, not bought gear.
    tag: int = 0  # The steps of a lasting tag.
    take: int | None = None
    helper: Purse | None = None


class Trait(Struct, frozen=True):
    """Something lasting that a player puts on their sheet: a Resource, a tag or a Profession."""

    feature: Feature
    name: Words
    values: tuple[int, ...]


@dataclass(slots=True)
class Result(Generic[P]):
    purse: P
    note: str  # What it means, as a sentence for the table.
    roll: Roll | None = None
    traded: bool = True  # The item changes hands.
    owes: bool = False  # The purchase has still to be paid for.
    side_rolls: tuple[SideRoll, ...] = ()
    helper_wealth: int | None = None  # What a helper is left with.


@dataclass(slots=True)
class Deal(Generic[P]):
    """A trade as it stands before the dice. Shop pages and the roll read the same one."""

    check: Check | None
    stakes: str
    resolve: Callable[[Die], Result[P]]
    needs_gm: str = ""  # Why a GM must approve first.
    warning: str = ""  # Why the player is asked first.
    loss: str = ""  # The Wealth that it takes, in a few words for a list.

    @property
    def terms(self) -> str:
        return f"{self.stakes}\n{self.check.target}" if self.check else self.stakes

    @property
    def is_free(self) -> bool:
        return self.check is None and not self.loss

    @staticmethod
    def certain(purse: P, note: str, warning: str = "", needs_gm: str = "") -> "Deal[P]":
        return Deal(None, note, lambda _: Result(purse, note), needs_gm, warning)


class Procedure(ABC):
    """One way of buying and selling, such as creation shopping."""

    wealth_name: ClassVar[str] = "Wealth"
    allows_gifts: ClassVar[bool] = True
    sells_only_finds: ClassVar[bool] = False
    features: ClassVar[frozenset[Feature]] = frozenset()
    house_rules: ClassVar[frozenset[HouseRule]] = frozenset()  # Those that bear on it.
    resources: ClassVar[tuple[str, ...]] = ()
    arc_stakes: ClassVar[str] = ""
    # Lines for /help, by topic. Those that start with RULING are ours, not the game's.
    help: ClassVar[Mapping[str, tuple[str, ...]]]

    @abstractmethod
    def purchase(self, purse: P, cost: int, terms: Terms) -> Deal[P]: ...

    @abstractmethod
    def sale(self, purse: P, cost: int, terms: Terms) -> Deal[P]: ...

    @abstractmethod
    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
        """A plain check that a GM calls for, which changes nothing."""

    def wealth(self, purse: Purse, calendar: Calendar) -> int:
        """The number that applies now."""
        return purse.wealth

    def describe_wealth(self, purse: Purse, calendar: Calendar) -> str:
        """For a sheet. It starts with the number that applies now."""
        return str(self.wealth(purse, calendar))

    def facts(self, purse: Purse, calendar: Calendar, standard: Standard) -> Facts:
        """What a sheet shows besides Wealth, debt and items."""
        return [(name, str(value)) for name, value in purse.own.items()]

    def shop_hint(self, purse: Purse) -> str:
        return "Each % is your chance to pass the roll."

    def start(self, purse: P, die: Die) -> Result[P]:
        """What happens to a new character's purse as they join."""
        return Result(purse, "")

    # A procedure implements these if it has the feature that each one names.

    def roll_arc(self, purse: P, terms: Terms, die: Die) -> Result[P]:
        """ARCS"""
        raise NotImplementedError

    def clear_check(self, purse: Purse, terms: Terms) -> Check:
        """DEBT"""
        raise NotImplementedError

    def roll_debt(self, purse: P, terms: Terms, die: Die) -> Result[P]:
        """DEBT: the roll that is due."""
        raise NotImplementedError

    def push(self, purse: P, resource: str, index: int, terms: Terms) -> Deal[P]:
        """RESOURCES"""
        raise NotImplementedError

    def resource_now(self, purse: Purse, resource: str, calendar: Calendar) -> int:
        """RESOURCES"""
        raise NotImplementedError

    def set_trait(self, purse: P, trait: Trait) -> Deal[P]:
        """RESOURCES, TAGS or PROFESSION. The stakes are the trait, in words."""
        raise NotImplementedError


def forbid_modifier(terms: Terms) -> None:
    if terms.modifier or terms.tag:
        raise Barred("2d10 checks take no modifier or tag. Leave `modifier` and `tag` out.")


def ease_approval(terms: Terms) -> str:
    return "it uses more than one ease" if terms.modifier < -1 else ""


def with_catch(roll: Roll, note: str) -> str:
    if roll.outcome is Outcome.SUCCESS_BUT:
        return f"{note} There is a catch, which the GM names.".strip()
    return note
