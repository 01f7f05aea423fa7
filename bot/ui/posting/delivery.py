"""Sending posts: through the interaction if Discord allows, else the channel, else later."""

import asyncio
import logging
from collections.abc import Sequence
from hashlib import blake2b

import discord
from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.post import Post
from bot.services.core.backend import Backend
from bot.services.posts import outbox
from bot.services.posts.snapshots import PostSnapshot
from bot.ui.posting import failures
from bot.ui.posting.timer import now, report
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views import posts
from bot.ui.views.message import Message

log = logging.getLogger(__name__)

DRAWN_AT_A_TIME = 25  # Then other servers' commands get a turn.


class Undeliverable(Exception):
    """The cause, in words for a GM."""


class Delivery:
    """One attempt at some of a campaign's posts. Those that fail are kept for the next."""

    def __init__(
        self,
        client: discord.Client,
        backend: Backend,
        campaign: Campaign,
        responder: Responder | None,
    ) -> None:
        self._client = client
        self._backend = backend
        self._campaign = campaign
        self._responder = responder
        self._blocked: dict[int | None, str] = {}  # One refusal from a channel is enough for now.
        self.failed = False

    async def deliver(self, snapshots: Sequence[PostSnapshot]) -> None:
        drawings = []
        for number, snapshot in enumerate(snapshots, 1):
            if number % DRAWN_AT_A_TIME == 0:
                await asyncio.sleep(0)
            try:
                drawings.append((snapshot, posts.draw(snapshot)))
            except Exception as error:
                report("draw a post", error)
                await self._keep([snapshot.post], failures.OUR_FAULT)
        for told, pages in posts.pack(drawings):
            await self._send_pages([snapshot.post for snapshot in told], pages)

    async def _keep(self, kept: Sequence[Post], cause: str) -> None:
        self.failed = True
        await outbox.mark_failed(self._backend, self._campaign, kept, cause, now())

    async def _send_pages(self, told: list[Post], pages: list[Message]) -> None:
        post, entries = told[0], tuple(each.entry for each in told)
        channel_id, message_ids, digests = post.channel_id, post.message_ids, post.digests
        for number in range(len(message_ids), len(pages)):
            if number:  # The pages so far must not be sent again.
                post = replace(
                    post, channel_id=channel_id, message_ids=message_ids, digests=digests
                )
                outbox.note(self._backend, self._campaign, post)
            try:
                channel_id, message_id = await self.send(
                    channel_id, pages[number], (entries, number)
                )
            except Undeliverable as cause:
                await self._keep([post, *told[1:]], str(cause))
                return
            message_ids, digests = (*message_ids, message_id), (*digests, pages[number].digest)
        live, shared = any(page.is_live for page in pages), entries if len(told) > 1 else ()
        for each in told:
            sent = Post(
                each.entry,
                each.topic,
                channel_id,
                None,
                message_ids,
                subject_id=each.subject_id,
                live=live,
                digests=digests,
                shared=shared,
            )
            outbox.note(self._backend, self._campaign, sent)

    async def send(
        self, wanted: int | None, page: Message, identity: object
    ) -> tuple[int | None, int]:
        """Returns the channel and the message. `identity` is the same for a resend of it."""
        if self._responder and wanted == self._responder.channel_id:
            try:
                return wanted, await self._responder.send(page, private=False)
            except DISCORD_FAILURES as error:
                log.warning("Posting in the channel, as Discord refused the answer: %s", error)
                self._responder = None
        if wanted in self._blocked:
            raise Undeliverable(self._blocked[wanted])
        records = self._backend.records(self._campaign)
        channel_id = wanted or await outbox.home_channel(self._campaign, records)
        if channel_id is None or failures.was_removed(self._client, self._campaign.guild_id):
            raise Undeliverable("I have no channel for it. Name one with `/gm setup channel:`.")
        # For a few minutes, Discord drops a second message with the same nonce.
        same = repr((self._campaign.id, channel_id, identity)).encode()
        nonce = blake2b(same, digest_size=12).hexdigest()
        try:
            channel = self._client.get_partial_messageable(channel_id)
            return channel_id, (
                await channel.send(**page.to_send(page.lasting_ids), nonce=nonce)
            ).id
        except DISCORD_FAILURES as error:
            log.warning("Discord refused a post: %s", error)
            if (cause := failures.cause(self._client, error, channel_id)) != failures.OUR_FAULT:
                self._blocked[wanted] = cause
            raise Undeliverable(cause) from None
