"""A character's life: made, readied, renamed and retired."""

from dataclasses import dataclass

from msgspec.structs import asdict, replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail, Entry
from bot.model.ids import EVERYONE
from bot.model.kinds import Kind
from bot.rules.procedure import Feature
from bot.rules.purse import Calendar, Debt, Lifestyle, Purse
from bot.rules.ruleset import begin_play
from bot.services.characters import membership
from bot.services.core import asking, guards
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import kits
from bot.text import bold, checked_name


@dataclass(frozen=True)
class NewCharacter:
    """What the member gave."""

    name: str
    wealth: int | None = None
    lifestyle: Lifestyle = "at"
    destitute: bool = False
    bonus: int | None = None
    player_id: int | None = None


async def _why_a_gm(context: Context, purse: Purse) -> str:
    approvals = context.campaign.approvals
    if await context.records.member(context.user_id):
        return "they have had a character here before"
    if approvals == "unusual" and context.rules.is_richer_than_usual(purse):
        return "they would start richer than usual"
    return "each new character does here" if approvals == "all" else ""


async def create(work: UnitOfWork, new: NewCharacter) -> None:
    if new.player_id not in (None, work.user_id):
        work.require_gm("make a character for another member")
    purse = work.rules.new_purse(new.wealth, new.lifestyle, Calendar(), new.destitute, new.bonus)
    draft = Detail(checked_name(new.name), purse=purse)
    await propose(work, draft, await _why_a_gm(work, purse), new.player_id)


async def propose(
    work: UnitOfWork, draft: Detail, needs_gm: str, player_id: int | None = None
) -> None:
    owner_id = player_id or work.user_id
    await membership.require_free_name(work, draft.name)
    await membership.require_room(work, owner_id)
    if needs_gm and not work.is_gm:
        await asking.request(work, Kind.ASKED_TO_CREATE, replace(draft, note=needs_gm))
    else:
        await _admit(work, owner_id, draft)


async def approve(work: UnitOfWork, request: Entry) -> None:
    owner_id = await asking.asker_of(work, request)
    await membership.require_free_name(work, request.detail.name)
    await membership.require_room(work, owner_id)
    await _admit(work, owner_id, request.detail, request.number)


def _arrived(work: UnitOfWork, draft: Detail) -> Purse:
    """A draft counts time from zero. A debt from a file starts its cycle of rolls here."""
    assert draft.purse is not None
    calendar = work.campaign.calendar

    def here(debt: Debt | None) -> Debt | None:
        faced = calendar.session if debt and debt.earned else 0
        return debt and replace(debt, session=calendar.session, entry=work.next_number, faced=faced)

    purse = draft.purse.carried(Calendar(), calendar)
    return replace(purse, debt=here(purse.debt), unpaid=here(purse.unpaid))


async def _admit(
    work: UnitOfWork, owner_id: int, draft: Detail, approved: int | None = None
) -> None:
    rules, member = work.rules, await work.records.member(owner_id)
    typed_by_owner = owner_id == work.user_id and approved is None
    character = Character(
        **asdict(_arrived(work, draft)),
        id=work.next_number,
        owner_id=owner_id,
        name=draft.name,
        frozen=draft.frozen,
        secret=work.is_gm and typed_by_owner and work.audience != EVERYONE,
    ).with_items(*draft.items)
    if draft.items:  # They come with their gear.
        character = kits.after_trading(work, character)
    started = rules.procedure(character).start(character, work.die)
    character, notes = started.purse, [started.note]
    has_a_usual = not (character.default_wealth or rules.has(Feature.ROLLED_START))
    if has_a_usual and rules.default_wealth and character.wealth != rules.default_wealth:
        notes.insert(0, f"Wealth {character.wealth} is not the usual {rules.default_wealth}.")
    plays_another = bool(member and member.active_id)
    further = plays_another and not typed_by_owner
    if plays_another and typed_by_owner:
        notes.append("Their player now plays them; /character use switches back.")
    detail = Detail(
        note=" ".join(filter(None, notes)), side_rolls=started.side_rolls, further=further
    )
    work.record(Kind.CREATED, (None, character), detail=detail, about=approved)
    if not further:
        work.set_active(owner_id, character)


async def ready(work: UnitOfWork, character: str | None) -> None:
    _begin_play(work, await work.character(character))


async def start_play(work: UnitOfWork, character_id: int) -> None:
    """The button, which stands beside the one for a kit and is easily pressed first."""
    shopper = await work.in_play(character_id)
    if shopper.in_creation and await kits.within_reach(work.campaign, work.records, shopper):
        question = f"{bold(shopper.name)} has not taken their free kit, and cannot once in play."
        work.ask(question, "Start without one")
    _begin_play(work, shopper)


def _begin_play(work: UnitOfWork, shopper: Character) -> None:
    if not shopper.in_creation:
        raise Refusal(f"{bold(shopper.name)} is already in play. `/shop` shows what they can buy.")
    work.record(Kind.READY, (shopper, begin_play(shopper, work.campaign.calendar)))


async def rename(work: UnitOfWork, name: str, character: str | None) -> None:
    old, name = await work.character(character), checked_name(name)
    if name == old.name:
        raise Refusal(f"{bold(name)} already has that name.")
    await membership.make_way(work, old, new := replace(old, name=name))
    work.record(Kind.RENAMED, (old, new), detail=Detail(old.name))


async def retire(work: UnitOfWork, character: str | None) -> None:
    leaving = await work.character(character)
    guards.require_paid_up(leaving)
    work.ask(
        f"Retire {bold(leaving.name)}? They leave play and stay in the ledger. Their player's "
        "next character needs a GM's approval.",
        "Retire",
    )
    switch = await membership.make_way(work, leaving, gone := replace(leaving, retired=True))
    work.record(Kind.RETIRED, (leaving, gone), detail=Detail(note=switch))
