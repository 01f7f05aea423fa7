"""Checking that the ledger, replayed, gives the characters, stash and piles as stored."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.holdings import Container, merge
from bot.store import offline, schema
from bot.store.caller_state import Fetch
from bot.store.directory import Directory
from bot.store.records import Records


class Replay:
    def __init__(self) -> None:
        self._characters: dict[int, Character] = {}
        self._containers: dict[int, Container] = {}
        self._last = 0
        self._problems: list[str] = []

    def play(self, entry: Entry) -> None:
        if entry.number != self._last + 1:
            self._problems.append(f"entry #{self._last + 1} is missing")
        self._last = entry.number
        try:
            for effect in entry.effects:
                old = self._characters.get(effect.character_id)
                new = self._characters[effect.character_id] = effect.apply(old)
                if new.id != effect.character_id or (old and not effect.starts_from(old)):
                    raise Refusal("it does not follow from the entries before it")
            for transfer in entry.detail.transfers:
                held = self._containers.get(key := transfer.container_id, Container(key))
                self._containers[key] = held.with_items(*transfer.items)
        except (Refusal, msgspec.ValidationError) as error:
            self._problems.append(f"entry #{entry.number} cannot be replayed: {error}")

    def problems(self, stored: Iterable[Character], containers: Iterable[Container]) -> list[str]:
        problems, unmatched = list(self._problems), dict(self._characters)
        if _contents(containers) != _contents(self._containers.values()):
            problems.append("the stash or a pile is not as the ledger leaves it")
        for character in stored:
            replayed = unmatched.pop(character.id, None)
            if replayed is None or _in_order(replayed) != _in_order(character):
                problems.append(f"{character.name} is not as the ledger leaves them")
        return problems + [f"{c.name} is in the ledger but not stored" for c in unmatched.values()]


def _contents(containers: Iterable[Container]) -> dict[int, object]:
    return {container.id: merge(container.items) for container in containers if container.items}


def _in_order(character: Character) -> Character:
    return replace(character, items=merge(character.items))


async def _problems_of(records: Records) -> list[str]:
    replay = Replay()
    try:
        async for entry in records.entries():
            replay.play(entry)
        return replay.problems(await records.everyone(), await records.containers())
    except msgspec.DecodeError as error:
        return [f"a row cannot be read: {error}"]


async def problems_in(fetch: Fetch) -> list[str]:
    if problems := await schema.damage(fetch):
        return problems
    directory = Directory(fetch)
    campaigns = await directory.every()
    problems += [f"campaign {campaign_id} cannot be read" for campaign_id in directory.unreadable]
    for campaign in campaigns:
        found = await _problems_of(Records(fetch, campaign.id))
        problems += [f"{campaign.name} ({campaign.id}): {problem}" for problem in found]
    return problems


def check(database: Path) -> list[str]:
    """All that is wrong with a database or backup."""
    return offline.read(database, problems_in)
