"""Telling the table: through the interaction if Discord allows, else the channel, else later."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from msgspec.structs import replace

from bot.errors import HostProblem, Refusal
from bot.model.campaign import Campaign
from bot.model.entry import Post
from bot.services import outbox
from bot.services.change import Change
from bot.services.keeper import Keeper
from bot.services.news import News
from bot.ui import posts
from bot.ui.alarm import Alarm, now
from bot.ui.exchange import DISCORD_FAILURES, Exchange
from bot.ui.message import Message

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003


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
    return "Discord had an outage or refused the request."


def _ids(message: Message) -> list[str]:
    return [str(control.does) for control in message.controls]


class Herald:
    def __init__(self, client: discord.Client, keeper: Keeper) -> None:
        self._client = client
        self._keeper = keeper
        self._sending: set[tuple[int, int]] = set()
        self._drawing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self.courier = Alarm("resend posts", self._resend)

    async def announce(self, change: Change, exchange: Exchange | None = None) -> None:
        """Tell the table of a committed change, and redraw the messages that it outdates."""
        try:
            news = await self._keeper.news(change)
            if exchange and exchange.source and not exchange.from_menu:
                if await self._redraw(change, exchange):
                    news = [n for n in news if not self._told_by_redrawing(n)]
                await self._deliver(change.campaign, news, exchange)
            else:
                await self._deliver(change.campaign, news, exchange)
                await self._redraw(change, None)
        except Exception:
            self.courier.wake()
            raise

    def _told_by_redrawing(self, news: News) -> bool:
        if quiet := news.entry.kind in posts.SHOWN_ON_THEIR_TOPIC:
            outbox.mark_sent(self._keeper, news, news.post)
        return quiet

    async def _deliver(
        self, campaign: Campaign, news: Sequence[News], exchange: Exchange | None
    ) -> None:
        keys = {(campaign.id, each.post.entry) for each in news}
        self._sending |= keys
        blocked: dict[int | None, str] = {}  # One refusal from a channel is enough for now.
        try:
            for told, pages in posts.pack(news):
                post = told[0].post
                try:
                    if post.channel_id in blocked:
                        raise Undeliverable(blocked[post.channel_id])
                    for page in pages[len(post.message_ids) :]:
                        post = await self._send(campaign, post, page, exchange)
                        if len(post.message_ids) < len(pages):  # So that nobody is pinged twice.
                            self._keeper.store.note_post(campaign.id, post.entry, post)
                except Undeliverable as cause:
                    blocked[post.channel_id] = str(cause)
                    failed = [post, *(each.post for each in told[1:])]
                    with suppress(Refusal, HostProblem):
                        await outbox.mark_failed(self._keeper, campaign, failed, str(cause), now())
                else:
                    for each in told:
                        outbox.mark_sent(self._keeper, each, post)
        finally:
            self._sending -= keys
            if blocked:
                self.courier.wake()

    async def _send(
        self, campaign: Campaign, post: Post, page: Message, exchange: Exchange | None
    ) -> Post:
        """Returns the post with one more message to its name."""
        if exchange:
            try:
                message_id = await exchange.send(page, private=False)
                return replace(post, message_ids=(*post.message_ids, message_id))
            except DISCORD_FAILURES as error:
                log.warning("Posting in the channel, as Discord refused the answer: %s", error)
        channel_id = post.channel_id or await outbox.home_channel(self._keeper, campaign)
        if channel_id is None or self._client.get_guild(campaign.guild_id) is None:
            raise Undeliverable("I have no channel for it. Name one with `/gm setup channel:`.")
        # For a few minutes, Discord drops a second message with the same nonce.
        nonce = f"{campaign.id:x}{post.entry:x}.{len(post.message_ids):x}"[-25:]
        try:
            channel = self._client.get_partial_messageable(channel_id)
            sent = await channel.send(**page.to_send(_ids(page)), nonce=nonce)
        except DISCORD_FAILURES as error:
            log.warning("Keeping a post that Discord refused: %s", error)
            raise Undeliverable(_cause(error, channel_id)) from None
        return replace(post, channel_id=channel_id, message_ids=(*post.message_ids, sent.id))

    async def _redraw(self, change: Change, exchange: Exchange | None) -> bool:
        """Returns whether the message whose button was pressed now shows the change."""
        pressed = exchange.source.id if exchange and exchange.source else None
        shown = False
        for topic in sorted(change.redraws):
            # Read and edit in turn, or an older drawing could land on top of a newer one.
            async with self._drawing.setdefault((change.campaign.id, topic), asyncio.Lock()):
                pages = [
                    (news.post.channel_id or 0, message_id, page)
                    for news in await outbox.posted(self._keeper, change.campaign, topic)
                    for message_id, page in zip(
                        news.post.message_ids, posts.draw(news), strict=False
                    )
                    if page.characters is None or page.characters & change.characters.keys()
                ]
                for channel_id, message_id, page in sorted(pages, key=lambda p: p[1] != pressed):
                    if exchange and message_id == pressed:
                        with suppress(*DISCORD_FAILURES):
                            shown = bool(await exchange.replace(page))
                            continue
                    # A message that is gone or out of reach is only stale: its buttons say so.
                    with suppress(*DISCORD_FAILURES):
                        channel = self._client.get_partial_messageable(channel_id)
                        await channel.get_partial_message(message_id).edit(
                            **page.to_edit(_ids(page))
                        )
        return shown

    async def _resend(self) -> int | None:
        for campaign in await self._due_campaigns():
            busy = set(self._sending)
            await self._keeper.store.settle()
            news = await outbox.due(self._keeper, campaign, now())
            busy |= self._sending
            await self._deliver(
                campaign, [n for n in news if (campaign.id, n.post.entry) not in busy], None
            )
        await self._keeper.store.settle()
        return await self._keeper.directory.next_retry()

    async def _due_campaigns(self) -> list[Campaign]:
        if not await self._keeper.store.settle():
            raise HostProblem("The database cannot be written, so a post could be sent twice.")
        return await self._keeper.directory.with_posts_due(now())
