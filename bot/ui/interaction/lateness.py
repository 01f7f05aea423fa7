"""Noticing an interaction whose three seconds may have passed before it reached us.

A gateway that resumes replays what it missed, and the member may have typed it again by then. The
host's clock may be wrong, so this only suspects; Discord decides.
"""

import discord

SUSPECT_SECONDS = 2
OLDEST_ALIVE = 4  # Discord's three seconds, and the round trip that asked it.
LATE_IN_A_ROW = 10  # So many are a clock that is a little fast, rather than a delay.


def _age(interaction: discord.Interaction) -> float:
    return (discord.utils.utcnow() - interaction.created_at).total_seconds()


class Lateness:
    def __init__(self) -> None:
        self._usual_age = 0.0  # Of a fresh interaction, by the host's clock.
        self._late_ages: list[float] = []  # Of those answered since the last prompt one.

    def is_suspect(self, interaction: discord.Interaction) -> bool:
        """One that seems to come from the future shows a slow clock, which could hide its age."""
        age = _age(interaction)
        if abs(age - self._usual_age) > SUSPECT_SECONDS:
            return True
        self._usual_age = min(self._usual_age, age)
        self._late_ages.clear()
        return False

    def was_fresh(self, interaction: discord.Interaction) -> None:
        """Discord took an answer to a suspect, so it was a little late, or the clock is out."""
        age = _age(interaction)
        if 0 < age - self._usual_age <= OLDEST_ALIVE:
            self._late_ages.append(age)
            if len(self._late_ages) < LATE_IN_A_ROW:
                return
            age = min(self._late_ages)
        self._usual_age = age - SUSPECT_SECONDS / 2
        self._late_ages.clear()
