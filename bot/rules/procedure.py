"""The interface that every way of trading implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from bot.rules.checks import Check, Die, Outcome, Roll
from bot.rules.house import HouseRule
from bot.rules.purse import Calendar, Purse

P = TypeVar("P", bound=Purse)


class Barred(Exception):
    """The rules forbid it. The message names the cause and next step; `label` is for lists."""

    def __init__(self, message: str, label: str = "out of reach") -> None:
        super().__init__(message)
        self.label = label


@dataclass(frozen=True, slots=True)
class Terms:
    """All that bears on a check, besides the purse and the cost."""

    calendar: Calendar
    house: frozenset[HouseRule] = frozenset()
    modifier: int = 0  # Hinders (+) or eases (-) from a tag.
    index: int | None = None  # An Index that a GM set.
    failed_sales: int = 0  # Of this item, by anyone, this session.


@dataclass(frozen=True, slots=True)
class Result(Generic[P]):
    purse: P
    note: str  # What it means, as a sentence for the table.
    roll: Roll | None = None
    traded: bool = True  # The item changes hands.
    owes: bool = False  # The purchase has still to be paid for.


@dataclass(frozen=True, slots=True)
class Deal(Generic[P]):
    """A trade as it stands before the dice. Shop pages and the roll read the same one."""

    check: Check | None
    stakes: str
    resolve: Callable[[Die], Result[P]]
    needs_gm: str = ""  # Why a GM must approve first.
    warning: str = ""  # Why the player is asked first.

    @property
    def terms(self) -> str:
        return f"{self.stakes}\n{self.check.target}" if self.check else self.stakes

    @staticmethod
    def certain(purse: P, note: str, warning: str = "") -> "Deal[P]":
        return Deal(None, note, lambda _: Result(purse, note), warning=warning)


class Procedure(ABC):
    """One way of buying and selling, such as creation shopping."""

    wealth_name: ClassVar[str] = "Wealth"
    odds_hint: ClassVar[str] = "Each % is your chance to pass the roll."  # Heads the shop.
    allows_gifts: ClassVar[bool] = True
    sells_only_finds: ClassVar[bool] = False
    has_debt: ClassVar[bool] = False  # Results that `owe` enter the cycle in `debt`.
    has_arcs: ClassVar[bool] = False
    has_months: ClassVar[bool] = False  # And with them, strain.
    has_lifestyle: ClassVar[bool] = False
    # Lines for /help, by topic. Those that start with RULING are ours, not the game's.
    help: ClassVar[Mapping[str, tuple[str, ...]]]

    def wealth(self, purse: Purse, calendar: Calendar) -> int:
        """The number that applies now."""
        return purse.wealth

    @abstractmethod
    def purchase(self, purse: P, cost: int, terms: Terms) -> Deal[P]: ...

    @abstractmethod
    def sale(self, purse: P, cost: int, terms: Terms) -> Deal[P]: ...

    @abstractmethod
    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
        """A plain check that a GM calls for, which changes nothing."""

    def roll_arc(self, purse: P, terms: Terms, die: Die) -> Result[P]:
        """The roll at the end of an arc, for a procedure that `has_arcs`."""
        raise NotImplementedError


RULING = "*Our ruling:* "


def forbid_modifier(terms: Terms) -> None:
    if terms.modifier:
        raise Barred("2d10 checks take no modifier. Leave `modifier` out.")


def with_catch(roll: Roll, note: str) -> str:
    if roll.outcome is Outcome.SUCCESS_BUT:
        return f"{note} There is a catch, which the GM names.".strip()
    return note
