"""Sending posts: through the interaction if Discord allows, else the channel, else later."""

import logging
from collections.abc import Sequence
from hashlib import blake2b

import discord
from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.entry import Post
from bot.services.core.backend import Backend
from bot.services.posts import outbox
from bot.services.posts.snapshots import PostSnapshot
from bot.ui.posting.timer import now, report
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views import posts
from bot.ui.views.message import Message

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
OUR_FAULT = "something went wrong on my side; the host's log has the cause."


class Undeliverable(Exception):
    """The cause, in words for a GM."""


def _cause(error: Exception, channel_id: int) -> str:
    if isinstance(error, discord.Forbidden):
        return (
            f"I lack a permission in <#{channel_id}>. I need View Channel, Embed Links and Send "
            "Messages (in a thread, Send Messages in Threads)."
        )
    if isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
        return "the channel was deleted. Name another with `/gm setup channel:`."
    if isinstance(error, discord.HTTPException) and error.status == 400:
        return OUR_FAULT
    return "Discord had an outage or refused the request."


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

    async def deliver(self, snapshot: Sequence[PostSnapshot]) -> None:
        drawings = []
        for each in snapshot:
            try:
                drawings.append((each, posts.draw(each)))
            except Exception as error:
                report("draw a post", error)
                await self._keep([each.post], OUR_FAULT)
        for told, pages in posts.pack(drawings):
            await self._send_pages(told, pages)

    async def _keep(self, kept: Sequence[Post], cause: str) -> None:
        self.failed = True
        await outbox.mark_failed(self._backend, self._campaign, kept, cause, now())

    async def _send_pages(self, told: list[PostSnapshot], pages: list[Message]) -> None:
        post = told[0].post
        for number in range(len(post.message_ids), len(pages)):
            try:
                identity = [each.post.entry for each in told], number
                channel_id, message_id = await self.send(post.channel_id, pages[number], identity)
            except Undeliverable as cause:
                await self._keep([post, *(each.post for each in told[1:])], str(cause))
                return
            post = replace(post, channel_id=channel_id, message_ids=(*post.message_ids, message_id))
            if number + 1 < len(pages):
                outbox.mark_progress(self._backend, self._campaign, post)
        for each in told:
            outbox.mark_sent(self._backend, each, post)

    async def send(
        self, wanted: int | None, page: Message, identity: object
    ) -> tuple[int | None, int]:
        """Returns the channel and the message. `identity` is the same for a resend of it."""
        if self._responder:
            try:
                return wanted, await self._responder.send(page, private=False)
            except DISCORD_FAILURES as error:
                log.warning("Posting in the channel, as Discord refused the answer: %s", error)
                self._responder = None
        if wanted in self._blocked:
            raise Undeliverable(self._blocked[wanted])
        channel_id = wanted or await outbox.home_channel(self._backend, self._campaign)
        if channel_id is None or self._client.get_guild(self._campaign.guild_id) is None:
            raise Undeliverable("I have no channel for it. Name one with `/gm setup channel:`.")
        # For a few minutes, Discord drops a second message with the same nonce.
        nonce = blake2b(repr((self._campaign.id, identity)).encode(), digest_size=12).hexdigest()
        try:
            channel = self._client.get_partial_messageable(channel_id)
            return channel_id, (
                await channel.send(**page.to_send(page.lasting_ids), nonce=nonce)
            ).id
        except DISCORD_FAILURES as error:
            log.warning("Discord refused a post: %s", error)
            if (cause := _cause(error, channel_id)) != OUR_FAULT:
                self._blocked[wanted] = cause
            raise Undeliverable(cause) from None
