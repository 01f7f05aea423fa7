"""d20 Modern: the Wealth bonus, and purchase DCs."""
