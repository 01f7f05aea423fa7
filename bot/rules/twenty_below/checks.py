"""20 Below's check."""

from bot.rules.checks import Check, Outcome


class RollUnder(Check, frozen=True):
    """2d10, at or under a number. A 2 and a 20 are critical, whatever the number."""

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
