"""Keeping each post until Discord has taken it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import HostProblem, Refusal
from bot.model.campaign import Campaign
from bot.model.entry import Post
from bot.services.core.backend import Keeper
from bot.services.core.context import Caller
from bot.services.core.unit_of_work import Change
from bot.services.posts.snapshots import News, read_news

FIRST_WAIT = 30
LONGEST_WAIT = 3600


def mark_sent(keeper: Keeper, news: News, sent: Post) -> None:
    """`sent` says where it went, which is kept if the message may have to be redrawn."""
    post = news.post
    kept = Post(post.entry, post.topic, sent.channel_id, None, sent.message_ids)
    keeper.store.note_post(news.campaign.id, post.entry, kept if post.topic else None)


def mark_progress(keeper: Keeper, campaign: Campaign, post: Post) -> None:
    """Some of a post's messages are sent, and must not be sent again."""
    keeper.store.note_post(campaign.id, post.entry, post)


async def mark_failed(
    keeper: Keeper, campaign: Campaign, posts: Sequence[Post], problem: str, now: int
) -> None:
    """Try again later, and leave word for the GM if the cause is new."""
    for post in posts:
        wait = min(LONGEST_WAIT, FIRST_WAIT * 2 ** min(post.attempts, 10))
        retry = replace(post, attempts=post.attempts + 1, retry_at=now + wait, problem=problem)
        keeper.store.note_post(campaign.id, post.entry, retry)

    async def leave_word(change: Change) -> None:
        change.save(replace(change.campaign, trouble=problem))

    if any(post.problem != problem for post in posts):
        with suppress(Refusal, HostProblem):  # The campaign is gone, or the host is already told.
            await keeper.change(Caller.the_bot(campaign, now), leave_word)


async def take_trouble(change: Change) -> str:
    """The cause to tell a GM, if a post is still held up by it."""
    trouble = change.campaign.trouble
    change.save(replace(change.campaign, trouble=""))
    return trouble if any(post.attempts for post in await change.records.unsent()) else ""


async def retry_now(change: Change) -> None:
    """Send held posts to the set-up channel at once: a GM may just have mended the cause."""
    for post in await change.records.unsent():
        if post.attempts:
            due = replace(post, retry_at=change.caller.now, channel_id=None, problem="")
            change.writes.post(change.campaign.id, post.entry, due)


async def _settle(keeper: Keeper) -> None:
    if not await keeper.store.settle():
        raise HostProblem("The database cannot be written, so a post could be sent twice.")


async def campaigns_due(keeper: Keeper, now: int) -> list[Campaign]:
    await _settle(keeper)
    return await keeper.directory.with_posts_due(now)


async def due(keeper: Keeper, campaign: Campaign, now: int) -> list[Post]:
    await _settle(keeper)
    return [post for post in await keeper.records(campaign).unsent() if (post.retry_at or 0) <= now]


async def next_retry(keeper: Keeper) -> int | None:
    await _settle(keeper)
    return await keeper.directory.next_retry()


async def posted(keeper: Keeper, campaign: Campaign, topic: int) -> list[News]:
    """The messages on a topic that Discord already has."""
    records = keeper.records(campaign)
    return [await read_news(records, campaign, post) for post in await records.posted(topic)]


async def home_channel(keeper: Keeper, campaign: Campaign) -> int | None:
    """Where a post goes when no command says: the set-up channel, else the last played in."""
    return campaign.channel_id or await keeper.records(campaign).last_channel()
