"""A rule set: its scale, its procedures, and how a purse begins and moves between rule sets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from bot.rules.house import HouseRule
from bot.rules.procedure import Barred, Feature, P, Procedure
from bot.rules.purse import Calendar, Lifestyle, Purse
from bot.rules.scale import Scale

STARTING_BONUS = "starting bonus"  # In `Purse.own`, until starting Wealth has been rolled.


@dataclass(frozen=True)
class Creation:
    """A shopping trip before play, from a pool of its own."""

    procedure: Procedure
    starting_pool: Callable[[Purse], int]


@dataclass(frozen=True)
class RuleSet:
    name: str
    summary: str
    play: Procedure
    scale: Scale
    default_wealth: int  # Where it is rolled, the most that is usual.
    max_wealth: int
    creation: Creation | None = None
    bundled_kits: bool = True  # Their levels suit this game's Wealth.

    @cached_property
    def _procedures(self) -> tuple[Procedure, ...]:
        return (self.creation.procedure, self.play) if self.creation else (self.play,)

    @cached_property
    def features(self) -> frozenset[Feature]:
        return frozenset(feature for each in self._procedures for feature in each.features)

    @property
    def house_rules(self) -> list[HouseRule]:
        return [r for r in HouseRule if any(r in each.house_rules for each in self._procedures)]

    @property
    def help(self) -> dict[str, tuple[str, ...]]:
        topics = {name: page for each in self._procedures for name, page in each.help.items()}
        return {**topics, "prices": self.scale.help}

    def has(self, feature: Feature) -> bool:
        return feature in self.features

    def require(self, feature: Feature, advice: str) -> None:
        if feature not in self.features:
            raise Barred(f"`{self.name}` rules have no {feature}. {advice}")

    def require_options(self, **options: tuple[object, Feature]) -> None:
        """Refuse each option that was given, if it belongs to another game."""
        for option, (value, feature) in options.items():
            if value is not None:
                self.require(feature, f"Leave `{option}` out.")

    def procedure(self, purse: Purse) -> Procedure:
        return self._procedures[0] if purse.in_creation else self.play

    def allow(self, wealth: int) -> int:
        if wealth > self.max_wealth:
            raise Barred(f"Wealth runs from 0 to {self.max_wealth} under `{self.name}` rules.")
        return wealth

    def new_purse(
        self,
        wealth: int | None,
        lifestyle: Lifestyle,
        calendar: Calendar,
        destitute: bool = False,
        bonus: int | None = None,
    ) -> Purse:
        self.require_options(
            lifestyle=(None if lifestyle == "at" else lifestyle, Feature.LIFESTYLE),
            destitute=(destitute or None, Feature.DESTITUTE),
            bonus=(bonus, Feature.ROLLED_START),
        )
        if bonus is not None and wealth is not None:
            raise Barred("`bonus` is added to a roll, which `wealth` replaces. Give one of them.")
        if destitute:
            wealth = wealth or 0
        level = self.allow(self.default_wealth + (bonus or 0) if wealth is None else wealth)
        purse = Purse(
            level,
            level,
            lifestyle,
            default_wealth=wealth is None,
            arc_rolled=calendar.arc,
            destitute=destitute,
            own={STARTING_BONUS: bonus} if bonus else {},
        )
        return self.begin_creation(purse) if self.creation else purse

    def is_richer_than_usual(self, purse: Purse) -> bool:
        return purse.wealth > self.default_wealth

    def begin_creation(self, purse: P, pool: int | None = None) -> P:
        self.require(Feature.CREATION, "`wealth` sets their Wealth in play.")
        assert self.creation is not None
        pool = self.creation.starting_pool(purse) if pool is None else self.allow(pool)
        return replace(purse, pool=pool)

    def adopt(self, purse: P, calendar: Calendar) -> P:
        """Fit a purse that was kept under other rules to these."""
        if purse.default_wealth and not self.has(Feature.ROLLED_START):
            income_set = purse.income_set or purse.income != purse.wealth
            income = purse.income if income_set else self.default_wealth
            purse = replace(purse, wealth=self.default_wealth, income=income, income_set=income_set)
        pool = purse.pool and min(purse.pool, self.max_wealth)
        purse = replace(purse, wealth=min(purse.wealth, self.max_wealth), pool=pool)
        return begin_play(purse, calendar) if purse.in_creation and not self.creation else purse

    def reverse(self, purse: P, earlier: P, pool_was_spent: bool, calendar: Calendar) -> P:
        """A purse after an undo, which does not reverse a change of rules that ended creation."""
        if pool_was_spent and not purse.in_creation:
            earlier = replace(earlier, pool=None)
        return self.adopt(earlier, calendar)

    def kit_levels(self, purse: Purse) -> range:
        """The levels of starting kit within reach. Level 0 is kept for any Destitute."""
        if purse.kit or (self.creation and not purse.in_creation):
            return range(0)
        reach = purse.wealth
        if self.creation:
            reach = max(self.creation.starting_pool(purse), purse.pool or 0)
        return range(min(1, reach) if self.has(Feature.DESTITUTE) else 0, reach + 1)


def begin_play(purse: P, calendar: Calendar) -> P:
    """End creation. An arc that closed before now earns no roll."""
    return replace(purse, pool=None, arc_rolled=calendar.arc)
