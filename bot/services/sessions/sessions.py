"""Starting and ending a session, by a GM's hand or a trigger's."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.campaign import Campaign, Session
from bot.model.character import Character
from bot.model.entry import Detail, Kind
from bot.rules import debt
from bot.services.core.unit_of_work import UnitOfWork

SAME_SESSION = 12 * 3600


def with_next_wake(campaign: Campaign, now: int) -> Campaign:
    """With `wake_at` set to the next thing that the schedule has to do."""
    moments = []
    if campaign.schedule:
        moments.append(campaign.schedule.next_start(now, campaign.timezone))
    if campaign.calendar.in_session and campaign.session and campaign.session.ends_at:
        moments.append(campaign.session.ends_at)
    return replace(campaign, wake_at=min(moments, default=None))


def open_ended(campaign: Campaign) -> Campaign:
    """With a session that the schedule no longer ends."""
    session = campaign.session
    return replace(campaign, session=replace(session, ends_at=None) if session else None)


def _due(campaign: Campaign, characters: list[Character]) -> tuple[int, ...]:
    return tuple(c.id for c in characters if campaign.debt_roll_due(c))


def _in_creation(characters: list[Character]) -> tuple[int, ...]:
    return tuple(c.id for c in characters if c.pool is not None)


async def start(work: UnitOfWork) -> None:
    work.require_gm()
    session = work.campaign.session
    is_open = work.campaign.calendar.in_session
    if not (is_open and session and work.caller.now - session.started_at < SAME_SESSION):
        await begin(work)
        return
    first = await work.records.entry(session.entry)
    assert first is not None
    unsettled = await work.records.unsettled()
    detail = replace(
        first.detail,
        due=tuple(dict.fromkeys([*first.detail.due, *_due(work.campaign, unsettled)])),
        in_creation=_in_creation(unsettled),
    )
    work.record(Kind.SESSION_SHOWN, detail=detail, about=session.entry)


async def end(work: UnitOfWork) -> None:
    work.require_gm()
    if not work.campaign.calendar.in_session:
        raise Refusal("No session is open. `/gm session start` begins one.")
    await finish(work)


async def begin(
    work: UnitOfWork, ends_at: int | None = None, event: tuple[int, int] | None = None
) -> None:
    if work.campaign.calendar.in_session:
        await finish(work, prompt=False)  # Its rolls join the prompt below: one ping each.
    unsettled, defaulted = [], []
    for character in await work.records.unsettled():
        if unpaid := character.unpaid:
            step = (character, character := debt.take_debt(character))
            detail = Detail(unpaid.item, note="No choice was made before the next session.")
            work.record(Kind.TOOK_DEBT, step, detail=detail, about=unpaid.entry, public=False)
            defaulted.append(character.id)
        unsettled.append(character)

    campaign, now = work.campaign, work.caller.now
    calendar = replace(campaign.calendar, session=campaign.calendar.session + 1, in_session=True)
    session = Session(work.next_number, now, ends_at, event)
    work.save(
        with_next_wake(replace(campaign, calendar=calendar, session=session, failed_sales={}), now)
    )
    detail = Detail(
        due=_due(work.campaign, unsettled),
        defaulted=tuple(defaulted),
        in_creation=_in_creation(unsettled),
    )
    by_hand = work.caller.user_id is not None
    work.record(Kind.SESSION_STARTED, detail=detail, public=by_hand or bool(detail.due))


async def finish(work: UnitOfWork, *, prompt: bool = True) -> None:
    campaign = work.campaign
    assert campaign.session is not None
    closed = replace(campaign, calendar=replace(campaign.calendar, in_session=False))
    work.save(with_next_wake(closed, work.caller.now))
    unsettled = await work.records.unsettled() if prompt else []
    due = _due(work.campaign, unsettled)
    by_hand = prompt and work.caller.user_id is not None
    public = by_hand or due or await work.records.deeds(campaign.session.entry, work.last_entry)
    work.record(
        Kind.SESSION_ENDED,
        detail=Detail(due=due),
        about=campaign.session.entry,
        public=bool(public),
    )
