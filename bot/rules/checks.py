"""Checks and rolls. A check knows its dice, target and exact odds before it is rolled."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

Die = Callable[[int], int]


class Outcome(StrEnum):
    CRITICAL_FAILURE = "Critical failure"
    FAILURE = "Failure"
    FAIL_AND = "Fail, and"
    FAIL_BUT = "Fail, but"
    SUCCESS_BUT = "Success, but"
    SUCCESS = "Success"
    SUCCESS_AND = "Success, and"
    CRITICAL_SUCCESS = "Critical success"


Sides = Annotated[int, Meta(ge=1, le=100)]
Faces = Annotated[tuple[Sides, ...], Meta(min_length=1, max_length=20)]
Bonus = Annotated[int, Meta(ge=-999, le=999)]


class SideRoll(Struct, frozen=True):
    """Dice that are not the check: a loss, a gain, or a helper's roll."""

    label: Annotated[str, Meta(min_length=1, max_length=40)]
    sides: Sides
    faces: Faces
    bonus: Bonus

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


class Roll(Struct, frozen=True, omit_defaults=True):
    """A check that has been rolled, with all that is needed to show it years later."""

    sides: Sides
    faces: Faces
    target: Annotated[str, Meta(min_length=1, max_length=300)]
    outcome: Outcome
    passed: bool
    bonus: Bonus = 0
    taken: bool = False  # The face was taken in place of a roll.

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


class Check(Struct, frozen=True):
    dice: ClassVar[int]
    sides: ClassVar[int]

    def outcome(self, total: int) -> Outcome:
        raise NotImplementedError

    def passes(self, outcome: Outcome) -> bool:
        raise NotImplementedError

    def explain(self) -> str:
        """The number to beat, and how it was reached."""
        raise NotImplementedError

    @property
    def odds(self) -> Fraction:
        return _odds(self)[0]

    @property
    def percent(self) -> str:
        return _odds(self)[1]

    @property
    def target(self) -> str:
        return _target(self)

    def roll(self, die: Die) -> Roll:
        faces = tuple(die(self.sides) for _ in range(self.dice))
        outcome = self.outcome(sum(faces))
        return Roll(self.sides, faces, self.target, outcome, self.passes(outcome))


@lru_cache(maxsize=1024)
def passing_totals(check: Check) -> tuple[int, ...]:
    """One total for each way that the dice can fall and pass."""
    totals = map(sum, product(range(1, check.sides + 1), repeat=check.dice))
    return tuple(total for total in totals if check.passes(check.outcome(total)))


@lru_cache(maxsize=1024)
def _odds(check: Check) -> tuple[Fraction, str]:
    odds = Fraction(len(passing_totals(check)), check.sides**check.dice)
    return odds, f"{round(float(odds * 100), 2):g}%"


@lru_cache(maxsize=1024)
def _target(check: Check) -> str:
    return f"{check.explain()} · {check.percent}"
