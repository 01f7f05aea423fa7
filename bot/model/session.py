"""Sessions and arcs, as a campaign keeps them."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from bot.model.ids import Snowflake
from bot.rules.purse import Count, Moment

Roster = Literal["everyone", "sign-up"]
SAME_SESSION = 12 * 3600


class Session(Struct, frozen=True, omit_defaults=True):
    number: Count
    entry: Count  # The ledger entry that started it.
    started_at: Moment
    ends_at: Moment | None = None  # When the schedule ends it.
    # The Discord event whose end ends it: its id, and when it was planned for.
    event: tuple[Snowflake, Moment] | None = None
    ended_at: Moment | None = None
    # Where a sign-up session is played, or 0 if that is not known. None: it is for everyone.
    channel_id: Snowflake | None = None

    @property
    def is_open(self) -> bool:
        return self.ended_at is None

    @property
    def is_sign_up(self) -> bool:
        return self.channel_id is not None

    def is_under_way(self, now: int) -> bool:
        """Open, and too recent to be one that the GM forgot to end."""
        return self.is_open and now - self.started_at < SAME_SESSION


class Arc(Struct, frozen=True, dict=True):
    """The end of an arc, while its rolls can still be made."""

    number: Count
    entry: Count
    due: tuple[Count, ...]  # The characters who were offered a roll.

    @cached_property
    def covers(self) -> frozenset[int]:
        return frozenset(self.due)
