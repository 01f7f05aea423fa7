"""Noticing an interaction whose three seconds may have passed before it reached us.

A gateway that resumes replays what it missed, and the member may have typed it again by then. The
host's clock may be wrong, so this only suspects; Discord decides.
"""

import discord

SUSPECT_SECONDS = 2


def _age(interaction: discord.Interaction) -> float:
    return (discord.utils.utcnow() - interaction.created_at).total_seconds()


class Lateness:
    def __init__(self) -> None:
        self._usual_age = 0.0  # Of a fresh interaction, by the host's clock.

    def is_suspect(self, interaction: discord.Interaction) -> bool:
        """One that seems to come from the future shows a slow clock, which could hide its age."""
        age = _age(interaction)
        if abs(age - self._usual_age) > SUSPECT_SECONDS:
            return True
        self._usual_age = min(self._usual_age, age)
        return False

    def was_fresh(self, interaction: discord.Interaction) -> None:
        """Discord took an answer to a suspect, so it is the host's clock that is out."""
        self._usual_age = _age(interaction) - SUSPECT_SECONDS / 2
