"""Keeping each post and redraw until Discord has taken it."""

from collections.abc import Sequence, Set
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import HostProblem, Refusal
from bot.model.campaign import Campaign
from bot.model.post import Post, Redraw
from bot.services.core.backend import Backend
from bot.services.core.caller import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.store.records import Records

FIRST_WAIT = 30
LONGEST_WAIT = 3600
REDRAW_ATTEMPTS = 30  # About a day. Its stale buttons still answer with why not.


def _next_try(now: int, attempts: int) -> int:
    return now + min(LONGEST_WAIT, FIRST_WAIT << min(attempts, 10))


def note(backend: Backend, campaign: Campaign, post: Post) -> None:
    """Record how far a post has got. One that is sent and cannot be redrawn is forgotten."""
    kept = post if post.topic or post.retry_at is not None else None
    backend.store.notes().post(campaign.id, post.entry, kept)


def forget(backend: Backend, campaign: Campaign, post: Post) -> None:
    backend.store.notes().post(campaign.id, post.entry, None)


async def _leave_word(backend: Backend, campaign: Campaign, problem: str, now: int) -> None:
    async def save(work: UnitOfWork) -> None:
        work.save(replace(work.campaign, trouble=problem))

    with suppress(Refusal, HostProblem):  # The campaign is gone, or the host is already told.
        await backend.commit(Caller.the_bot(campaign, now), save)


async def mark_failed(
    backend: Backend, campaign: Campaign, posts: Sequence[Post], problem: str, now: int
) -> None:
    """Try again later, and leave word for the GM if the cause is new."""
    for post in posts:
        retry_at = _next_try(now, post.attempts)
        note(
            backend,
            campaign,
            replace(post, attempts=post.attempts + 1, retry_at=retry_at, problem=problem),
        )
    if any(post.problem != problem for post in posts):
        await _leave_word(backend, campaign, problem, now)


def note_redraw(backend: Backend, campaign: Campaign, redraw: Redraw, retry_at: int | None) -> None:
    again = None if retry_at is None else replace(redraw, retry_at=retry_at)
    backend.store.notes().redraw(campaign.id, redraw.entry, again)


async def redraw_failed(
    backend: Backend, campaign: Campaign, redraw: Redraw, problem: str, now: int
) -> None:
    retry_at = _next_try(now, redraw.attempts) if redraw.attempts < REDRAW_ATTEMPTS else None
    note_redraw(backend, campaign, replace(redraw, attempts=redraw.attempts + 1), retry_at)
    if not redraw.attempts:
        await _leave_word(backend, campaign, f"an older message is out of date, as {problem}", now)


async def take_trouble(work: UnitOfWork) -> str:
    """The cause to tell a GM, if something is still held up by it."""
    trouble, records = work.campaign.trouble, work.records
    work.save(replace(work.campaign, trouble=""))
    held = [each.attempts for each in await records.unsent()]
    return trouble if any(held + [each.attempts for each in await records.redraws()]) else ""


async def retry_now(work: UnitOfWork) -> None:
    """A GM may just have mended the cause, or named another channel.

    A post moves to that channel whole, and only if all who read there could read it anyway.
    """
    held = [post for post in await work.records.unsent() if post.attempts]
    home, channels = (
        await home_channel(work.campaign, work.records) if held else None,
        work.caller.channels,
    )
    for post in held:
        entry, due = (
            await work.records.entry(post.entry),
            replace(post, retry_at=work.caller.now, problem=""),
        )
        stays = entry is None or entry.detail.sign_up or post.channel_id in (None, home)
        if entry and not stays and channels.includes(entry.heard_by, channels.audience_of(home)):
            due = replace(due, channel_id=home, message_ids=(), digests=())
        work.writes.post(work.campaign.id, post.entry, due)


async def fit_to_channel(work: UnitOfWork, post: Post) -> None:
    """A held prompt may now be going to another channel than the one that it was worded for."""
    prompt, channels = await work.records.entry(post.entry), work.caller.channels
    assert prompt is not None
    detail = prompt.detail
    audience = channels.audience_of(
        post.channel_id or await home_channel(work.campaign, work.records)
    )
    named = await work.records.characters([*detail.due, *detail.defaulted, *detail.in_creation])
    unmet = named.keys() - {c.id for c in await work.known_to(audience, list(named.values()))}
    due, defaulted, in_creation = (
        tuple(i for i in ids if i not in unmet)
        for ids in (detail.due, detail.defaulted, detail.in_creation)
    )
    recapped = detail.recapped and tuple(
        each for each in detail.recapped if channels.includes(each, audience)
    )
    fitted = replace(
        detail, due=due, defaulted=defaulted, in_creation=in_creation, recapped=recapped
    )
    if fitted != detail:
        work.writes.entry(work.campaign.id, replace(prompt, detail=fitted))


async def settle(backend: Backend) -> None:
    if not await backend.store.settle():
        raise HostProblem("The database cannot be written, so a post could be sent twice.")


async def campaigns_due(backend: Backend, now: int) -> list[Campaign]:
    await settle(backend)
    return await backend.directory.with_posts_due(now)


async def due(backend: Backend, campaign: Campaign, now: int) -> tuple[list[Post], list[Redraw]]:
    await settle(backend)
    records = backend.records(campaign)
    posts = [post for post in await records.unsent() if (post.retry_at or 0) <= now]
    return posts, [redraw for redraw in await records.redraws() if redraw.retry_at <= now]


async def next_retry(backend: Backend, but: Set[int]) -> int | None:
    """When a post or redraw is next due, in any campaign but those."""
    await settle(backend)
    return await backend.directory.next_retry(but)


async def home_channel(campaign: Campaign, records: Records) -> int | None:
    """Where a post goes when no command says: the set-up channel, or where players last were."""
    return campaign.channel_id or await records.last_channel()
