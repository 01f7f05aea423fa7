"""Telling a command that is late from a host whose clock is wrong."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.ui.interaction.lateness import LATE_IN_A_ROW, Lateness

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ROUND_TRIP = 0.2


@pytest.fixture
def is_checked(monkeypatch):
    """Whether Discord is asked about a command that looks this old. It says that it is alive."""
    monkeypatch.setattr(discord.utils, "utcnow", lambda: NOW)
    lateness = Lateness()

    def aged(seconds):
        return SimpleNamespace(created_at=NOW - timedelta(seconds=seconds))

    def is_checked(age):
        if suspect := lateness.is_suspect(aged(age)):
            lateness.was_fresh(aged(age + ROUND_TRIP))
        return suspect

    return is_checked


def test_commands_that_are_late_now_and_then_hide_no_expired_one(is_checked):
    for _ in range(2 * LATE_IN_A_ROW):
        assert (is_checked(0.1), is_checked(2.6)) == (False, True)
    assert is_checked(3.5)


@pytest.mark.parametrize("error", [-3600, -2.5, 2.5, 3.5, 3600])
def test_a_wrong_clock_is_learned(is_checked, error):
    assert is_checked(error)
    for _ in range(LATE_IN_A_ROW):
        is_checked(error)
    assert not is_checked(error + 0.3)
    assert is_checked(error + 3.1)
