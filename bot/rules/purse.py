"""What the rules know about a character, and about where the campaign stands."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

Level = Annotated[int, Meta(ge=0, le=999)]  # Each rule set has a lower limit of its own.
Count = Annotated[int, Meta(ge=0, le=2**53)]
Moment = Annotated[int, Meta(ge=0, le=2**33)]  # Seconds since 1970, UTC.
Words = Annotated[str, Meta(max_length=600)]  # Normalising can triple the 200 that members type.
Lifestyle = Literal["below", "at", "above"]


class Calendar(Struct, frozen=True):
    """How many sessions have started, Months begun and arcs closed.

    What lasts until the next session or Month is stored with the present count. It runs out when
    the count moves on, so nothing has to visit every character.
    """

    session: Count = 0
    in_session: bool = False
    month: Count = 0
    arc: Count = 0


class Debt(Struct, frozen=True):
    item: Words  # What it was for.
    since: Moment
    session: Count  # How many sessions the debtor had started by then.
    entry: Count  # The ledger entry behind it, which tells one debt from the next.
    faced: Count = 0  # The latest session whose collectors roll is done with.
    earned: bool = False  # Facing them earned a roll to clear, not yet made.
    generous: bool = False
    favour: bool = False  # The collectors have offered to drop it for a favour.


class Resource(Struct, frozen=True):
    """A 20 Below Resource other than Wealth."""

    level: Annotated[int, Meta(ge=0, le=5)] = 0
    strain: Level = 0
    strain_month: Count = 0


class Purse(Struct, frozen=True, omit_defaults=True):
    wealth: Level
    income: Level
    lifestyle: Lifestyle = "at"
    default_wealth: bool = False  # Wealth was neither given nor changed: it follows the rule set.
    pool: Level | None = None  # Creation-Wealth. None once play has begun.
    debt: Debt | None = None
    unpaid: Debt | None = None  # A payment choice, as the debt that it may become.
    failures: tuple[Level | Words, ...] = ()  # Each failed purchase, by its cost or its item.
    failures_session: Count = 0
    strain: Level = 0
    strain_month: Count = 0
    arc_rolled: Count = 0
    income_set: bool = False  # Income no longer follows the rule set's usual Wealth.
    destitute: bool = False
    kit: Words = ""  # The starting kit that they took.
    resources: dict[Words, Resource] = {}
    tags: dict[Words, Annotated[int, Meta(ge=-4, le=4)]] = {}
    own: dict[Words, Annotated[int, Meta(ge=-(2**31), le=2**31)]] = {}  # For any rule set's use.

    @property
    def in_creation(self) -> bool:
        return self.pool is not None

    def with_wealth(self, wealth: int) -> Self:
        return replace(self, wealth=wealth, default_wealth=False)

    def failures_now(self, calendar: Calendar) -> tuple[int | str, ...]:
        return self.failures if self.failures_session == calendar.session else ()

    def with_failure(self, what: int | str, calendar: Calendar) -> Self:
        failures = (*self.failures_now(calendar), what)
        return replace(self, failures=failures, failures_session=calendar.session)

    def strain_now(self, calendar: Calendar) -> int:
        return self.strain if self.strain_month == calendar.month else 0

    def carried(self, old: Calendar, new: Calendar) -> Self:
        """The same purse in another campaign. Strain in force stays; failed tries are forgotten."""
        resources = {
            name: Resource(each.level, each.strain * (each.strain_month == old.month), new.month)
            for name, each in self.resources.items()
        }
        return replace(
            self,
            failures=(),
            failures_session=0,
            strain=self.strain_now(old),
            strain_month=new.month,
            arc_rolled=new.arc,
            resources=resources,
        )
