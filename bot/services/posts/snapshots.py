"""A post, with all that is needed to draw its message as it should look now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.holdings import Container
from bot.model.kinds import PROMPTS, Kind
from bot.model.post import Post
from bot.services.core.backend import Backend
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import kits
from bot.store.records import Records
from bot.store.records.ledger import Deed

# The others can be drawn from what their unit of work has in hand.
_NEED_READING = PROMPTS | {Kind.SHOWN_AGAIN}


@dataclass(slots=True)
class PostSnapshot:
    campaign: Campaign
    post: Post
    entry: Entry
    characters: Mapping[int, Character]
    sequels: Sequence[Entry] = ()  # Later entries on its topic, oldest first.
    deeds: Sequence[Deed] = ()  # For the recap of a session.
    pile: Container | None = None
    offers_kits: bool = False
    asker_id: int | None = None  # Whose request a denial answers.


async def read_snapshot(records: Records, campaign: Campaign, post: Post) -> PostSnapshot:
    entry = await records.entry(post.entry)
    if entry and entry.kind is Kind.SHOWN_AGAIN:
        entry = await records.entry(entry.about)
    assert entry is not None
    detail, kind = entry.detail, entry.kind
    sequels = await records.sequels(entry.topic) if entry.topic else []
    deeds: list[Deed] = []
    if kind is Kind.SESSION_ENDED and entry.about:
        deeds = await records.deeds(entry.session, entry.about, entry.number, detail.recapped)
    named = [*entry.character_ids, *detail.due, *detail.in_creation, *detail.defaulted]
    named += [deed[0] for deed in deeds]
    if kind is Kind.PILE or detail.sign_up:
        named += [i for sequel in sequels for i in sequel.character_ids]
    snapshot = PostSnapshot(campaign, post, entry, await records.characters(named), sequels, deeds)
    return await _completed(records, snapshot)


async def _completed(records: Records, snapshot: PostSnapshot) -> PostSnapshot:
    """With what a few kinds show besides entries and characters."""
    entry = snapshot.entry
    if entry.kind is Kind.PILE:
        snapshot.pile = await records.container(entry.number)
    elif entry.kind is Kind.DENIED and (request := await records.entry(entry.about)):
        snapshot.asker_id = request.actor_id
    elif entry.kind is Kind.CREATED and (made := snapshot.characters.get(entry.number)):
        snapshot.offers_kits = bool(await kits.within_reach(snapshot.campaign, records, made))
    return snapshot


async def of_work(backend: Backend, work: UnitOfWork) -> list[PostSnapshot]:
    """What a committed unit of work has to tell."""
    records = backend.records(work.campaign)
    return [
        await read_snapshot(records, work.campaign, post)
        if entry.kind in _NEED_READING
        else await _completed(records, PostSnapshot(work.campaign, post, entry, work.characters))
        for post, entry in work.posts
    ]


async def of_message(records: Records, campaign: Campaign, post: Post) -> list[PostSnapshot]:
    """Every entry that shares a post's message."""
    return [
        await read_snapshot(records, campaign, replace(post, entry=number))
        for number in post.shared or [post.entry]
    ]
