"""A made-up game: Wealth from 0 to 30, and Renown that grows with each hard bargain."""

from msgspec.structs import replace

from bot.rules.checks import Check, Outcome
from bot.rules.procedure import Barred, Deal, Procedure, Result
from bot.rules.ruleset import RuleSet
from bot.rules.scale import Scale

MARKS = Scale(
    "marks",
    "mark",
    {"dollars": tuple(n**4 for n in range(31)), "gold": tuple(n**3 for n in range(31))},
    ("A price costs its fourth root in marks.",),
)


class Haggle(Check, frozen=True):
    dice = 1
    sides = 12

    number: int

    def outcome(self, total):
        return Outcome.SUCCESS if total >= self.number else Outcome.FAILURE

    def passes(self, outcome):
        return outcome is Outcome.SUCCESS

    def explain(self):
        return f"{self.number} or over"


class Haggling(Procedure):
    help = {"buying": ("Roll a d12 to pay half, and gain Renown.",)}

    def purchase(self, purse, cost, terms):
        if cost > purse.wealth:
            raise Barred("That costs more than they have.")
        check, renown = self.check(purse, None, terms), purse.own.get("Renown", 0)

        def resolve(die):
            roll = check.roll(die)
            paid = purse.with_wealth(purse.wealth - (cost // 2 if roll.passed else cost))
            return Result(replace(paid, own={"Renown": renown + roll.passed}), "", roll)

        return Deal(check, "A pass halves the cost.", resolve)

    def sale(self, purse, cost, terms):
        raise Barred("Nothing sells under these rules.")

    def check(self, purse, level, terms):
        return Haggle(7 - purse.own.get("Renown", 0))


HAGGLING = RuleSet("haggling", "Talk.", Haggling(), MARKS, default_wealth=20, max_wealth=30)
