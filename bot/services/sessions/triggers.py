"""What starts and ends sessions by itself: the schedule, and Discord's scheduled events."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.sessions import sessions
from bot.text import fold

_LETTER = r"[^\W\d_]"


@dataclass(frozen=True)
class Event:
    """One occurrence of a Discord scheduled event."""

    id: int
    planned: int  # A recurring event keeps its id, and moves this.
    name: str
    places: tuple[int, ...]  # Its channel and that channel's category, if it has them.


def event_id(campaign: Campaign) -> int | None:
    """The event whose end ends the open session."""
    event = campaign.session.event if campaign.session and campaign.calendar.in_session else None
    return event[0] if event else None


def _mentions(text: str, words: str) -> bool:
    """As whole words, or their plural: "Ash" is not in "Birthday bash"."""
    pattern = re.escape(words := fold(words))
    if unicodedata.east_asian_width(words[:1] or " ") != "W":  # Wide scripts space no words.
        pattern = rf"(?<!{_LETTER}){pattern}s?(?!{_LETTER})"
    return re.search(pattern, fold(text)) is not None


def campaigns_for(event: Event, campaigns: Sequence[Campaign]) -> list[Campaign]:
    """Which of a server's campaigns an event is a session of."""
    named = [c for c in campaigns if _mentions(event.name, c.name)]
    # "Night Watch" is not also a session of "Night".
    found = [c for c in named if not any(o is not c and _mentions(o.name, c.name) for o in named)]
    if not found and len(campaigns) == 1:
        found = [c for c in campaigns if _mentions(event.name, c.event_word)]
    elif not found:
        by_place = ([c for c in campaigns if p in (c.place_id, c.channel_id)] for p in event.places)
        found = next(filter(None, by_place), [])
    return [campaign for campaign in found if campaign.follows_events]


async def _trigger(
    work: UnitOfWork, began: int, ends_at: int | None = None, event: tuple[int, int] | None = None
) -> None:
    session = work.campaign.session
    same_event = session and event and session.event == event
    if not (session and (same_event or began - session.started_at < sessions.SAME_SESSION)):
        await sessions.begin(work, ends_at, event)
    elif work.campaign.calendar.in_session and not same_event:
        # The session is already open; this trigger's end now ends it too.
        joined = replace(session, ends_at=ends_at or session.ends_at, event=event or session.event)
        work.save(replace(work.campaign, session=joined))


async def event_is_live(work: UnitOfWork, event: Event, *, just_now: bool) -> None:
    now = work.caller.now
    await _trigger(
        work, now if just_now else min(now, event.planned), event=(event.id, event.planned)
    )


async def event_is_over(work: UnitOfWork, ended_id: int) -> None:
    if event_id(work.campaign) == ended_id:
        await sessions.finish(work)


async def keep_schedule(work: UnitOfWork) -> None:
    """Start the session that is on now, if any, and end one whose time is up."""
    campaign, now = work.campaign, work.caller.now
    if campaign.schedule:
        start, end = next(campaign.schedule.sessions(now, campaign.timezone))
        if start <= now:
            await _trigger(work, start, ends_at=end)
    ends_at = work.campaign.session.ends_at if work.campaign.session else None
    if work.campaign.calendar.in_session and ends_at and ends_at <= now:
        await sessions.finish(work)
    work.save(sessions.with_next_wake(work.campaign, now))


async def sleep_through(work: UnitOfWork) -> None:
    """For a server that has removed the bot: no session starts, and no roll lapses."""
    work.save(sessions.with_next_wake(sessions.open_ended(work.campaign), work.caller.now))
