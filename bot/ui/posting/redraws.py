"""Redrawing the messages that a change outdates: a roll once paid for, a prompt as it fills in."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.services.core.backend import Keeper
from bot.services.core.unit_of_work import Change
from bot.services.posts import outbox
from bot.ui.responding.responder import DISCORD_FAILURES, Exchange
from bot.ui.views import posts
from bot.ui.views.message import Message

log = logging.getLogger(__name__)


class Redraws:
    def __init__(self, client: discord.Client, keeper: Keeper) -> None:
        self._client = client
        self._keeper = keeper
        self._drawing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def after(self, change: Change, exchange: Exchange | None = None) -> bool:
        """Returns whether the message whose button was pressed now shows the change."""
        pressed = exchange.source.id if exchange and exchange.source else None
        shown = False
        for topic in sorted(change.redraws):
            # Read and edit in turn, or an older drawing could land on top of a newer one.
            async with self._drawing.setdefault((change.campaign.id, topic), asyncio.Lock()):
                pages = await self._outdated(change, topic)
                for channel_id, message_id, page in sorted(pages, key=lambda p: p[1] != pressed):
                    if exchange and message_id == pressed and await _answer_with(exchange, page):
                        shown = True
                    else:
                        await self._edit(channel_id, message_id, page)
        return shown

    async def _outdated(self, change: Change, topic: int) -> list[tuple[int, int, Message]]:
        return [
            (news.post.channel_id or 0, message_id, page)
            for news in await outbox.posted(self._keeper, change.campaign, topic)
            for message_id, page in zip(news.post.message_ids, posts.draw(news), strict=False)
            if page.characters is None or page.characters & change.characters.keys()
        ]

    async def _edit(self, channel_id: int, message_id: int, page: Message) -> None:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**page.to_edit(page.lasting_ids))
        except DISCORD_FAILURES as error:
            # The change has a post of its own, and the stale buttons answer with why not.
            log.warning("Could not redraw a message: %s", error)


async def _answer_with(exchange: Exchange, page: Message) -> bool:
    try:
        await exchange.replace(page)
    except DISCORD_FAILURES:
        return False
    return True
