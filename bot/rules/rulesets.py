"""The rule sets that a campaign picks from. To add one, add it to RULE_SETS."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.rules.d20_modern.costs import PURCHASE_DCS
from bot.rules.procedure import RULING, Barred, P, Procedure
from bot.rules.purse import MAX_WEALTH, Calendar, Lifestyle, Purse
from bot.rules.tag_and_tally.costs import LEVELS
from bot.rules.tag_and_tally.play import TagAndTally
from bot.rules.twenty_below.creation import DEFAULT_POOL, CreationShopping
from bot.rules.twenty_below.pushing import PushingAResource


@dataclass(frozen=True)
class RuleSet:
    name: str
    summary: str
    play: Procedure
    default_wealth: int
    max_wealth: int = MAX_WEALTH
    creation: Procedure | None = None

    @property
    def help(self) -> dict[str, tuple[str, ...]]:
        return {**(self.creation.help if self.creation else {}), **self.play.help}

    def procedure(self, purse: Purse) -> Procedure:
        return self.creation if self.creation and purse.pool is not None else self.play

    def wealth(self, purse: Purse, calendar: Calendar) -> int:
        return self.procedure(purse).wealth(purse, calendar)

    def allow(self, wealth: int) -> int:
        if wealth > self.max_wealth:
            raise Barred(f"Wealth runs from 0 to {self.max_wealth} under `{self.name}` rules.")
        return wealth

    def new_purse(self, wealth: int | None, lifestyle: Lifestyle, calendar: Calendar) -> Purse:
        level = self.default_wealth if wealth is None else self.allow(wealth)
        purse = Purse(level, level, lifestyle, wealth is None, arc_rolled=calendar.arc)
        return self.begin_creation(purse) if self.creation else purse

    def begin_creation(self, purse: P) -> P:
        if not self.creation:
            raise Barred(f"`{self.name}` rules have no creation shopping.")
        return replace(purse, pool=DEFAULT_POOL if purse.default_wealth else purse.wealth)

    def adopt(self, purse: P, calendar: Calendar) -> P:
        """Fit a purse that was kept under other rules to these."""
        if purse.default_wealth:
            income = self.default_wealth if purse.income == purse.wealth else purse.income
            purse = replace(purse, wealth=self.default_wealth, income=income)
        return purse if self.creation or purse.pool is None else begin_play(purse, calendar)


def begin_play(purse: P, calendar: Calendar) -> P:
    """End creation. An arc that closed before now earns no roll."""
    return replace(purse, pool=None, arc_rolled=calendar.arc)


RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet(
            "combined",
            f"20 Below's shopping at creation, then Tag and Tally in play. {RULING}the pairing "
            "is ours; they are separate games.",
            TagAndTally(),
            default_wealth=3,
            creation=CreationShopping(),
        ),
        RuleSet(
            "20-below",
            "20 Below: shopping at creation, then Pushing a Resource in play.",
            PushingAResource(),
            default_wealth=0,
            max_wealth=5,
            creation=CreationShopping(),
        ),
        RuleSet(
            "tag-and-tally",
            "Tag and Tally: play starts at once, with Wealth checks, sales and debt.",
            TagAndTally(),
            default_wealth=3,
        ),
    )
}

SCALES = {scale.name: scale for scale in (LEVELS, PURCHASE_DCS)}
