"""Starting and ending a session, by a GM's hand or a trigger's."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.kinds import Kind
from bot.model.session import Roster, Session
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.services.sessions import rosters
from bot.services.shops import restocking
from bot.services.trade import debts
from bot.text import fit


def open_ended(campaign: Campaign) -> Campaign:
    """With sessions that the schedule no longer ends."""
    for session in campaign.sessions:
        campaign = campaign.with_session(replace(session, ends_at=None))
    return campaign


def _where(sessions: list[Session]) -> str:
    return fit([f"<#{s.channel_id}>" for s in sessions if s.channel_id], 1_000, ", ")


async def _audience(work: UnitOfWork, session: Session) -> int:
    """Of the channel where the session's prompts go."""
    channel_id = work.caller.channel_id or session.channel_id
    home = channel_id or await outbox.home_channel(work.campaign, work.records)
    return work.caller.channels.audience_of(home)


async def _listed(work: UnitOfWork, session: Session) -> list[Character]:
    """Those whom a prompt may have to name."""
    among = await (
        rosters.roster(work, session) if session.is_sign_up else work.records.unsettled()
    )
    return await work.known_to(await _audience(work, session), among)


def _due(campaign: Campaign, session: Session, characters: list[Character]) -> tuple[int, ...]:
    return tuple(c.id for c in characters if campaign.debt_roll_due(c, session.number))


def _in_creation(characters: list[Character]) -> tuple[int, ...]:
    return tuple(character.id for character in characters if character.in_creation)


def _prompt(work: UnitOfWork, kind: Kind, session: Session, detail: Detail, public: bool) -> None:
    about = None if kind is Kind.SESSION_STARTED else session.entry
    detail = replace(detail, sign_up=session.is_sign_up)
    elsewhere = session.is_sign_up and session.channel_id != work.caller.channel_id
    entry = work.record(
        kind, detail=detail, about=about, session=session.number, public=public and not elsewhere
    )
    if public and elsewhere:
        work.post(entry, session.channel_id)


async def start(work: UnitOfWork, roster: Roster | None = None) -> None:
    work.require_gm()
    campaign, now, here = work.campaign, work.caller.now, work.caller.channel_id
    under_way = [session for session in campaign.sessions if session.is_under_way(now)]
    session = next((s for s in under_way if s.channel_id in (None, here)), None)
    if session and roster in (None, "sign-up" if session.is_sign_up else "everyone"):
        await _show_again(work, session)
    elif session:
        raise Refusal(
            f"Session {session.number} is under way, with the other kind of roster. "
            "`/gm session end` ends it."
        )
    elif (roster or campaign.roster) == "sign-up":
        await begin(work, here or 0)
    elif under_way:
        raise Refusal(
            f"A session for everyone cannot start while sign-up sessions are open, in "
            f"{_where(under_way)}. Give `roster:sign-up`, or end those first."
        )
    else:
        await begin(work, None)


async def _show_again(work: UnitOfWork, session: Session) -> None:
    first, listed = await work.records.entry(session.entry), await _listed(work, session)
    assert first is not None
    named = await work.records.characters([*first.detail.due, *first.detail.defaulted])
    known = {each.id for each in await work.known_to(work.audience, list(named.values()))}
    due = [i for i in first.detail.due if i in known] + [*_due(work.campaign, session, listed)]
    detail = Detail(
        due=tuple(dict.fromkeys(due)),
        defaulted=tuple(i for i in first.detail.defaulted if i in known),
        in_creation=_in_creation(listed),
    )
    _prompt(work, Kind.SESSION_SHOWN, session, Detail() if session.is_sign_up else detail, True)


async def _stranded(work: UnitOfWork, sessions: list[Session]) -> Session | None:
    """One whose channel is now another campaign's, or else, if the GM agrees, cannot be found."""
    lost, channels = None, work.caller.channels
    for session in sessions:
        places = channels.places_of(session.channel_id)
        if not places or channels.is_archived(session.channel_id):
            lost = lost or session
        elif (await work.at(places)).campaign.id != work.campaign.id:
            return session
    if lost:
        work.ask(
            f"No session is open here. Session {lost.number} is open in <#{lost.channel_id}>, "
            "which is deleted, archived or hidden from me.",
            "End it here",
        )
    return lost


