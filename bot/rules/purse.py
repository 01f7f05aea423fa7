"""What the rules know about a character, and about where the campaign stands."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

MAX_WEALTH = 6

Level = Annotated[int, Meta(ge=0, le=MAX_WEALTH)]
Tally = Annotated[int, Meta(ge=0, le=2**31)]
Moment = Annotated[int, Meta(ge=0, le=2**33)]  # Seconds since 1970, UTC.
Lifestyle = Literal["below", "at", "above"]


class Calendar(Struct, frozen=True):
    """How many sessions have started, Months begun and arcs closed.

    What lasts "until the next session" or Month is stored with its number, so it runs out by
    itself and nothing has to visit every character.
    """

    session: Tally = 0
    in_session: bool = False
    month: Tally = 0
    arc: Tally = 0


class Debt(Struct, frozen=True):
    item: Annotated[str, Meta(max_length=200)]  # What it was for.
    since: Moment
    session: Tally  # The latest session that had started by then.
    entry: Tally  # The ledger entry behind it, which tells one debt from the next.
    faced: Tally = 0  # The latest session whose collectors roll is done with.
    earned: bool = False  # Facing them earned a roll to clear, not yet made.
    generous: bool = False
    favour: bool = False  # The collectors have offered to drop it for a favour.


class Purse(Struct, frozen=True):
    wealth: Level
    income: Level
    lifestyle: Lifestyle = "at"
    default_wealth: bool = False  # Wealth was neither given nor changed: it follows the rule set.
    pool: Level | None = None  # Creation-Wealth. None once play has begun.
    debt: Debt | None = None
    unpaid: Debt | None = None  # A payment choice, as the debt that it may become.
    failures: tuple[Level, ...] = ()  # The cost of each failed purchase in `failures_session`.
    failures_session: Tally = 0
    strain: Level = 0
    strain_month: Tally = 0
    arc_rolled: Tally = 0

    def with_wealth(self, wealth: int) -> Self:
        return replace(self, wealth=wealth, default_wealth=False)

    def failures_now(self, calendar: Calendar) -> tuple[int, ...]:
        return self.failures if self.failures_session == calendar.session else ()

    def strain_now(self, calendar: Calendar) -> int:
        return self.strain if self.strain_month == calendar.month else 0
