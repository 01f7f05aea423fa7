"""From the days and times that a GM types to a weekly schedule."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.errors import Refusal, Unclear
from bot.model.schedule import Schedule
from bot.text import echo

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
FURTHEST = timedelta(days=2 * 366)
_CLOCK = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?m\.?)?", re.ASCII)


@dataclass(frozen=True)
class Plan:
    """What the GM gave. None leaves a setting as it is."""

    weekday: str | None = None
    time: str | None = None
    timezone: str | None = None
    every: int | None = None
    length: float | None = None
    first: str | None = None
    skip: str | None = None
    off: bool | None = None
    events: bool | None = None
    event_word: str | None = None


def _parse_time(typed: str) -> time:
    text = typed.strip().lower()
    if match := _CLOCK.fullmatch(text):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and half and 1 <= hour <= 12:
            return time(hour % 12 + 12 * (half == "p"), minute)
        if minute < 60 and not half and hour < 24:
            if hour >= 12 or text.startswith("0") or "h" in text:  # Only a 24-hour clock does so.
                return time(hour, minute)
            both = [f"{hour}:{minute:02}am", f"{hour}:{minute:02}pm"]
            raise Unclear(f"Is {echo(typed)} in the morning or the evening?", "time", both)
    raise Refusal(f"{echo(typed)} is not a time. Give one such as `19:00` or `7:30pm`.")


def _parse_date(typed: str, today: date) -> date:
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        raise Refusal(f"{echo(typed)} is not a date. Write it like `{today}`.") from None
    if not today <= day <= today + FURTHEST:
        raise Refusal(f"{day} is not within the next two years. Today is {today}.")
    return day


def _date_of(moment: int, zone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()


def _to_nearest(day: date, weekday: int) -> timedelta:
    """From a day to the nearest of this weekday: up to three days either way."""
    return timedelta(days=(weekday - day.weekday() + 3) % 7 - 3)


def _soonest(schedule: Schedule, weekday: int, zone: str, now: int) -> Schedule:
    """Beginning on the first such weekday whose start is still to come."""
    today = _date_of(now, zone)
    earliest = today + timedelta(days=schedule.start_on(today, zone) <= now)
    first = earliest + timedelta(days=(weekday - earliest.weekday()) % 7)
    return replace(schedule, first=first, first_is_soonest=True)


def _moved(
    old: Schedule, new: Schedule, weekday: int, old_zone: str, zone: str, now: int
) -> Schedule:
    """`new` with its first date, when the GM changes a schedule and gives none."""
    has_begun, we_chose = old.start_on(old.first, old_zone) <= now, old.first_is_soonest
    if we_chose is None:
        we_chose = old.first == _soonest(old, old.first.weekday(), old_zone, now).first
    if weekday == old.first.weekday():
        # A first date that we chose follows the time and zone, unless a skip relies on its week.
        follows = we_chose and not has_begun and (old.every == 1 or not old.skips)
        return _soonest(new, weekday, zone, now) if follows else new
    if old.every == 1 and (has_begun or we_chose):
        return _soonest(new, weekday, zone, now)
    upcoming = _date_of(replace(old, skips=()).next_start(now, old_zone), old_zone)
    return replace(new, first=upcoming + _to_nearest(upcoming, weekday), first_is_soonest=False)


def _dated(old: Schedule | None, plan: Plan, old_zone: str, zone: str, now: int) -> Schedule:
    """With the plan's time and first date."""
    at = _parse_time(plan.time) if plan.time else old.at if old else None
    if at is None or not (old or plan.first or plan.weekday):
        raise Refusal("A schedule needs a `weekday` and a `time`, such as Friday and `19:00`.")
    today = _date_of(now, zone)
    new = replace(old, at=at) if old else Schedule(today, at)
    if plan.first:
        first = _parse_date(plan.first, today)
        if plan.weekday not in (None, WEEKDAYS[first.weekday()]):
            raise Refusal(f"{first} is a {WEEKDAYS[first.weekday()]}, not a {plan.weekday}.")
        return replace(new, first=first, first_is_soonest=False)
    weekday = WEEKDAYS.index(plan.weekday) if plan.weekday else new.first.weekday()
    if old:
        return _moved(old, new, weekday, old_zone, zone, now)
    return _soonest(new, weekday, zone, now)


def _with_skips(schedule: Schedule, days: set[date]) -> Schedule:
    return replace(schedule, skips=tuple(sorted(filter(schedule.falls_on, days))))


def _toggled(schedule: Schedule, typed: str, zone: str, now: int) -> Schedule:
    """With a date skipped, or put back if it was."""
    upcoming = _date_of(schedule.next_start(now, zone), zone)
    day = upcoming if typed.strip().lower() == "next" else _parse_date(typed, _date_of(now, zone))
    if not schedule.falls_on(day):
        raise Refusal(f"No session falls on {day}. The next is on {upcoming}.")
    return _with_skips(schedule, set(schedule.skips) ^ {day})


def weekly(old: Schedule | None, plan: Plan, old_zone: str, zone: str, now: int) -> Schedule:
    """The schedule after a plan, or after a change of time zone, for which the plan is empty."""
    new = _dated(old, plan, old_zone, zone, now)
    minutes = round(60 * plan.length) if plan.length else new.minutes
    new = replace(new, every=plan.every or new.every, minutes=minutes)
    skips = set(new.skips)
    if old and (shift := _to_nearest(old.first, new.first.weekday())):
        skips = {day + shift for day in old.upcoming_skips(now, old_zone)}
    new = _with_skips(new, skips)
    if plan.skip:
        new = _toggled(new, plan.skip, zone, now)
    return replace(new, skips=new.upcoming_skips(now, zone))
