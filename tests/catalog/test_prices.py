import pytest

from bot.catalog.prices import read_typed_cost
from bot.errors import Refusal
from bot.rules.rulesets import SCALES
from bot.rules.scale import Price

LEVELS = {
    0: ["0", "Free", "$0", "0 gp"],
    1: ["1", "11", "100", "1 cp", "2 gp 5 sp", "½ gp", "$.75", "$ 1.50 per box of 50", "100 sp"],
    2: ["$100.50", "200-400", "$200–400", "9 gp, 11 sp", "35 gp", "2 pp", "21 ep", "11 (gp)"],
    3: ["Expensive", "3 (Expensive)", "level 3", "$1,200", "1.5k", "R 3,200", "1.234,50 €"],
    4: ["very-expensive", "15,000+", "20 000 zł", "CHF 10'001", "5 sp to 2,000 gp", "12k credits"],
    5: ["1e+06", "1,00,001", "0.5 MCr", "100,000 gold pieces"],
    6: ["6", "unique", "PRICELESS", "$2M", "1.250 million", "1.000.001"],
}
NOT_COSTS = "|varies|--|-5|+50 gp|2d6 gp|5 kg|50%|400-200|2024-01-05|1,2,3|5/10|2 (Expensive)"


def level_of(text, currency):
    return read_typed_cost(text, currency, SCALES["levels"])[0]


@pytest.mark.parametrize(("text", "level"), [(t, n) for n, texts in LEVELS.items() for t in texts])
def test_reads_what_people_type(text, level):
    assert level_of(text, "dollars") == level


def test_only_a_price_without_a_unit_is_in_the_campaigns_currency():
    assert [level_of(text, "gold") for text in ("50", "$50", "5", "5.5")] == [2, 1, 5, 1]


@pytest.mark.parametrize("text", [*NOT_COSTS.split("|"), "2 for 500 gp", "5 gp or 50 sp", "$5 gp"])
def test_refuses_what_is_no_cost(text):
    with pytest.raises(Refusal, match="level from 0 to 6"):
        level_of(text, "dollars")


def test_refuses_a_dot_that_could_mean_either():
    with pytest.raises(Refusal, match="thousands or decimals"):
        level_of("1.500", "dollars")


def test_a_number_just_above_the_levels_is_taken_for_a_slip():
    with pytest.raises(Refusal, match="Levels run from 0 to 6"):
        level_of("8", "dollars")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("8", (8, None)),
        ("DC 15", (15, None)),
        ("Moderate", (18, None)),
        ("$500", (15, Price(500, "dollars", "$500"))),
        ("25 gp", (15, Price(25, "gold", "25 gp"))),
    ],
)
def test_under_purchase_dcs(text, read):
    assert read_typed_cost(text, "dollars", SCALES["purchase-dcs"]) == read


def test_a_bare_number_past_the_highest_purchase_dc_is_not_taken_for_a_price():
    with pytest.raises(Refusal, match=r"For a price, write `\$500`"):
        read_typed_cost("500", "dollars", SCALES["purchase-dcs"])
