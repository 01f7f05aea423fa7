"""A character's life: made, readied, switched to, renamed and retired."""

from msgspec.structs import asdict, replace

from bot import limits
from bot.errors import Refusal
from bot.model.campaign import Member
from bot.model.character import Character
from bot.model.entry import Detail, Entry, Kind
from bot.rules.purse import Lifestyle
from bot.rules.rulesets import begin_play
from bot.rules.twenty_below.creation import DEFAULT_POOL
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import orders
from bot.text import bold, checked_name, fold


async def require_free_name(context: Context, name: str, but: int | None = None) -> None:
    namesake = await context.records.character_named(fold(name))
    if namesake and namesake.id != but:
        raise Refusal(f"There is already a character called {bold(name)} here. Use another name.")


async def require_room(context: Context, owner_id: int) -> None:
    if len(await context.records.names(owner_id)) >= limits.CHARACTERS_PER_MEMBER:
        raise Refusal(
            f"The limit is {limits.CHARACTERS_PER_MEMBER} characters a member. "
            "`/character retire` makes room."
        )


async def create(work: UnitOfWork, name: str, wealth: int | None, lifestyle: Lifestyle) -> None:
    purse = work.campaign.rule_set.new_purse(wealth, lifestyle, work.campaign.calendar)
    returning = await work.records.member(work.user_id)
    needs_gm = "they have had a character here before" if returning else ""
    await propose(work, Detail(checked_name(name), purse=purse), needs_gm)


async def propose(work: UnitOfWork, draft: Detail, needs_gm: str) -> None:
    await require_free_name(work, draft.name)
    await require_room(work, work.user_id)
    if needs_gm and not work.is_gm:
        await work.request(Kind.ASKED_TO_CREATE, None, replace(draft, note=needs_gm))
    else:
        _admit(work, work.user_id, draft)


async def approve(work: UnitOfWork, request: Entry) -> None:
    assert request.actor_id is not None
    await require_free_name(work, request.detail.name)
    await require_room(work, request.actor_id)
    _admit(work, request.actor_id, request.detail, request.number)


def _admit(work: UnitOfWork, owner_id: int, draft: Detail, approved: int | None = None) -> None:
    assert draft.purse is not None
    rules, calendar = work.campaign.rule_set, work.campaign.calendar
    purse = replace(draft.purse, arc_rolled=calendar.arc, strain_month=calendar.month)
    if owed := purse.debt:  # An imported debt starts its cycle of rolls here.
        purse = replace(purse, debt=replace(work.debt_for(owed.item), since=owed.since))
    character = Character(
        **asdict(purse),
        id=work.next_number,
        owner_id=owner_id,
        name=draft.name,
    ).with_items(*draft.items)
    notes = []
    if not character.default_wealth and character.wealth != rules.default_wealth:
        notes.append(f"Wealth {character.wealth} is not the usual {rules.default_wealth}.")
    if not character.default_wealth and character.pool == character.wealth < DEFAULT_POOL:
        notes.append(
            f"It replaces the usual creation-Wealth of {DEFAULT_POOL}, though it is lower."
        )
    work.record(
        Kind.CREATED, (None, character), detail=Detail(note=" ".join(notes)), about=approved
    )
    work.writes.member(work.campaign.id, Member(owner_id, character.id))


async def ready(work: UnitOfWork, character: str | None) -> None:
    shopper = await work.character(character)
    if shopper.pool is None:
        raise Refusal(f"{bold(shopper.name)} is already in play. `/shop` shows what they can buy.")
    work.record(Kind.READY, (shopper, begin_play(shopper, work.campaign.calendar)))


async def use(work: UnitOfWork, character: str) -> Character:
    chosen = await work.anyone(character)
    if chosen.owner_id != work.user_id:
        raise Refusal(
            f"{bold(chosen.name)} is <@{chosen.owner_id}>'s character, and you can switch only to "
            "your own. A GM acts for others with each command's `character` option."
        )
    work.writes.member(work.campaign.id, Member(chosen.owner_id, chosen.id))
    return chosen


async def rename(work: UnitOfWork, name: str, character: str | None) -> None:
    old, name = await work.character(character), checked_name(name)
    if name == old.name:
        raise Refusal(f"{bold(name)} already has that name.")
    await require_free_name(work, name, but=old.id)
    work.record(Kind.RENAMED, (old, replace(old, name=name)), detail=Detail(old.name))


async def retire(work: UnitOfWork, character: str | None) -> None:
    leaving = await work.character(character)
    orders.require_paid_up(leaving)
    work.ask(
        f"Retire {bold(leaving.name)}? They leave play and stay in the ledger. Their player's "
        "next character needs a GM's approval.",
        "Retire",
    )
    work.lapse(e for e in await work.records.waiting() if e.character_id == leaving.id)
    work.record(Kind.RETIRED, (leaving, replace(leaving, retired=True)))
    member = await work.records.member(leaving.owner_id)
    if member and member.active_id == leaving.id:
        owned = await work.records.owned_by(leaving.owner_id)
        others = [other.id for other in owned if not other.retired and other.id != leaving.id]
        work.writes.member(work.campaign.id, replace(member, active_id=max(others, default=None)))