async def end(work: UnitOfWork) -> None:
    work.require_gm()
    still_open = [session for session in work.campaign.sessions if session.is_open]
    for channel_id in (work.caller.channel_id, None, 0):
        if session := next((s for s in still_open if s.channel_id == channel_id), None):
            return await finish(work, session)
    if session := await _stranded(work, still_open):
        others = tuple(each for each in work.campaign.sign_ups if each != session)
        work.save(replace(work.campaign, sign_ups=others))
        return await finish(work, replace(session, channel_id=work.caller.channel_id or 0))
    if still_open:
        raise Refusal(f"No session is open here. End one in its own channel: {_where(still_open)}.")
    raise Refusal("No session is open. `/gm session start` begins one.")


def _make_room(campaign: Campaign) -> Campaign:
    """Forget the channel whose session ended longest ago."""
    if len(campaign.sign_ups) <= limits.OPEN_SESSIONS:
        return campaign
    oldest = min(campaign.sign_ups, key=lambda session: (session.is_open, session.started_at))
    if oldest.is_open:
        raise Refusal(
            f"The limit is {limits.OPEN_SESSIONS} open sessions. `/gm session end` ends one."
        )
    return replace(campaign, sign_ups=tuple(s for s in campaign.sign_ups if s != oldest))


async def _still_hindering(work: UnitOfWork, campaign: Campaign) -> dict[str, int]:
    """The failed sales of each session that is still some character's latest."""
    party = await work.records.party() if campaign.failed_sales else []
    latest = {"", *(str(character.last_sign_up) for character in party)}
    return {k: n for k, n in campaign.failed_sales.items() if k.partition("\n")[2] in latest}


async def begin(
    work: UnitOfWork,
    channel_id: int | None,
    ends_at: int | None = None,
    event: tuple[int, int] | None = None,
) -> None:
    """A sign-up session in this channel, or with None, a session for everyone."""
    for old in work.campaign.sessions:
        if old.is_open and (channel_id is None or old.channel_id in (None, channel_id)):
            # When everyone plays next, its rolls join the prompt below: one ping each.
            await finish(work, old, prompt=channel_id is not None)
    places = None if channel_id is None else work.caller.channels.places_of(channel_id)
    await restocking.restock_for_session(work, places)
    unpaid = (
        [] if channel_id is not None else [c for c in await work.records.unsettled() if c.unpaid]
    )
    for character in unpaid:
        debts.default(work, character)
    campaign, number = work.campaign, work.campaign.sessions_held + 1
    session = Session(number, work.next_number, work.caller.now, ends_at, event, None, channel_id)
    campaign = _make_room(replace(campaign, sessions_held=number).with_session(session))
    if session.is_sign_up:
        work.save(replace(campaign, failed_sales=await _still_hindering(work, campaign)))
        _prompt(work, Kind.SESSION_STARTED, session, Detail(), True)
        return
    calendar = replace(campaign.calendar, session=campaign.calendar.session + 1)
    work.save(replace(campaign, calendar=calendar, failed_sales={}))
    listed, defaulted = await _listed(work, session), {character.id for character in unpaid}
    detail = Detail(
        due=_due(work.campaign, session, listed),
        defaulted=tuple(character.id for character in listed if character.id in defaulted),
        in_creation=_in_creation(listed),
    )
    by_hand = work.caller.user_id is not None
    _prompt(work, Kind.SESSION_STARTED, session, detail, by_hand or bool(detail.due))


async def finish(work: UnitOfWork, session: Session, *, prompt: bool = True) -> None:
    work.save(work.campaign.with_session(replace(session, ended_at=work.caller.now)))
    due = _due(work.campaign, session, await _listed(work, session)) if prompt else ()
    audience, includes = await _audience(work, session), work.caller.channels.includes
    if session.channel_id:
        audience = work.caller.channels.audience_of(session.channel_id)
    heard = await work.records.audiences_since(session.entry)
    recapped = tuple(each for each in heard if includes(each, audience))
    by_hand = prompt and work.caller.user_id is not None
    deeds = work.records.deeds
    public = by_hand or due or await deeds(session.number, session.entry, work.last_entry, recapped)
    _prompt(work, Kind.SESSION_ENDED, session, Detail(due=due, recapped=recapped), bool(public))
