"""Redrawing the messages that a change outdates: a roll once paid for, a prompt as it fills in."""

import asyncio
import logging
from collections.abc import Set
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache
from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.post import Post, Redraw
from bot.services.core.backend import Backend
from bot.services.posts import outbox, snapshots
from bot.ui.posting import failures
from bot.ui.posting.timer import now, report
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views import posts
from bot.ui.views.message import Message

log = logging.getLogger(__name__)

IN_FLIGHT_WAIT = 2  # Seconds, for a post that was drawn before the change and is still on its way.


class Redraws:
    def __init__(
        self, client: discord.Client, backend: Backend, claimed: Set[tuple[int, int]]
    ) -> None:
        self._client = client
        self._backend = backend
        self._claimed = claimed
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # By message. The stored digests reach the disk a moment later than these.
        self._digests: LRUCache[int, int] = LRUCache(1_000)

    async def answer_press(self, campaign: Campaign, redraw: Redraw, responder: Responder) -> bool:
        """Redraw the pressed message alone, if it is outdated. Returns whether that went well."""
        assert responder.source is not None
        outdated = await self._backend.records(campaign).outdated(redraw)
        pressed = [post for post in outdated if responder.source.id in post.message_ids]
        return not await self._each(campaign, redraw, pressed, responder)

    async def run(self, campaign: Campaign, redraw: Redraw, but: int | None = None) -> bool:
        """Returns whether it is done with. If not, it is kept for the retry timer."""
        claimed = set(self._claimed)  # One that is sent while we read would still look held.
        outdated = await self._backend.records(campaign).outdated(redraw)
        rest = [post for post in outdated if but not in post.message_ids]
        if problem := await self._each(campaign, redraw, rest, None):
            await outbox.redraw_failed(self._backend, campaign, redraw, problem, now())
            return False
        in_flight = any(
            post.retry_at is not None
            and (not post.attempts or (campaign.id, post.entry) in claimed)
            for post in outdated
        )
        outbox.note_redraw(
            self._backend, campaign, redraw, now() + IN_FLIGHT_WAIT if in_flight else None
        )
        return not in_flight

    async def _each(
        self, campaign: Campaign, redraw: Redraw, outdated: list[Post], responder: Responder | None
    ) -> str:
        """Returns why one could not be redrawn, if any could not."""
        by_message = {p.message_ids[0]: p for p in outdated if p.message_ids and p.retry_at is None}
        problem = ""
        for first_id, post in by_message.items():
            # Read and edit under a lock, or an older drawing could land on top of a newer one.
            async with self._locks.setdefault(first_id, asyncio.Lock()):
                try:
                    # After a crash, the stored digests may be behind the messages.
                    await self._redraw(campaign, post, responder, force=redraw.retry_at == 0)
                except DISCORD_FAILURES as error:
                    log.warning("Could not redraw a message: %s", error)
                    problem = failures.cause(self._client, error, post.channel_id or 0)
                except Exception as error:
                    report("redraw a post", error)
                    problem = failures.OUR_FAULT
        return problem

    async def _redraw(
        self, campaign: Campaign, post: Post, responder: Responder | None, force: bool
    ) -> None:
        records = self._backend.records(campaign)
        if (latest := await records.campaign()) is None:
            return
        pages = posts.redraw(await snapshots.of_message(records, latest, post))
        digests = tuple(page.digest for page in pages)
        stored = dict(zip(post.message_ids, post.digests, strict=False))
        deleted = 0
        for message_id, page, digest in zip(post.message_ids, pages, digests, strict=False):
            pressed = responder and responder.source and responder.source.id == message_id
            if responder and pressed and await responder.redraw_source(page):
                pass
            elif force or digest != self._digests.get(message_id, stored.get(message_id)):
                deleted += not await self._edit(post, message_id, page)
            self._digests[message_id] = digest
        if deleted == len(post.message_ids):
            outbox.forget(self._backend, campaign, post)
            return
        live = any(page.is_live for page in pages)
        if (live, digests) != (post.live, post.digests):
            for each in await records.posts(post.shared) if post.shared else [post]:
                outbox.note(self._backend, campaign, replace(each, live=live, digests=digests))

    async def _edit(self, post: Post, message_id: int, page: Message) -> bool:
        """False if the message or its channel was deleted."""
        channel = self._client.get_partial_messageable(post.channel_id or 0)
        try:
            await channel.get_partial_message(message_id).edit(**page.to_edit(page.lasting_ids))
        except discord.NotFound as error:
            if failures.is_gone(error):
                return False
            raise
        return True
