"""A post, with all that is needed to draw its message as it should look now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry, Kind, Post
from bot.store.records import Records

Deed = tuple[int, str, str, int]  # Character, what they did, with which item, and how many.


@dataclass(frozen=True, slots=True)
class PostSnapshot:
    campaign: Campaign
    post: Post
    entry: Entry
    characters: Mapping[int, Character]
    sequels: Sequence[Entry] = ()  # Later entries on its topic, oldest first.
    deeds: Sequence[Deed] = ()  # For the recap of a session.


async def read_snapshot(records: Records, campaign: Campaign, post: Post) -> PostSnapshot:
    entry = await records.entry(post.entry)
    assert entry is not None
    detail = entry.detail
    named = [entry.character_id, entry.other_id, *detail.due, *detail.in_creation]
    sequels = await records.sequels(entry.topic) if entry.topic else []
    deeds: list[Deed] = []
    if entry.kind is Kind.SESSION_ENDED and entry.about:
        deeds = await records.deeds(entry.about, entry.number)
        named += [character_id for character_id, *_ in deeds]
    return PostSnapshot(campaign, post, entry, await records.characters(named), sequels, deeds)
