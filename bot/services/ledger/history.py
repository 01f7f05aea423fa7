"""Pages of the ledger: a character's history, or the whole campaign's."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.kinds import WAITING
from bot.services.core.context import Context

PAGE_SIZE = 10


@dataclass(frozen=True)
class LedgerPage:
    campaign: Campaign
    character: Character | None  # None for the whole campaign.
    entries: list[Entry]
    unheard: set[int]  # From channels that the reader cannot see: only their effects are shown.
    answers: Mapping[int, Entry]  # To the requests among them.
    characters: Mapping[int, Character]
    has_older: bool


async def history(context: Context, character: str | None) -> LedgerPage:
    return await _page(context, await context.character(character, retired=True), None)


async def ledger(context: Context, character: str | None) -> LedgerPage:
    context.require_gm()
    return await (history(context, character) if character else _page(context, None, None))


async def turn_page(context: Context, character_id: int | None, before: int | None) -> LedgerPage:
    if character := await context.records.character(character_id):
        context.require_control(character)
    else:
        context.require_gm()
    return await _page(context, character, before)


async def _page(context: Context, character: Character | None, before: int | None) -> LedgerPage:
    records = context.records
    found = await records.latest(character.id if character else None, PAGE_SIZE + 1, before=before)
    entries = found[:PAGE_SIZE]
    asked = [e.number for e in entries if e.kind in WAITING]
    answers = {e.about or 0: e for e in await records.sequels(*asked)} if asked else {}
    return LedgerPage(
        context.campaign,
        character,
        entries,
        {entry.number for entry in entries if not context.may_read(entry)},
        answers,
        await records.characters(i for entry in entries for i in entry.character_ids),
        len(found) > PAGE_SIZE,
    )
