"""Keeping each post until Discord has taken it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.entry import Post
from bot.services.change import Change
from bot.services.keeper import Keeper
from bot.services.news import News, read_news
from bot.services.scene import Caller

FIRST_WAIT = 30
LONGEST_WAIT = 3600


def mark_sent(keeper: Keeper, news: News, sent: Post) -> None:
    """`sent` says where it went, which is kept if the message may have to be redrawn."""
    post = news.post
    kept = Post(post.entry, post.topic, sent.channel_id, None, sent.message_ids)
    keeper.store.note_post(news.campaign.id, post.entry, kept if post.topic else None)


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


async def due(keeper: Keeper, campaign: Campaign, now: int) -> list[News]:
    records = keeper.records(campaign)
    posts = [post for post in await records.unsent() if (post.retry_at or 0) <= now]
    return [await read_news(records, campaign, post) for post in posts]


async def posted(keeper: Keeper, campaign: Campaign, topic: int) -> list[News]:
    """The messages on a topic that Discord already has."""
    records = keeper.records(campaign)
    return [await read_news(records, campaign, post) for post in await records.posted(topic)]


async def home_channel(keeper: Keeper, campaign: Campaign) -> int | None:
    """Where a post goes when no command says: the set-up channel, else the last played in."""
    return campaign.channel_id or await keeper.records(campaign).last_channel()
