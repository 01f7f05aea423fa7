"""A GM's settings for automatic sessions."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from bot.catalog.catalog import Catalog, index_names
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.schedule import Schedule
from bot.services.core.context import unknown
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.sessions import sessions
from bot.text import checked_name, count, echo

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


@cache
def zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones())}


@cache
def _zone_index() -> Catalog:
    return index_names(name.replace("_", " ") for name in zones().values())


def find_zones(typed: str) -> list[str]:
    found = _zone_index().search(typed.replace("_", " "), hidden=False)
    return [item.name.replace(" ", "_") for item in found]


def parse_zone(typed: str) -> str:
    if zone := zones().get(typed.strip().lower().replace(" ", "_")):
        return zone
    problem = f"{echo(typed)} is not a time zone that I know."
    raise unknown(problem, "Give one such as `Europe/London`.", "timezone", find_zones(typed))


def _parse_time(typed: str) -> time:
    if match := _CLOCK.fullmatch(typed.strip().lower()):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise Refusal(f"{echo(typed)} is not a time. Give one such as `19:00` or `7:30pm`.")


def _parse_date(typed: str, today: date) -> date:
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        raise Refusal(f"{echo(typed)} is not a date. Write it like `{today}`.") from None
    if not today <= day <= today + FURTHEST:
        raise Refusal(f"{day} is not within the next two years. Today is {today}.")
    return day


def _weekly(old: Schedule | None, plan: Plan, zone: str, now: int) -> Schedule:
    local = datetime.fromtimestamp(now, ZoneInfo(zone))
    at = _parse_time(plan.time) if plan.time else old.at if old else None
    first = _parse_date(plan.first, local.date()) if plan.first else None
    if first and plan.weekday not in (None, WEEKDAYS[first.weekday()]):
        raise Refusal(f"{first} is a {WEEKDAYS[first.weekday()]}, not a {plan.weekday}.")
    if at and not first and old and plan.weekday in (None, WEEKDAYS[old.first.weekday()]):
        first = old.first
    elif at and not first and plan.weekday:
        earliest = local.date() + timedelta(days=at <= local.time())
        first = earliest + timedelta(days=(WEEKDAYS.index(plan.weekday) - earliest.weekday()) % 7)
    if at is None or first is None:
        raise Refusal("A schedule needs a `weekday` and a `time`, such as Friday and `19:00`.")
    schedule = replace(old, first=first, at=at) if old else Schedule(first, at)
    minutes = round(60 * plan.length) if plan.length else schedule.minutes
    schedule = replace(schedule, every=plan.every or schedule.every, minutes=minutes)

    skips = {day for day in schedule.skips if day >= local.date() and schedule.falls_on(day)}
    if plan.skip:
        upcoming = datetime.fromtimestamp(schedule.next_start(now, zone), local.tzinfo).date()
        day = upcoming if plan.skip.lower() == "next" else _parse_date(plan.skip, local.date())
        if not schedule.falls_on(day):
            raise Refusal(f"No session falls on {day}. The next is on {upcoming}.")
        skips ^= {day}
    return replace(schedule, skips=tuple(sorted(skips)))


def describe(campaign: Campaign, now: int) -> list[str]:
    lines = ["There is no weekly schedule; a weekday and a time set one."]
    if weekly := campaign.schedule:
        often = "every week" if weekly.every == 1 else f"every {weekly.every} weeks"
        zone = campaign.timezone
        upcoming = datetime.fromtimestamp(weekly.next_start(now, zone), ZoneInfo(zone))
        lines = [
            f"Sessions start on {WEEKDAYS[weekly.first.weekday()]} at {weekly.at:%H:%M} "
            f"{zone}, {often}, and last {weekly.minutes / 60:g} h. The next is on "
            f"{upcoming.date()}."
        ]
        if weekly.skips:
            days = ", ".join(map(str, weekly.skips[:10]))
            lines.append(f"Skipping {count(len(weekly.skips), 'date')}: {days}.")
    if not campaign.follows_events:
        return [*lines, "Discord events start no session."]
    words = f"“{campaign.event_word}” or “{campaign.name}”"
    return [*lines, f"A Discord event with {words} in its name starts a session."]


async def schedule(work: UnitOfWork, plan: Plan) -> list[str]:
    """Returns the settings to show the GM, if they changed nothing for the table to hear."""
    work.require_gm()
    campaign, now = work.campaign, work.caller.now
    if plan.timezone:
        campaign = replace(campaign, timezone=parse_zone(plan.timezone))
    if plan.off:
        campaign = replace(sessions.open_ended(campaign), schedule=None)
    elif any((plan.weekday, plan.time, plan.every, plan.length, plan.first, plan.skip)):
        weekly = _weekly(campaign.schedule, plan, campaign.timezone, now)
        campaign = replace(campaign, schedule=weekly)
    if plan.event_word is not None:
        word = checked_name(plan.event_word, "word")
        campaign = replace(campaign, event_word=word, follows_events=True)
    if plan.events is not None:
        campaign = replace(campaign, follows_events=plan.events)
    if campaign == work.campaign:
        return describe(campaign, now)
    work.save(sessions.with_next_wake(campaign, now))
    work.announce(describe(campaign, now))
    return []
