"""A GM's settings for automatic sessions."""

from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.entry import NOTE_LENGTH, Detail
from bot.model.ids import EVERYONE
from bot.model.kinds import Kind
from bot.model.schedule import Schedule
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.sessions import clock_times, sessions, triggers
from bot.services.sessions.clock_times import WEEKDAYS, Plan
from bot.services.sessions.time_zones import parse_zone, zone_name
from bot.text import checked_name, clip, count

VOICE = "One in a voice channel counts only once someone starts it, and only if I can view there."


def _in_words(campaign: Campaign, now: int, home: int) -> list[str]:
    lines = ["There is no weekly schedule; a weekday and a time set one."]
    if weekly := campaign.schedule:
        often = "every week" if weekly.every == 1 else f"every {weekly.every} weeks"
        zone = campaign.timezone
        start = weekly.next_start(now, zone)
        upcoming = datetime.fromtimestamp(start, ZoneInfo(zone))
        lines = [
            f"Sessions start on {WEEKDAYS[weekly.first.weekday()]} at {weekly.at:%H:%M} "
            f"{zone_name(zone)}, {often}, and last {weekly.minutes / 60:g} h. The next is on "
            f"{upcoming.date()}."
        ]
        if session := triggers.absorbing(campaign, home, start, scheduled=True):
            lines.append(f"If session {session.number} is still open then, it carries on instead.")
        if skips := weekly.upcoming_skips(now, zone):
            days = ", ".join(map(str, skips[:10]))
            lines.append(f"Skipping {count(len(skips), 'date')}: {days}.")
    if not campaign.follows_events:
        return [*lines, "Discord events start no session."]
    words = f"“{campaign.event_word}” or “{campaign.name}”"
    return [*lines, f"A Discord event with {words} in its name starts a session.", VOICE]


async def _describe(context: Context, campaign: Campaign) -> Detail:
    now, home = context.caller.now, await triggers.home(context)
    if not home and context.audience == EVERYONE:
        home = context.caller.channel_id or 0
    start = campaign.schedule.next_start(now, campaign.timezone) if campaign.schedule else None
    note = clip(" ".join(_in_words(campaign, now, home)), NOTE_LENGTH)
    return Detail(note=note, next_start=(start, home) if start else None)


def replanned(context: Context, plan: Plan, zone: str) -> Schedule:
    """Asks before it moves, by whole weeks, a first date that the GM may have given."""
    old, old_zone = context.campaign.schedule, context.campaign.timezone
    new = clock_times.weekly(old, plan, old_zone, zone, context.caller.now)
    if old and old.first_is_soonest is None and not plan.first:
        moved = abs((new.first - old.first).days)
        if moved and moved % 7 == 0:
            context.ask(
                f"That moves the first session from {old.first} to {new.first}. To keep its date, "
                f"use `/gm session schedule first:{old.first}` before this.",
                "Move it",
            )
    return new


async def schedule(work: UnitOfWork, plan: Plan) -> Detail | None:
    """Returns the settings to show the GM, if they changed nothing for the table to hear."""
    work.require_gm()
    campaign = work.campaign
    if plan.timezone:
        campaign = replace(campaign, timezone=parse_zone(plan.timezone))
    if plan.off:
        campaign = replace(sessions.open_ended(campaign), schedule=None)
    elif (plan.timezone and campaign.schedule) or any(
        (plan.weekday, plan.time, plan.every, plan.length, plan.first, plan.skip)
    ):
        campaign = replace(campaign, schedule=replanned(work, plan, campaign.timezone))
    if plan.event_word is not None:
        word = checked_name(plan.event_word, "word")
        campaign = replace(campaign, event_word=word, follows_events=True)
    if plan.events is not None:
        campaign = replace(campaign, follows_events=plan.events)
    if campaign == work.campaign:
        return await _describe(work, campaign)
    if not work.caller.channels.has_bot:
        raise Refusal(
            "Only my commands were added to this server, so I could never start a session here. "
            "Add me again with the host's invite link."
        )
    detail = await _describe(work, campaign)
    work.save(campaign)
    work.record(Kind.CAMPAIGN, detail=detail)
    return None
