"""Tag and Tally: Wealth checks, sales, debt and cost levels."""
