"""Tag and Tally in play: buying, selling, tags and the end of an arc."""

from msgspec.structs import replace

from bot.rules.checks import Check, Die
from bot.rules.house import HouseRule
from bot.rules.procedure import (
    Barred,
    Deal,
    Facts,
    Feature,
    P,
    Procedure,
    Result,
    Standard,
    Terms,
    Trait,
    ease_approval,
    with_catch,
)
from bot.rules.purse import Calendar, Purse
from bot.rules.tag_and_tally import collectors
from bot.rules.tag_and_tally.checks import BASE_LEVEL, MAX_LEVEL, WealthCheck, wealth_check
from bot.rules.tag_and_tally.help import HELP

MAX_WEALTH = 6
MAX_TAGS = 12
RETRY_HINDERS = 2
WORDS = (
    "In debt, student or child",
    "Barely making ends meet",
    "Getting by",
    "Comfortable",
    "Well-off",
    "Wealthy",
    "Stupid rich",
)
_MEANS = {"below": " (checks eased by 1)", "at": "", "above": " (checks hindered by 1)"}


def _trade_check(
    purse: Purse, terms: Terms, failures: int, step: tuple[int, str], level: int | None = None
) -> WealthCheck:
    """The check for a purchase or sale, which is refused when it cannot pass."""
    retries = 0 if HouseRule.FREE_RETRIES in terms.house else RETRY_HINDERS * failures
    check = wealth_check(purse, terms, step, (retries, "retries"), level=level)
    if check.odds:
        return check
    message = f"No roll can pass at DC {check.dc}, so it is out of reach."
    if wealth_check(purse, terms, step, level=level).odds:
        raise Barred(
            f"{message} Failed tries add {retries} hinders; these retries reset when the next "
            "session starts, or when a GM resets them with `/gm adjust`.",
            "out of reach this session",
        )
    raise Barred(f"{message} It takes more Wealth, fewer hinders, or an ease from a tag.")


def _retry_note(terms: Terms, what: str) -> str:
    if HouseRule.FREE_RETRIES in terms.house:
        return ""
    return f" The next try at {what} this session is harder."


def _steps(steps: int) -> str:
    return f"({'hinders' if steps > 0 else 'eases'} by {abs(steps)})"


class TagAndTally(Procedure):
    sells_only_finds = True
    features = frozenset(
        {Feature.DEBT, Feature.ARCS, Feature.TAGS, Feature.INCOME, Feature.LIFESTYLE}
    )
    house_rules = frozenset(
        {HouseRule.MUST_MEET_DC, HouseRule.SALES_NEED_VALUE}
        | {HouseRule.CHECKS_USE_WEALTH, HouseRule.FREE_RETRIES}
    )
    arc_stakes = "On a pass, your Wealth rises by 1."
    help = HELP

    def describe_wealth(self, purse: Purse, calendar: Calendar) -> str:
        return f"{purse.wealth} · {WORDS[purse.wealth]}"

    def facts(self, purse: Purse, calendar: Calendar, standard: Standard) -> Facts:
        tags = "\n".join(f"{name} {_steps(steps)}" for name, steps in purse.tags.items())
        return [
            ("Income", str(purse.income)),
            ("Lifestyle", f"{purse.lifestyle.title()} means{_MEANS[purse.lifestyle]}"),
            *zip(("Housing", "Transport"), standard(purse.wealth) or (), strict=False),
            *([("Tags", tags)] if tags else []),
        ]

    def shop_hint(self, purse: Purse) -> str:
        return "Each % is your chance to get the item, for 1 Wealth or a debt."

    def set_trait(self, purse: P, trait: Trait) -> Deal[P]:
        name, (steps,) = trait.name, trait.values
        tags = {tag: held for tag, held in (purse.tags | {name: steps}).items() if held}
        if len(tags) > MAX_TAGS:
            raise Barred(f"The limit is {MAX_TAGS} tags. Remove one with `steps:0`.")
        if not steps:
            return Deal.certain(replace(purse, tags=tags), f"no {name} tag")
        said = f"the tag {name} {_steps(steps)}"
        return Deal.certain(replace(purse, tags=tags), said, needs_gm="a tag lasts")

    def clear_check(self, purse: Purse, terms: Terms) -> Check:
        return collectors.clear_check(purse, terms)

    def roll_debt(self, purse: P, terms: Terms, die: Die) -> Result[P]:
        return collectors.roll(purse, terms, die)

    def purchase(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        if cost == 0:
            return Deal.certain(purse, "It is free.")
        if cost < purse.wealth:
            return Deal.certain(purse, "It costs less than their Wealth, so there is no roll.")
        if purse.debt:
            raise Barred(
                f"A character in debt cannot buy at or above their Wealth ({purse.wealth}). "
                "`/debt` shows how it clears.",
                "out of reach in debt",
            )
        failures = purse.failures_now(terms.calendar)
        above = (cost - purse.wealth, "cost above Wealth")
        check = _trade_check(purse, terms, failures.count(cost), above, level=BASE_LEVEL)

        def resolve(die: Die) -> Result[P]:
            roll = check.roll(die)
            if roll.passed:
                return Result(purse, with_catch(roll, ""), roll, owes=True)
            failed = purse
            if HouseRule.FREE_RETRIES not in terms.house:
                failed = purse.with_failure(cost, terms.calendar)
            note = "Nothing is lost." + _retry_note(terms, f"cost {cost}")
            return Result(failed, note, roll, traded=False)

        price = "lose 1 Wealth or go into debt" if purse.wealth else "go into debt"
        stakes = f"On a pass you get it, and {price}. On a failure you lose nothing."
        return Deal(check, stakes, resolve, ease_approval(terms))

    def sale(self, purse: P, cost: int, terms: Terms) -> Deal[P]:
        warning = ""
        if purse.wealth == MAX_WEALTH:
            warning = f"Wealth stops at {MAX_WEALTH}, so this sale can gain nothing."
        elif cost < purse.wealth and HouseRule.SALES_NEED_VALUE in terms.house:
            warning = (
                f"Under the house rule `{HouseRule.SALES_NEED_VALUE}`, a sale below Wealth "
                f"{purse.wealth} can gain nothing."
            )
        sold = purse if warning else purse.with_wealth(purse.wealth + 1)
        if cost > purse.wealth:
            return Deal.certain(sold, "It is worth more than their Wealth, so there is no roll.")
        check = _trade_check(purse, terms, terms.failed_sales, (1, "selling"))

        def resolve(die: Die) -> Result[P]:
            roll = check.roll(die)
            if roll.passed:
                gain = "It gains nothing." if warning else "Wealth rises by 1."
                return Result(sold, with_catch(roll, gain), roll)
            return Result(purse, "They keep it." + _retry_note(terms, "it"), roll, traded=False)

        return Deal(check, "On a pass it sells.", resolve, ease_approval(terms), warning)

    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
        if level is not None and level > MAX_LEVEL:
            raise Barred(f"A check's level runs from 0 to {MAX_LEVEL} under these rules.")
        return wealth_check(purse, terms, level=level)

    def roll_arc(self, purse: P, terms: Terms, die: Die) -> Result[P]:
        roll = wealth_check(purse, terms, (1, "end of arc")).roll(die)
        purse = replace(purse, arc_rolled=terms.calendar.arc)
        if not roll.passed:
            return Result(purse, "Their fortunes stay as they are.", roll)
        risen = replace(
            purse.with_wealth(purse.wealth + 1), income=min(MAX_WEALTH, purse.income + 1)
        )
        return Result(risen, with_catch(roll, "Their Wealth and income rise."), roll)
