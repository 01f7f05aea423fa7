"""Wealth and debt through the sessions, for a chart. This runs in a worker."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.rules.procedure import Feature
from bot.store import offline
from bot.store.caller_state import Fetch
from bot.store.records import Records

ENTRIES = 2_000  # How far back a chart looks, for each character.
CHARACTERS = 8


@dataclass(frozen=True)
class Point:
    position: float  # The session's number, plus how far through its changes this one came.
    wealth: int
    in_debt: bool  # A debt that is dormant under the present rules does not count.


@dataclass(frozen=True)
class Timeline:
    lines: list[tuple[Character, list[Point]]]
    sessions: dict[int, int]  # When each was first seen, by number.
    end: int


def read(database: Path, campaign: Campaign, character_id: int | None) -> Timeline:
    """For one character, or for those of the party who acted most recently."""

    async def gather(fetch: Fetch) -> list[tuple[Character, list[Entry]]]:
        records = Records(fetch, campaign.id)
        if character_id is None:
            recent = [entry.character_id for entry in await records.latest(None, ENTRIES)]
            order = {c: n for n, c in enumerate(dict.fromkeys(recent))}
            party = sorted(await records.party(), key=lambda c: order.get(c.id, ENTRIES))
        else:
            party = list((await records.characters([character_id])).values())
        return [(c, await records.latest(c.id, ENTRIES)) for c in party[:CHARACTERS]]

    histories = offline.read(database, gather, campaign.guild_id)
    histories.sort(key=lambda history: history[0].name)
    changes = [(character, _changes(character, entries)) for character, entries in histories]
    positions = _positions([entry for _, steps in changes for entry, _, _ in steps])
    every = sorted((e for _, entries in histories for e in entries), key=lambda e: -e.number)
    has_debt = campaign.rule_set.has(Feature.DEBT)
    return Timeline(
        [
            (
                c,
                [
                    Point(positions[e.number], wealth, owes and has_debt)
                    for e, wealth, owes in steps
                ],
            )
            for c, steps in changes
        ],
        {entry.session: entry.at for entry in every},
        campaign.sessions_held + 1,
    )


def _positions(entries: list[Entry]) -> dict[int, float]:
    """By entry number. Sessions that overlap are laid end to end, so that time runs one way."""
    by_number = sorted({entry.number: entry.session for entry in entries}.items())
    sessions = list(accumulate((session for _, session in by_number), max))
    per_session, seen = Counter(sessions), Counter[int]()
    positions = {}
    for (number, _), session in zip(by_number, sessions, strict=True):
        seen[session] += 1
        positions[number] = session + seen[session] / (per_session[session] + 1)
    return positions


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
