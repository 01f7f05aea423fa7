"""The two kinds of check. Each knows its dice, target and exact odds before it is rolled."""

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


class Roll(Struct, frozen=True):
    """A check that has been rolled, with all that is needed to show it years later."""

    sides: Annotated[int, Meta(ge=1, le=100)]
    faces: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=100)], ...], Meta(min_length=1, max_length=20)
    ]
    target: Annotated[str, Meta(min_length=1, max_length=300)]
    outcome: Outcome
    passed: bool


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
def _passing_totals(check: Check) -> tuple[int, ...]:
    """One total for each way that the dice can fall and pass."""
    totals = map(sum, product(range(1, check.sides + 1), repeat=check.dice))
    return tuple(total for total in totals if check.passes(check.outcome(total)))


@lru_cache(maxsize=1024)
def _odds(check: Check) -> tuple[Fraction, str]:
    odds = Fraction(len(_passing_totals(check)), check.sides**check.dice)
    return odds, f"{round(float(odds * 100), 2):g}%"


@lru_cache(maxsize=1024)
def _target(check: Check) -> str:
    return f"{check.explain()} · {check.percent}"


class RollUnder(Check, frozen=True):
    """20 Below: 2d10, at or under a number. A 2 and a 20 are critical, whatever the number."""

    dice = 2
    sides = 10

    number: int
    working: str

    def outcome(self, total: int) -> Outcome:
        if total == 2:
            return Outcome.CRITICAL_SUCCESS
        if total == 20:
            return Outcome.CRITICAL_FAILURE
        return Outcome.SUCCESS if total <= self.number else Outcome.FAILURE

    def passes(self, outcome: Outcome) -> bool:
        return outcome in (Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)

    def explain(self) -> str:
        return f"{self.number} or under ({self.working})"


class WealthCheck(Check, frozen=True):
    """Tag and Tally: d20 against three times a level, with five results."""

    dice = 1
    sides = 20

    level: int
    steps: tuple[tuple[int, str], ...] = ()  # Hinders (+) and eases (-), each with its cause.
    must_meet_dc: bool = False

    @property
    def dc(self) -> int:
        return 3 * min(10, max(0, self.level + sum(step for step, _ in self.steps)))

    def outcome(self, total: int) -> Outcome:
        margin = total - self.dc
        if total == 1:
            return Outcome.FAIL_AND
        if margin <= -6:
            return Outcome.FAIL_BUT
        if margin < 0:
            return Outcome.SUCCESS_BUT
        return Outcome.SUCCESS if margin <= 4 else Outcome.SUCCESS_AND

    def passes(self, outcome: Outcome) -> bool:
        if outcome is Outcome.SUCCESS_BUT:
            return not self.must_meet_dc
        return outcome in (Outcome.SUCCESS, Outcome.SUCCESS_AND)

    def explain(self) -> str:
        steps = (f"{'+' if step > 0 else '−'}{abs(step)} {cause}" for step, cause in self.steps)
        working = ", ".join([f"level {self.level}", *steps])
        passing = _passing_totals(self)
        needs = f"{passing[0]}+ passes" if passing else "nothing passes"
        return f"DC {self.dc} ({working}) · {needs}"
