"""Erasing a member's data from a campaign."""

from collections.abc import Set

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.campaign import Member
from bot.model.entry import ASKS, Detail, Entry, Kind
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold, fit, plain


async def erase(work: UnitOfWork) -> None:
    user_id, campaign_id = work.user_id, work.campaign.id
    owned = {character.id: character for character in await work.records.owned_by(user_id)}
    entries = await work.records.naming(user_id, owned)
    if not owned and not entries:
        raise Refusal("This campaign holds no data of yours to erase.")
    names = fit([bold(character.name) for character in owned.values()], 3_000, ", ")
    belongings = f"{names}, with their items, debts and history, and " if owned else ""
    work.ask(
        f"Erase your data from {plain(work.campaign.name)}? This deletes "
        f"{belongings}your name from the ledger. It cannot be undone; `/character export` saves "
        "a copy first.\nThe table is told, and your next character here needs "
        "a GM's approval.",
        "Erase",
    )
    for entry in (_without(entry, user_id, owned.keys()) for entry in entries):
        work.writes.entry(campaign_id, entry)
        if entry.kind is Kind.REDACTED:
            work.writes.post(campaign_id, entry.number, None)
            work.writes.request(campaign_id, entry.number, None)
    for character in owned.values():
        work.outdate_prompts(character, replace(character, retired=True))
        work.writes.erase_character(campaign_id, character.id)
    work.writes.member(campaign_id, Member(user_id))
    notice = replace(work.record(Kind.ERASED, public=False), actor_id=None)
    work.writes.entry(campaign_id, notice)
    work.post(notice, erased_id=user_id)


def _without(entry: Entry, user_id: int, owned: Set[int]) -> Entry:
    """An entry with the member left out, but with what it did to others intact."""
    their_request = entry.kind in ASKS and entry.actor_id == user_id
    if entry.actor_id == user_id:
        entry = replace(entry, actor_id=None)
    if not their_request and not owned & {entry.character_id, entry.other_id}:
        return entry
    effects = tuple(effect for effect in entry.effects if effect.character_id not in owned)
    is_undo = bool(effects) and entry.kind is Kind.UNDONE  # Or it could be undone in its turn.
    return replace(
        entry,
        kind=Kind.UNDONE if is_undo else Kind.REDACTED,
        detail=Detail(undid=Kind.REDACTED if is_undo else None),
        effects=effects,
        character_id=effects[0].character_id if effects else None,
        other_id=None,
        wealth=None,
    )
