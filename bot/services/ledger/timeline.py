"""Wealth and debt through the sessions, for a chart. This runs in a worker."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.store import offline
from bot.store.caller_state import Fetch
from bot.store.records import Records

ENTRIES = 2_000  # How far back a chart looks, for each character.
CHARACTERS = 8


@dataclass(frozen=True)
class Point:
    position: float  # The session's number, plus how far through its changes this one came.
    wealth: int
    in_debt: bool


@dataclass(frozen=True)
class Timeline:
    lines: dict[Character, list[Point]]
    sessions: dict[int, int]  # When each was first seen, by number.
    end: int


def read(database: Path, campaign: Campaign, character_id: int | None) -> Timeline:
    """For one character, or for those of the party who acted most recently."""

    async def gather(fetch: Fetch) -> dict[Character, list[Entry]]:
        records = Records(fetch, campaign.id)
        if character_id is None:
            recent = [entry.character_id for entry in await records.latest(None, ENTRIES)]
            order = {c: n for n, c in enumerate(dict.fromkeys(recent))}
            party = sorted(await records.party(), key=lambda c: order.get(c.id, ENTRIES))
        else:
            party = list((await records.characters([character_id])).values())
        return {c: await records.latest(c.id, ENTRIES) for c in party[:CHARACTERS]}

    histories = offline.read(database, gather)
    changes = {c: _changes(c, entries) for c, entries in histories.items()}
    entries = {entry.number: entry for steps in changes.values() for entry, _, _ in steps}
    per_session = Counter(entry.session for entry in entries.values())
    seen: Counter[int] = Counter()
    positions = {}
    for number, entry in sorted(entries.items()):
        seen[entry.session] += 1
        positions[number] = entry.session + seen[entry.session] / (per_session[entry.session] + 1)
    every = sorted((e for history in histories.values() for e in history), key=lambda e: -e.number)
    return Timeline(
        {
            c: [Point(positions[e.number], wealth, owes) for e, wealth, owes in steps]
            for c, steps in sorted(changes.items(), key=lambda pair: pair[0].name)
        },
        {entry.session: entry.at for entry in every},
        campaign.calendar.session + 1,
    )


def _changes(character: Character, newest_first: list[Entry]) -> list[tuple[Entry, int, bool]]:
    """The oldest entry and each that moved Wealth or debt, with both as it left them."""
    wealth, in_debt = character.wealth, character.debt is not None
    changes = []
    for entry in newest_first:
        left = wealth, in_debt
        for effect in entry.effects:
            if effect.character_id == character.id:
                wealth = effect.before.get("wealth", wealth)
                in_debt = bool(effect.before.get("debt", in_debt))
        if left != (wealth, in_debt) or entry is newest_first[-1]:
            changes.append((entry, *left))
    return changes[::-1]
