"""A weekly game night, kept in local time."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

MAX_WEEKS = 12
MAX_MINUTES = 24 * 60


class Schedule(Struct, frozen=True):
    first: date  # Fixes the weekday, and which weeks count.
    at: time
    every: Annotated[int, Meta(ge=1, le=MAX_WEEKS)] = 1
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] = 240
    skips: tuple[date, ...] = ()
    # The GM gave no date, so `first` was the next such weekday. None: format 1 did not say.
    first_is_soonest: bool | None = None

    def falls_on(self, day: date) -> bool:
        return day >= self.first and (day - self.first).days % (7 * self.every) == 0

    def start_on(self, day: date, timezone: str) -> int:
        return int(datetime.combine(day, self.at, ZoneInfo(timezone)).timestamp())

    def _end_on(self, day: date, timezone: str) -> int:
        return self.start_on(day, timezone) + 60 * self.minutes

    def upcoming_skips(self, now: int, timezone: str) -> tuple[date, ...]:
        """The skipped dates whose session would not be over yet."""
        return tuple(day for day in self.skips if self._end_on(day, timezone) > now)

    def sessions(self, now: int, timezone: str) -> Iterator[tuple[int, int]]:
        """The start and end of each session that is on now or still to come."""
        zone, step = ZoneInfo(timezone), timedelta(weeks=self.every)
        past = (datetime.fromtimestamp(now, zone).date() - self.first) // step
        for nth in count(max(0, past - 1)):
            day = self.first + nth * step
            if day not in self.skips and (end := self._end_on(day, timezone)) > now:
                yield self.start_on(day, timezone), end

    def next_start(self, now: int, timezone: str) -> int:
        return next(start for start, _ in self.sessions(now, timezone) if start > now)
