"""Keeping each post until Discord has taken it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import HostProblem, Refusal
from bot.model.campaign import Campaign
from bot.model.entry import Post
from bot.services.core.backend import Backend
from bot.services.core.context import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts.snapshots import PostSnapshot, read_snapshot

FIRST_WAIT = 30
LONGEST_WAIT = 3600


def mark_sent(backend: Backend, snapshot: PostSnapshot, sent: Post) -> None:
    """`sent` says where it went, which is kept if the message may have to be redrawn."""
    post = snapshot.post
    kept = Post(post.entry, post.topic, sent.channel_id, None, sent.message_ids)
    backend.store.note_post(snapshot.campaign.id, post.entry, kept if post.topic else None)


def mark_progress(backend: Backend, campaign: Campaign, post: Post) -> None:
    """Some of a post's messages are sent, and must not be sent again."""
    backend.store.note_post(campaign.id, post.entry, post)


async def mark_failed(
    backend: Backend, campaign: Campaign, posts: Sequence[Post], problem: str, now: int
) -> None:
    """Try again later, and leave word for the GM if the cause is new."""
    for post in posts:
        wait = min(LONGEST_WAIT, FIRST_WAIT * 2 ** min(post.attempts, 10))
        retry = replace(post, attempts=post.attempts + 1, retry_at=now + wait, problem=problem)
        backend.store.note_post(campaign.id, post.entry, retry)

    async def leave_word(work: UnitOfWork) -> None:
        work.save(replace(work.campaign, trouble=problem))

    if any(post.problem != problem for post in posts):
        with suppress(Refusal, HostProblem):  # The campaign is gone, or the host is already told.
            await backend.commit(Caller.the_bot(campaign, now), leave_word)


async def take_trouble(work: UnitOfWork) -> str:
    """The cause to tell a GM, if a post is still held up by it."""
    trouble = work.campaign.trouble
    work.save(replace(work.campaign, trouble=""))
    return trouble if any(post.attempts for post in await work.records.unsent()) else ""


async def retry_now(work: UnitOfWork) -> None:
    """Send held posts to the set-up channel at once: a GM may just have mended the cause."""
    for post in await work.records.unsent():
        if post.attempts:
            due = replace(post, retry_at=work.caller.now, channel_id=None, problem="")
            work.writes.post(work.campaign.id, post.entry, due)


async def _settle(backend: Backend) -> None:
    if not await backend.store.settle():
        raise HostProblem("The database cannot be written, so a post could be sent twice.")


async def campaigns_due(backend: Backend, now: int) -> list[Campaign]:
    await _settle(backend)
    return await backend.directory.with_posts_due(now)


async def due(backend: Backend, campaign: Campaign, now: int) -> list[Post]:
    await _settle(backend)
    return [
        post for post in await backend.records(campaign).unsent() if (post.retry_at or 0) <= now
    ]


async def next_retry(backend: Backend) -> int | None:
    await _settle(backend)
    return await backend.directory.next_retry()


async def posted(backend: Backend, campaign: Campaign, topic: int) -> list[PostSnapshot]:
    """The messages on a topic that Discord already has."""
    records = backend.records(campaign)
    return [await read_snapshot(records, campaign, post) for post in await records.posted(topic)]


async def home_channel(backend: Backend, campaign: Campaign) -> int | None:
    """Where a post goes when no command says: the set-up channel, else the last played in."""
    return campaign.channel_id or await backend.records(campaign).last_channel()
