"""A GM's settings for automatic sessions."""

from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.sessions import clock_times, sessions
from bot.services.sessions.clock_times import WEEKDAYS, Plan
from bot.services.sessions.time_zones import parse_zone, zone_name
from bot.text import checked_name, count


def describe(campaign: Campaign, now: int) -> list[str]:
    lines = ["There is no weekly schedule; a weekday and a time set one."]
    if weekly := campaign.schedule:
        often = "every week" if weekly.every == 1 else f"every {weekly.every} weeks"
        zone = campaign.timezone
        upcoming = datetime.fromtimestamp(weekly.next_start(now, zone), ZoneInfo(zone))
        lines = [
            f"Sessions start on {WEEKDAYS[weekly.first.weekday()]} at {weekly.at:%H:%M} "
            f"{zone_name(zone)}, {often}, and last {weekly.minutes / 60:g} h. The next is on "
            f"{upcoming.date()}."
        ]
        if skips := weekly.upcoming_skips(now, zone):
            days = ", ".join(map(str, skips[:10]))
            lines.append(f"Skipping {count(len(skips), 'date')}: {days}.")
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
    elif (plan.timezone and campaign.schedule) or any(
        (plan.weekday, plan.time, plan.every, plan.length, plan.first, plan.skip)
    ):
        weekly = clock_times.weekly(
            campaign.schedule, plan, work.campaign.timezone, campaign.timezone, now
        )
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
