"""The games' rules: pure functions over frozen values, with the dice passed in."""
