"""The published odds, against the checks and against brute force over the dice."""

from fractions import Fraction
from itertools import product

import pytest

from bot.rules.checks import Outcome
from bot.rules.house import HouseRule
from bot.rules.procedure import Barred, Terms
from bot.rules.purse import Calendar, Debt, Purse
from bot.rules.tag_and_tally import collectors
from bot.rules.tag_and_tally.checks import WealthCheck
from bot.rules.tag_and_tally.play import TagAndTally
from bot.rules.twenty_below.checks import RollUnder
from bot.rules.twenty_below.creation import CreationShopping

LIFESTYLES = ("below", "at", "above")
TABLE = {
    3: [(95, 75), (85, 60), (70, 45)],
    4: [(85, 60), (70, 45), (55, 30)],
    5: [(70, 45), (55, 30), (40, 15)],
    6: [(55, 30), (40, 15), (25, 0)],
}
CHECKS = {
    "buy at Wealth": (3, lambda p, t: TagAndTally().purchase(p, 3, t).check),
    "buy one above": (4, lambda p, t: TagAndTally().purchase(p, 4, t).check),
    "sale": (4, lambda p, t: TagAndTally().sale(p, 3, t).check),
    "collectors": (4, collectors.collectors_check),
    "buy two above": (5, lambda p, t: TagAndTally().purchase(p, 5, t).check),
    "clear": (5, collectors.clear_check),
    "buy three above": (6, lambda p, t: TagAndTally().purchase(p, 6, t).check),
}


def terms(must_meet_dc=False, **calendar):
    return Terms(Calendar(**calendar), frozenset([HouseRule.MUST_MEET_DC] * must_meet_dc))


@pytest.mark.parametrize(("pool", "percent"), list(enumerate([21, 28, 36, 45, 55, 64], 1)))
def test_creation(pool, percent):
    deal = CreationShopping().purchase(Purse(3, 3, pool=pool), 1, terms())
    assert deal.check.odds == Fraction(percent, 100)
    rolls = [deal.resolve(lambda _, d=iter(f): next(d)) for f in product(range(1, 11), repeat=2)]  # noqa: B008
    assert sum(result.roll.passed for result in rolls) == percent


@pytest.mark.parametrize("must_meet_dc", [False, True])
@pytest.mark.parametrize("lifestyle", LIFESTYLES)
@pytest.mark.parametrize("name", CHECKS)
def test_wealth_checks(name, lifestyle, must_meet_dc):
    level, make = CHECKS[name]
    percent = TABLE[level][LIFESTYLES.index(lifestyle)][must_meet_dc]
    purse = Purse(3, 3, lifestyle)
    if percent == 0:
        with pytest.raises(Barred, match="No roll can pass"):
            make(purse, terms(must_meet_dc))
        return
    check = make(purse, terms(must_meet_dc))
    assert check.odds == Fraction(percent, 100)
    assert 5 * sum(check.roll(lambda _, f=face: f).passed for face in range(1, 21)) == percent


@pytest.mark.parametrize("must_meet_dc", [False, True])
@pytest.mark.parametrize("lifestyle", LIFESTYLES)
def test_end_of_arc(lifestyle, must_meet_dc):
    purse, rules = Purse(3, 3, lifestyle), terms(must_meet_dc)
    after = [
        TagAndTally().roll_arc(purse, rules, lambda _, f=face: f).purse for face in range(1, 21)
    ]
    rises = sum((purse.wealth, purse.income) == (4, 4) for purse in after)
    assert 5 * rises == TABLE[4][LIFESTYLES.index(lifestyle)][must_meet_dc]


@pytest.mark.parametrize(
    ("lifestyle", "percent"), [("below", "75.25"), ("at", "58"), ("above", "40.75")]
)
def test_a_debt_over_one_whole_session(lifestyle, percent):
    cleared = 0
    for first, second in product(range(1, 21), repeat=2):
        purse = Purse(3, 3, lifestyle, debt=Debt("Car", 0, 0, 1))
        for face, in_session in ((first, True), (second, False)):
            rules = terms(session=1, in_session=in_session)
            purse = collectors.roll(purse, rules, lambda _, f=face: f).purse
        cleared += purse.debt is None
    assert Fraction(100 * cleared, 400) == Fraction(percent)


def test_the_five_results():
    assert [WealthCheck(4).outcome(face) for face in range(1, 21)] == (
        [Outcome.FAIL_AND]
        + [Outcome.FAIL_BUT] * 5
        + [Outcome.SUCCESS_BUT] * 5
        + [Outcome.SUCCESS] * 5
        + [Outcome.SUCCESS_AND] * 4
    )


def test_a_1_always_fails_a_20_is_nothing_special_and_the_level_is_clamped():
    assert WealthCheck(1, ((-5, "tag"),)).dc == 0
    assert WealthCheck(0).outcome(1) is Outcome.FAIL_AND
    assert WealthCheck(9, ((5, "tag"),)).dc == 30
    assert WealthCheck(10).outcome(20) is Outcome.FAIL_BUT


def test_criticals_ignore_the_target():
    assert RollUnder(0, "").outcome(2) is Outcome.CRITICAL_SUCCESS
    assert RollUnder(25, "").outcome(20) is Outcome.CRITICAL_FAILURE


def test_a_target_says_how_it_was_reached():
    check = TagAndTally().purchase(Purse(3, 3, "above"), 3, terms()).check
    assert check.target == "DC 12 (level 3, +1 above means) · 7+ passes · 70%"
    assert WealthCheck(3, ((-1, "tag"),)).target == "DC 6 (level 3, −1 tag) · 2+ passes · 95%"
