"""Erasing a member's data from a campaign. The ledger is rewritten in a worker."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.effect import Effect
from bot.model.entry import Detail, Entry
from bot.model.kinds import Kind
from bot.services.characters.character_files import to_file
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.store import offline
from bot.store.caller_state import Fetch
from bot.store.records import Records
from bot.store.writes import Encoded, Writes
from bot.text import bold, fit, plain


@dataclass(frozen=True)
class Erasure:
    user_id: int
    owned: frozenset[int]
    files: list[tuple[str, bytes]]  # Each character's name and export.
    rows: list[Encoded]
    last_entry: int


async def ask(context: Context) -> None:
    owned = await context.records.owned_by(context.user_id)
    if not owned and not await context.records.has_acted(context.user_id):
        raise Refusal("This campaign holds no data of yours to erase.")
    names = fit([bold(character.name) for character in owned], 3_000, ", ")
    belongings = f"{names}, with their items, debts and history, and " if owned else ""
    files = ", so you get a file of each character first" if owned else ""
    context.ask(
        f"Erase your data from {plain(context.campaign.name)}? This deletes {belongings}your name "
        f"from the ledger. It cannot be undone{files}."
        "\nThe table is told, and your next character here needs a GM's approval.",
        "Erase",
    )


def _disowned(effect: Effect, user_id: int) -> Effect:
    """For a character that the member once had, and a GM has handed over."""

    def blank(fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"owner_id": 0} if fields.get("owner_id") == user_id else fields

    return replace(effect, before=blank(effect.before), after=blank(effect.after))


def _without(entry: Entry, user_id: int, owned: Set[int], requests: set[int]) -> Entry:
    """An entry with the member left out, but with what it did to others intact.

    `requests` gathers their requests for a character, whose answers name it too.
    """
    if entry.actor_id == user_id:
        if entry.kind is Kind.ASKED_TO_CREATE:
            requests.add(entry.number)
        entry = replace(entry, actor_id=None)
    kept = tuple(effect for effect in entry.effects if effect.character_id not in owned)
    effects = tuple(_disowned(effect, user_id) for effect in kept)
    if effects != kept:
        entry = replace(entry, effects=effects, detail=replace(entry.detail, note=""))
    their_request = entry.number in requests or (entry.about in requests and not effects)
    if not their_request and len(kept) == len(entry.effects):
        return entry
    is_purchase = (entry.detail.undid or entry.kind) in (Kind.BOUGHT, Kind.NOT_BOUGHT)
    if is_purchase and entry.character_id not in owned:
        return replace(entry, effects=effects, other_id=None)  # They only helped.
    # An undo must stay one, or it could be undone in its turn.
    is_undo = bool(effects) and entry.kind in (Kind.UNDONE, Kind.REDONE)
    if not is_undo:  # A request that changed nothing leaves nothing for an undo to stop at.
        effects = tuple(effect for effect in effects if effect.after or effect.items)
    return replace(
        entry,
        kind=entry.kind if is_undo else Kind.REDACTED,
        detail=Detail(undid=Kind.REDACTED if is_undo else None, transfers=entry.detail.transfers),
        effects=effects,
        character_id=effects[0].character_id if effects else None,
        other_id=None,
        wealth=None,
    )


def plan(database: Path, campaign: Campaign, user_id: int) -> Erasure:
    async def gather(fetch: Fetch) -> Erasure:
        records, writes, requests = Records(fetch, campaign.id), Writes(), set[int]()
        characters = await records.owned_by(user_id)
        owned, redacted, last = frozenset(c.id for c in characters), [], 0
        async for entry in records.entries():
            last = entry.number
            if (erased := _without(entry, user_id, owned, requests)) != entry:
                writes.entry(campaign.id, erased)
                redacted += [last] * (erased.kind is Kind.REDACTED)
        for post in await records.posts(redacted):
            if not post.live:  # One with buttons is kept, to be redrawn without them.
                writes.post(campaign.id, post.entry, None)
        for number in {request.entry for request in await records.requests()} & set(redacted):
            writes.request(campaign.id, number, None)
        files = [(character.name, to_file(campaign, character)) for character in characters]
        return Erasure(user_id, owned, files, writes.encode_in_parts(), last)

    return offline.read(database, gather, campaign.guild_id)


async def erase(work: UnitOfWork, planned: Erasure) -> None:
    user_id, owned = planned.user_id, planned.owned
    async for entry in work.records.entries(planned.last_entry):
        touches = entry.kind in (Kind.UNDONE, Kind.REDONE, Kind.ERASED, Kind.DENIED)
        if touches or _without(entry, user_id, owned, set()) != entry:
            raise Refusal(
                "Something changed while I was at work, so nothing was erased. Try again."
            )
    work.writes.add_bulk(planned.rows)
    for character in (await work.records.characters(owned)).values():
        work.outdated.character(work.campaign, character, replace(character, retired=True))
        work.writes.character(work.campaign.id, character.id, None)
    work.outdated.everything()
    work.set_active(user_id, None)
    work.save(replace(work.campaign, redoable={}))  # An undo may have lost its other side.
    notice = replace(work.record(Kind.ERASED, public=False), actor_id=None)
    work.writes.entry(work.campaign.id, notice)
    if work.caller.user_id:
        work.post(notice, erased_id=user_id)
