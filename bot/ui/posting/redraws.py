"""Redrawing the messages that a change outdates: a roll once paid for, a prompt as it fills in."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.services.core.backend import Backend
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views import posts
from bot.ui.views.message import Message

log = logging.getLogger(__name__)


class Redraws:
    def __init__(self, client: discord.Client, backend: Backend) -> None:
        self._client = client
        self._backend = backend
        self._drawing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def after(self, work: UnitOfWork, responder: Responder | None = None) -> bool:
        """Returns whether the message whose button was pressed now shows the change."""
        pressed = responder.source.id if responder and responder.source else None
        shown = False
        for topic in sorted(work.redraws):
            # Read and edit in turn, or an older drawing could land on top of a newer one.
            async with self._drawing.setdefault((work.campaign.id, topic), asyncio.Lock()):
                pages = await self._outdated(work, topic)
                for channel_id, message_id, page in sorted(pages, key=lambda p: p[1] != pressed):
                    if responder and message_id == pressed and await _answer_with(responder, page):
                        shown = True
                    else:
                        await self._edit(channel_id, message_id, page)
        return shown

    async def _outdated(self, work: UnitOfWork, topic: int) -> list[tuple[int, int, Message]]:
        return [
            (snapshot.post.channel_id or 0, message_id, page)
            for snapshot in await outbox.posted(self._backend, work.campaign, topic)
            for message_id, page in zip(
                snapshot.post.message_ids, posts.draw(snapshot), strict=False
            )
            if page.characters is None or page.characters & work.characters.keys()
        ]

    async def _edit(self, channel_id: int, message_id: int, page: Message) -> None:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**page.to_edit(page.lasting_ids))
        except DISCORD_FAILURES as error:
            # The change has a post of its own, and the stale buttons answer with why not.
            log.warning("Could not redraw a message: %s", error)


async def _answer_with(responder: Responder, page: Message) -> bool:
    try:
        await responder.replace(page)
    except DISCORD_FAILURES:
        return False
    return True
