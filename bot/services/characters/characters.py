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
from bot.services.core.context import Scene
from bot.services.core.unit_of_work import Change
from bot.services.trade import orders
from bot.text import bold, checked_name, fold


async def require_free_name(scene: Scene, name: str, but: int | None = None) -> None:
    namesake = await scene.records.character_named(fold(name))
    if namesake and namesake.id != but:
        raise Refusal(f"There is already a character called {bold(name)} here. Use another name.")


async def require_room(scene: Scene, owner_id: int) -> None:
    if len(await scene.records.names(owner_id)) >= limits.CHARACTERS_PER_MEMBER:
        raise Refusal(
            f"The limit is {limits.CHARACTERS_PER_MEMBER} characters a member. "
            "`/character retire` makes room."
        )


async def create(change: Change, name: str, wealth: int | None, lifestyle: Lifestyle) -> None:
    purse = change.campaign.rule_set.new_purse(wealth, lifestyle, change.campaign.calendar)
    returning = await change.records.member(change.user_id)
    needs_gm = "they have had a character here before" if returning else ""
    await propose(change, Detail(checked_name(name), purse=purse), needs_gm)


async def propose(change: Change, draft: Detail, needs_gm: str) -> None:
    await require_free_name(change, draft.name)
    await require_room(change, change.user_id)
    if needs_gm and not change.is_gm:
        await change.request(Kind.ASKED_TO_CREATE, None, replace(draft, note=needs_gm))
    else:
        _admit(change, change.user_id, draft)


async def approve(change: Change, request: Entry) -> None:
    assert request.actor_id is not None
    await require_free_name(change, request.detail.name)
    await require_room(change, request.actor_id)
    _admit(change, request.actor_id, request.detail, request.number)


def _admit(change: Change, owner_id: int, draft: Detail, approved: int | None = None) -> None:
    assert draft.purse is not None
    rules, calendar = change.campaign.rule_set, change.campaign.calendar
    purse = replace(draft.purse, arc_rolled=calendar.arc, strain_month=calendar.month)
    if owed := purse.debt:  # An imported debt starts its cycle of rolls here.
        purse = replace(purse, debt=replace(change.debt_for(owed.item), since=owed.since))
    character = Character(
        **asdict(purse),
        id=change.next_number,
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
    change.record(
        Kind.CREATED, (None, character), detail=Detail(note=" ".join(notes)), about=approved
    )
    change.writes.member(change.campaign.id, Member(owner_id, character.id))


async def ready(change: Change, character: str | None) -> None:
    shopper = await change.character(character)
    if shopper.pool is None:
        raise Refusal(f"{bold(shopper.name)} is already in play. `/shop` shows what they can buy.")
    change.record(Kind.READY, (shopper, begin_play(shopper, change.campaign.calendar)))


async def use(change: Change, character: str) -> Character:
    chosen = await change.anyone(character)
    if chosen.owner_id != change.user_id:
        raise Refusal(
            f"{bold(chosen.name)} is <@{chosen.owner_id}>'s character, and you can switch only to "
            "your own. A GM acts for others with each command's `character` option."
        )
    change.writes.member(change.campaign.id, Member(chosen.owner_id, chosen.id))
    return chosen


async def rename(change: Change, name: str, character: str | None) -> None:
    old, name = await change.character(character), checked_name(name)
    if name == old.name:
        raise Refusal(f"{bold(name)} already has that name.")
    await require_free_name(change, name, but=old.id)
    change.record(Kind.RENAMED, (old, replace(old, name=name)), detail=Detail(old.name))


async def retire(change: Change, character: str | None) -> None:
    leaving = await change.character(character)
    orders.require_paid_up(leaving)
    change.ask(
        f"Retire {bold(leaving.name)}? They leave play and stay in the ledger. Their player's "
        "next character needs a GM's approval.",
        "Retire",
    )
    change.lapse(e for e in await change.records.waiting() if e.character_id == leaving.id)
    change.record(Kind.RETIRED, (leaving, replace(leaving, retired=True)))
    member = await change.records.member(leaving.owner_id)
    if member and member.active_id == leaving.id:
        owned = await change.records.owned_by(leaving.owner_id)
        others = [other.id for other in owned if not other.retired and other.id != leaving.id]
        change.writes.member(
            change.campaign.id, replace(member, active_id=max(others, default=None))
        )
