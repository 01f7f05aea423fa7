"""What starts and ends sessions by itself: the schedule, and Discord's scheduled events."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.session import SAME_SESSION, Session
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.services.sessions import sessions
from bot.services.shops import restocking
from bot.text import fold

_LETTER = r"[^\W\d_]"


@dataclass(frozen=True)
class Event:
    """One occurrence of a Discord scheduled event."""

    id: int
    planned: int  # A recurring event keeps its id, and moves this.
    name: str
    places: tuple[int, ...]  # Its channel and that channel's category, if it has them.


def event_ids(campaign: Campaign) -> list[int]:
    """The events whose ends end its open sessions."""
    return [session.event[0] for session in campaign.sessions if session.is_open and session.event]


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


async def home(context: Context) -> int:
    """The channel of a session that starts by itself, or 0 if there is none yet."""
    return await outbox.home_channel(context.campaign, context.records) or 0


def absorbing(
    campaign: Campaign, channel_id: int, began: int, *, scheduled: bool
) -> Session | None:
    """The session that a trigger at this moment is part of, so that it starts none.

    The schedule does start one after a session that had already ended, such as a trial.
    """
    recent = [each for each in campaign.sessions if began - each.started_at < SAME_SESSION]
    for session in sorted(recent, key=lambda each: not each.is_open):
        if campaign.roster == "sign-up":
            same_table = session.channel_id == channel_id or (
                session.is_open and not session.is_sign_up
            )
        else:
            same_table = session.is_open or not session.is_sign_up
        if same_table and not (scheduled and session.ended_at and session.ended_at <= began):
            return session
    return None


async def _trigger(
    work: UnitOfWork,
    channel_id: int,
    began: int,
    ends_at: int | None = None,
    event: tuple[int, int] | None = None,
) -> None:
    campaign = work.campaign
    if event and any(session.event == event for session in campaign.sessions):
        return
    session = absorbing(campaign, channel_id, began, scheduled=event is None)
    if session is None:
        await sessions.begin(
            work, channel_id if campaign.roster == "sign-up" else None, ends_at, event
        )
    elif session.is_open and session.channel_id in (None, channel_id):
        # This trigger's end now ends it too.
        joined = replace(session, ends_at=ends_at or session.ends_at, event=event or session.event)
        work.save(campaign.with_session(joined))


async def event_is_live(work: UnitOfWork, event: Event, *, just_now: bool) -> None:
    now = work.caller.now
    channel_id = event.places[0] if event.places else await home(work)
    began = now if just_now else min(now, event.planned)
    await _trigger(work, channel_id, began, event=(event.id, event.planned))


async def event_is_over(work: UnitOfWork, ended_id: int) -> None:
    for session in work.campaign.sessions:
        if session.is_open and session.event and session.event[0] == ended_id:
            await sessions.finish(work, session)


async def keep_time(work: UnitOfWork) -> None:
    """Restock what is due, start the session that is on now, and end those whose time is up."""
    campaign, now = work.campaign, work.caller.now
    woke_for = campaign.wake_at or now
    work.save(replace(campaign, wake_at=None))
    await restocking.restock_due(work)
    if campaign.schedule:
        start, end = next(campaign.schedule.sessions(now, campaign.timezone))
        if woke_for <= start <= now:
            await _trigger(work, await home(work), start, ends_at=end)
    for session in work.campaign.sessions:
        if session.is_open and session.ends_at and session.ends_at <= now:
            await sessions.finish(work, session)
    work.save(replace(work.campaign, wake_at=None))


async def sleep_through(work: UnitOfWork) -> None:
    """For a server that has removed the bot: no session starts, and no roll lapses."""
    campaign, now = sessions.open_ended(work.campaign), work.caller.now
    shops = tuple(
        replace(shop, restock_at=restocking.next_restock(shop, now, campaign.timezone))
        for shop in campaign.shops
    )
    work.save(replace(campaign, shops=shops, wake_at=None))
