"""Tag and Tally's Wealth check."""

from bot.rules.checks import Check, Outcome, passing_totals
from bot.rules.house import HouseRule
from bot.rules.procedure import Terms
from bot.rules.purse import Purse

BASE_LEVEL = 3
MAX_LEVEL = 10
LIFESTYLE_STEPS = {"below": -1, "at": 0, "above": 1}


class WealthCheck(Check, frozen=True):
    """A d20 against three times a level, with five results."""

    dice = 1
    sides = 20

    level: int
    steps: tuple[tuple[int, str], ...] = ()  # Hinders (+) and eases (-), each with its cause.
    must_meet_dc: bool = False

    @property
    def dc(self) -> int:
        return 3 * min(MAX_LEVEL, max(0, self.level + sum(step for step, _ in self.steps)))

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
        passing = passing_totals(self)
        needs = f"{passing[0]}+ passes" if passing else "nothing passes"
        return f"DC {self.dc} ({working}) · {needs}"


def wealth_check(
    purse: Purse, terms: Terms, *steps: tuple[int, str], level: int | None = None
) -> WealthCheck:
    if level is None:
        level = purse.wealth if HouseRule.CHECKS_USE_WEALTH in terms.house else BASE_LEVEL
    lifestyle = (LIFESTYLE_STEPS[purse.lifestyle], f"{purse.lifestyle} means")
    every = (*steps, lifestyle, (terms.tag, "lasting tag"), (terms.modifier, "tag"))
    return WealthCheck(
        level, tuple(step for step in every if step[0]), HouseRule.MUST_MEET_DC in terms.house
    )
