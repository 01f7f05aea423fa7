"""The benchmark, and the stand-in Discord that it shares with the tests."""
