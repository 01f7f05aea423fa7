"""d20 Modern's odds and tables, against brute force over the dice."""

from fractions import Fraction
from itertools import product

import pytest

from bot.rules.d20_modern.costs import PURCHASE_DCS
from bot.rules.procedure import Barred, Terms
from bot.rules.purse import Calendar, Purse
from bot.rules.rulesets import RULE_SETS
from bot.rules.scale import Price

PLAY, TERMS = RULE_SETS["d20-modern"].play, Terms(Calendar())


def dice(*faces):
    faces = iter(faces)
    return lambda sides: next(faces)


def loss(bonus, dc, first, second):
    gap = dc - bonus
    by_gap = 0 if gap <= 0 else 1 if gap <= 10 else first if gap <= 15 else first + second
    return by_gap + (dc >= 15)


def test_the_odds_and_the_loss_for_every_bonus_and_dc():
    for bonus, dc in product(range(100), PURCHASE_DCS.costs):
        passing = [face for face in range(1, 21) if face + bonus >= dc]
        if not passing or (bonus == 0 and dc >= 10):
            with pytest.raises(Barred):
                PLAY.purchase(Purse(bonus, 0), dc, TERMS)
            continue
        deal, left = (
            PLAY.purchase(Purse(bonus, 0), dc, TERMS),
            max(0, bonus - loss(bonus, dc, 2, 5)),
        )
        if dc <= bonus:
            assert (deal.check, deal.resolve(dice()).purse.wealth) == (None, left)
            continue
        assert deal.check.odds == Fraction(len(passing), 20)
        for face in range(1, 21):
            result, passes = deal.resolve(dice(face, 2, 5)), face in passing
            assert (result.traded, result.purse.wealth) == (passes, left if passes else bonus)


def test_a_sale_gains_what_buying_at_its_value_would_lose():
    for bonus, dc in product(range(100), PURCHASE_DCS.costs):
        after = PLAY.sale(Purse(bonus, 0), dc, TERMS).resolve(dice(2, 5)).purse
        assert after.wealth == min(99, bonus + loss(bonus, dc - 3, 2, 5))


@pytest.mark.parametrize(
    ("ranks", "modifier", "face", "gain"),
    [(0, 0, 9, 0), (0, 0, 10, 1), (0, 0, 14, 1), (0, 0, 15, 2), (0, 5, 20, 4), (1, 0, 1, 1)]
    + [(ranks, 0, 1, gain) for ranks, gain in ((5, 1), (6, 2), (15, 3), (16, 4), (21, 5), (23, 5))],
)
def test_a_new_level(ranks, modifier, face, gain):
    purse = Purse(10, 0, own={"Profession ranks": ranks, "Profession modifier": modifier})
    assert PLAY.roll_arc(purse, TERMS, dice(face)).purse.wealth == 10 + gain


@pytest.mark.parametrize(
    ("dollars", "dc"),
    [(0, 0), (0.01, 2), (5, 2), (5.01, 3), (90, 9), (900, 17), (901, 18), (1_200, 18), (1e14, 81)],
)
def test_a_price_takes_the_lowest_dc_that_covers_it(dollars, dc):
    assert PURCHASE_DCS.cost_of(Price(dollars)) == dc
    assert PURCHASE_DCS.cost_of(Price(dollars / 20, "gold")) == dc


def test_the_words_for_each_bonus():
    tops = {0: "Impoverished", 4: "Struggling", 10: "Middle class", 15: "Affluent", 20: "Wealthy"}
    for bonus in range(100):
        word = next((w for top, w in (tops | {30: "Rich"}).items() if bonus <= top), "Very rich")
        assert PLAY.describe_wealth(Purse(bonus, 0), Calendar()) == f"{bonus} · {word}"
