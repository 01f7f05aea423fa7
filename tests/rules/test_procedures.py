import pytest

from bot.rules.house import HouseRule
from bot.rules.procedure import Barred, Terms
from bot.rules.purse import Calendar, Debt, Purse
from bot.rules.rulesets import RULE_SETS
from bot.rules.scale import Price
from bot.rules.tag_and_tally.costs import LEVELS

NOW = Calendar()
TERMS = Terms(NOW)
CREATION, TALLY = RULE_SETS["combined"].creation.procedure, RULE_SETS["combined"].play
PUSH = RULE_SETS["20-below"].play


def dice(*faces):
    faces = iter(faces)
    return lambda sides: next(faces)


@pytest.mark.parametrize(
    ("rules", "given", "pool", "wealth"),
    [
        ("combined", None, 2, 3),
        ("combined", 1, 1, 1),
        ("combined", 0, 2, 0),
        ("combined", 6, 6, 6),
        ("20-below", None, 2, 0),
        ("20-below", 5, 5, 5),
        ("tag-and-tally", None, None, 3),
        ("tag-and-tally", 0, None, 0),
    ],
)
def test_starting_wealth(rules, given, pool, wealth):
    purse = RULE_SETS[rules].new_purse(given, "at", NOW)
    assert (purse.pool, purse.wealth, purse.income) == (pool, wealth, wealth)


def test_the_published_suit_is_refused_and_the_smg_is_rolled_for():
    with pytest.raises(Barred, match="gap of 3"):
        CREATION.purchase(Purse(3, 3, pool=2), 5, TERMS)
    assert CREATION.purchase(Purse(3, 3, pool=2), 3, TERMS).check.number == 8


@pytest.mark.parametrize(
    ("pool", "cost", "faces", "left"),
    [
        (4, 4, (4, 6), 4),
        (4, 4, (5, 6), 3),
        (4, 4, (10, 10), 2),
        (4, 0, (9, 9), 3),
        (3, 5, (9, 9), 1),
        (3, 5, (10, 10), 0),
        (1, 1, (9, 9), 0),
    ],
)
def test_what_creation_takes_from_the_pool(pool, cost, faces, left):
    result = CREATION.purchase(Purse(3, 3, pool=pool), cost, TERMS).resolve(dice(*faces))
    assert (result.purse.pool, result.purse.wealth, result.traded) == (left, 3, True)


def test_the_published_smartphone():
    deal = TALLY.purchase(Purse(3, 3), 3, TERMS)
    result = deal.resolve(dice(12))
    assert (deal.check.dc, result.traded, result.owes) == (9, True, True)


def test_cost_0_is_free_even_at_wealth_0_in_debt():
    assert TALLY.purchase(Purse(0, 0, debt=Debt("Car", 0, 0, 1)), 0, TERMS).check is None


def test_checks_use_wealth_leaves_purchases_at_level_3():
    terms = Terms(NOW, frozenset([HouseRule.CHECKS_USE_WEALTH]))
    assert TALLY.sale(Purse(5, 5), 2, terms).check.dc == 18
    assert TALLY.purchase(Purse(5, 5), 5, terms).check.dc == 9


@pytest.mark.parametrize(("cost", "wealth"), [(2, 3), (3, 4), (4, 4)])
def test_sales_need_value(cost, wealth):
    deal = TALLY.sale(Purse(3, 3), cost, Terms(NOW, frozenset([HouseRule.SALES_NEED_VALUE])))
    assert deal.resolve(dice(20)).purse.wealth == wealth
    assert bool(deal.warning) == (wealth == 3)


def test_the_published_push():
    assert PUSH.purchase(Purse(3, 3), 6, TERMS).check.number == 10


@pytest.mark.parametrize(
    ("wealth", "index", "faces", "left"),
    [
        (3, 3, (5, 5), 3),
        (3, 3, (5, 6), 2),
        (3, 3, (10, 10), 2),
        (1, 1, (9, 9), 1),
        (3, 4, (1, 2), 0),
        (3, 5, (1, 2), 0),
        (3, 5, (1, 1), 3),
        (1, 6, (1, 1), 0),
    ],
)
def test_what_a_push_leaves(wealth, index, faces, left):
    result = PUSH.purchase(Purse(wealth, wealth), 5, Terms(NOW, index=index)).resolve(dice(*faces))
    assert (PUSH.wealth(result.purse, NOW), result.traded) == (left, True)
    assert PUSH.wealth(result.purse, Calendar(month=1)) == wealth


@pytest.mark.parametrize(("wealth", "cost"), [(0, 3), (0, 5), (1, 5), (1, 6)])
def test_a_push_too_far_is_refused(wealth, cost):
    with pytest.raises(Barred, match="more than two above"):
        PUSH.purchase(Purse(wealth, wealth), cost, TERMS)


@pytest.mark.parametrize(
    ("wealth", "cost", "index", "needs_gm"),
    [
        (0, 1, None, True),
        (1, 2, None, True),
        (1, 3, None, False),
        (5, 6, None, True),
        (3, 4, 6, True),
        (3, 4, None, False),
    ],
)
def test_which_pushes_need_a_gm(wealth, cost, index, needs_gm):
    deal = PUSH.purchase(Purse(wealth, wealth), cost, Terms(NOW, index=index))
    assert bool(deal.needs_gm) == needs_gm


@pytest.mark.parametrize(("currency", "first"), [("dollars", 100), ("gold", 10)])
def test_prices_to_levels(currency, first):
    assert LEVELS.cost_of(Price(0, currency)) == 0
    assert LEVELS.cost_of(Price(0.01, currency)) == 1
    for level in range(1, 6):
        top = first * 10 ** (level - 1)
        assert LEVELS.cost_of(Price(top, currency)) == level
        assert LEVELS.cost_of(Price(top + 0.5, currency)) == level + 1
