"""Who is in a sign-up session. It starts for each character as they join."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail, signed_up
from bot.model.kinds import Kind
from bot.model.session import Session
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import debts
from bot.text import bold


async def roster(context: Context, session: Session) -> list[Character]:
    ids = signed_up(await context.records.sequels(session.entry))
    found = await context.records.characters(ids)
    return [found[i] for i in ids if i in found and not found[i].retired]


async def open_session(context: Context, entry: int) -> Session:
    """The sign-up session that a prompt's button is for."""
    prompt = await context.records.entry(entry)
    session = context.campaign.session_numbered(prompt.session) if prompt else None
    if not (session and session.is_open and session.is_sign_up):
        raise Refusal("That session has ended. A GM starts the next with `/gm session start`.")
    return session


async def join(work: UnitOfWork, entry: int) -> None:
    await _join(work, await open_session(work, entry), await work.character(None))


async def add(work: UnitOfWork, entry: int, character_ids: Sequence[int]) -> None:
    work.require_gm("change the roster")
    for character_id in character_ids:
        await _join(work, await open_session(work, entry), await work.in_play(character_id))


async def _join(work: UnitOfWork, session: Session, character: Character) -> None:
    campaign, who = work.campaign, bold(character.name)
    current = campaign.session_numbered(character.last_sign_up) if character.on_roster else None
    if current == session:
        raise Refusal(f"{who} is already in this session. `/character use` switches characters.")
    if current and current.is_under_way(work.caller.now):
        raise Refusal(
            f"{who} is in session {current.number}, in <#{current.channel_id}>. They can join "
            "another once it ends, or once a GM drops them from it."
        )
    sequels = await work.records.sequels(session.entry)
    if len(signed_up(sequels)) >= limits.ROSTER_SIZE:
        raise Refusal(f"A roster holds {limits.ROSTER_SIZE} characters. A GM can drop one.")
    if current and current.is_open:  # Its GM forgot to end it.
        work.record(Kind.LEFT, (character, character), about=current.entry, public=False)
    # A session starts for a character once, however often they are dropped and added.
    is_new = all(s.kind is not Kind.JOINED or s.character_id != character.id for s in sequels)
    defaulted = is_new and character.unpaid is not None
    if is_new:
        character = debts.default(work, character)
    joined = replace(
        character, sign_ups=character.sign_ups + is_new, last_sign_up=session.number, on_roster=True
    )
    detail = Detail(
        due=(joined.id,) * bool(campaign.debt_roll_due(joined)), defaulted=(joined.id,) * defaulted
    )
    work.record(Kind.JOINED, (character, joined), detail=detail, about=session.entry)


async def drop(work: UnitOfWork, entry: int, character_ids: Sequence[int]) -> None:
    work.require_gm("change the roster")
    session = await open_session(work, entry)
    leaving = [each for each in await roster(work, session) if each.id in character_ids]
    if not leaving:
        raise Refusal("They are no longer on the roster. `Roster` shows who is.")
    for character in leaving:
        left = replace(
            character, on_roster=character.on_roster and character.last_sign_up != session.number
        )
        due = work.campaign.debt_roll_due(left)
        detail = Detail(note="Their debt roll stays due, in /debt." if due else "")
        work.record(
            Kind.LEFT, (character, left), detail=detail, about=session.entry, session=session.number
        )


async def choices(context: Context, entry: int) -> tuple[list[Character], dict[int, str]]:
    """Who is on the roster, and the names by id of those who could be added."""
    context.require_gm("change the roster")
    seated = await roster(context, await open_session(context, entry))
    now, sign_ups = context.caller.now, context.campaign.sign_ups
    busy = {session.number for session in sign_ups if session.is_under_way(now)}
    free = [
        c for c in await context.records.party() if not (c.on_roster and c.last_sign_up in busy)
    ]
    return seated, {character.id: character.name for character in free if character not in seated}
