"""Tag and Tally in play: Wealth checks, buying, selling and the end of an arc.

Paying for a purchase, and the debt that may follow, are in `debt`.
"""

from msgspec.structs import replace

from bot.rules.checks import Check, Die, WealthCheck
from bot.rules.house import HouseRule
from bot.rules.procedure import RULING, Barred, Deal, P, Procedure, Result, Terms, with_catch
from bot.rules.purse import MAX_WEALTH, Purse

BASE_LEVEL = 3
RETRY_HINDERS = 2
LIFESTYLE_STEPS = {"below": -1, "at": 0, "above": 1}

HELP = {
    "checks": (
        "Roll a d20 against a **DC** of 3 × the level. A **hinder** adds a level and an **ease** "
        "takes one off. Living above your means hinders by one; below them, it eases by one.",
        "A 1 is *Fail, and*. Six or more under the DC is *Fail, but*. Up to five under is "
        "*Success, but*: it passes, with a catch that the GM names. Meeting the DC is *Success*, "
        "and five over is *Success, and*.",
        "When the GM closes an arc, you may make one check, hindered by one, for +1 Wealth.",
        RULING + "sale, debt and arc checks start from level 3. With a `reason` you may add "
        "hinders or one ease; more eases need a GM. An arc's rise lifts income too. Only a GM "
        "changes a lifestyle.",
    ),
    "buying": (
        "An item that costs less than your Wealth is yours with no roll.",
        "Otherwise make a check at level 3, plus one for each level of cost above your Wealth. "
        "On a pass you have the item, and choose: lose 1 Wealth, or go into debt.",
        "In debt, you cannot buy at or above your Wealth.",
        RULING + "cost 0 is always free. A failure loses nothing, but hinders your next try at "
        "that cost by two until the next session. You cannot trade until you choose how to pay; "
        "at Wealth 0, or if the next session starts first, it is a debt.",
    ),
    "selling": (
        "Only things found in play sell. One that costs more than your Wealth raises it by 1 "
        "with no roll. Any other needs a check, hindered by one, for the same +1.",
        RULING + "“found” means loot that a GM granted or approved, even after it is given "
        "away. A failed sale hinders anyone's next try at that item by two until the next "
        "session. Wealth stops at 6, and a sale never clears a debt.",
    ),
    "debt": (
        "In debt, you roll twice a session. The bot prompts you for both.",
        "At the start, a check hindered by one shows whether **collectors** come: for a fight, "
        "with patience, with an offer, or not at all.",
        "At the end, a check hindered by two **clears** the debt on a pass. There is none in the "
        "session in which you took the debt.",
        RULING + "a debt taken between sessions gets both rolls in the next. Facing the "
        "collectors earns the roll to clear, which waits for you. If you roll nothing before the "
        "next session starts, both lapse.",
    ),
}


def wealth_check(
    purse: Purse, terms: Terms, *steps: tuple[int, str], level: int | None = None
) -> WealthCheck:
    if level is None:
        level = purse.wealth if HouseRule.CHECKS_USE_WEALTH in terms.house else BASE_LEVEL
    lifestyle = (LIFESTYLE_STEPS[purse.lifestyle], f"{purse.lifestyle} means")
    every = (*steps, lifestyle, (terms.modifier, "tag"))
    return WealthCheck(
        level, tuple(step for step in every if step[0]), HouseRule.MUST_MEET_DC in terms.house
    )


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


def _approval(terms: Terms) -> str:
    return "it uses more than one ease" if terms.modifier < -1 else ""


def _retry_note(terms: Terms, what: str) -> str:
    if HouseRule.FREE_RETRIES in terms.house:
        return ""
    return f" The next try at {what} this session is harder."


class TagAndTally(Procedure):
    odds_hint = "Each % is your chance to get the item, for 1 Wealth or a debt."
    sells_only_finds = has_debt = has_arcs = has_lifestyle = True
    help = HELP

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
                session = terms.calendar.session
                failed = replace(purse, failures=(*failures, cost), failures_session=session)
            note = "Nothing is lost." + _retry_note(terms, f"cost {cost}")
            return Result(failed, note, roll, traded=False)

        price = "lose 1 Wealth or go into debt" if purse.wealth else "go into debt"
        stakes = f"On a pass you get it, and {price}. On a failure you lose nothing."
        return Deal(check, stakes, resolve, _approval(terms))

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

        return Deal(check, "On a pass it sells.", resolve, _approval(terms), warning)

    def check(self, purse: Purse, level: int | None, terms: Terms) -> Check:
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
