"""d20 Modern's check, and the Wealth that a purchase takes."""

from dataclasses import dataclass

from bot.rules.checks import Check, Die, Outcome, Roll, SideRoll

DEAR = 15  # From this DC, a purchase loses 1 more.


class BonusCheck(Check, frozen=True):
    """d20 and a bonus, to meet a DC. A 1 or a 20 is nothing special."""

    dice = 1
    sides = 20

    dc: int
    bonus: int
    working: str
    take: int | None = None  # Used in place of the die.

    def outcome(self, total: int) -> Outcome:
        return Outcome.SUCCESS if (self.take or total) + self.bonus >= self.dc else Outcome.FAILURE

    def passes(self, outcome: Outcome) -> bool:
        return outcome is Outcome.SUCCESS

    def explain(self) -> str:
        return f"{self.dc} ({self.working})"

    def roll(self, die: Die) -> Roll:
        face = self.take or die(self.sides)
        outcome = self.outcome(face)
        passed = self.passes(outcome)
        return Roll(self.sides, (face,), self.target, outcome, passed, self.bonus, bool(self.take))


@dataclass(frozen=True)
class Swing:
    """What a purchase at some DC loses, which is also what a sale of that value gains."""

    d6s: int
    flat: int

    @staticmethod
    def at(dc: int, bonus: int) -> "Swing":
        gap = dc - bonus
        d6s = 2 if gap >= 16 else 1 if gap >= 11 else 0
        return Swing(d6s, (1 <= gap <= 10) + (dc >= DEAR))

    def __bool__(self) -> bool:
        return bool(self.d6s or self.flat)

    def __str__(self) -> str:
        parts = {f"{self.d6s}d6": self.d6s, f"{self.flat}": self.flat}
        return " + ".join(text for text, amount in parts.items() if amount)

    def roll(self, label: str, die: Die) -> tuple[int, tuple[SideRoll, ...]]:
        """The amount, and the dice to show if there were any."""
        faces = tuple(die(6) for _ in range(self.d6s))
        return sum(faces) + self.flat, (SideRoll(label, 6, faces, self.flat),) if faces else ()
