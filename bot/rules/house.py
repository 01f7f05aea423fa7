"""House rules: a GM's switches, all off by default."""

from enum import StrEnum


class HouseRule(StrEnum):
    MUST_MEET_DC = "must-meet-dc"
    SALES_NEED_VALUE = "sales-need-value"
    CHECKS_USE_WEALTH = "checks-use-wealth"
    FREE_RETRIES = "free-retries"
    POOL_STAYS_AT_ONE = "pool-stays-at-one"
    FREE_PUSHES = "free-pushes"


EFFECTS = {
    HouseRule.MUST_MEET_DC: "“Success, but” does not pass",
    HouseRule.SALES_NEED_VALUE: "a sale raises Wealth only if the cost is at least your Wealth",
    HouseRule.CHECKS_USE_WEALTH: "sales, debt and arc rolls start from your Wealth, not level 3",
    HouseRule.FREE_RETRIES: "failures do not hinder later tries",
    HouseRule.POOL_STAYS_AT_ONE: "failed rolls never take creation-Wealth below 1",
    HouseRule.FREE_PUSHES: "a push that could add no strain needs no GM",
}
