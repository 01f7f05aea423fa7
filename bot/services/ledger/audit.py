"""Checking that the ledger, replayed, gives the characters as they are stored."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character, merge
from bot.model.entry import Entry
from bot.store import offline, schema
from bot.store.caller_state import Fetch
from bot.store.directory import Directory
from bot.store.records import Records


class Replay:
    def __init__(self) -> None:
        self._characters: dict[int, Character] = {}
        self._last = 0
        self._problems: list[str] = []

    def play(self, entry: Entry) -> None:
        if entry.number != self._last + 1:
            self._problems.append(f"entry #{self._last + 1} is missing")
        self._last = entry.number
        for effect in entry.effects:
            try:
                old = self._characters.get(effect.character_id)
                new = self._characters[effect.character_id] = effect.apply(old)
                if new.id != effect.character_id or (old and not effect.starts_from(old)):
                    raise Refusal("it does not follow from the entries before it")
            except (Refusal, msgspec.ValidationError) as error:
                self._problems.append(f"entry #{entry.number} cannot be replayed: {error}")

    def problems(self, stored: Iterable[Character]) -> list[str]:
        problems, unmatched = list(self._problems), dict(self._characters)
        for character in stored:
            replayed = unmatched.pop(character.id, None)
            if replayed is None or _in_order(replayed) != _in_order(character):
                problems.append(f"{character.name} is not as the ledger leaves them")
        return problems + [f"{c.name} is in the ledger but not stored" for c in unmatched.values()]


def _in_order(character: Character) -> Character:
    return replace(character, items=merge(character.items))


async def _problems_of(records: Records) -> list[str]:
    replay = Replay()
    try:
        async for entry in records.entries():
            replay.play(entry)
        return replay.problems(await records.everyone())
    except msgspec.DecodeError as error:
        return [f"a row cannot be read: {error}"]


async def problems_in(fetch: Fetch) -> list[str]:
    if problems := await schema.damage(fetch):
        return problems
    for campaign in await Directory(fetch).every():
        found = await _problems_of(Records(fetch, campaign.id))
        problems += [f"{campaign.name} ({campaign.id}): {problem}" for problem in found]
    return problems


def check(database: Path) -> list[str]:
    """All that is wrong with a database or backup."""
    return offline.read(database, problems_in)
