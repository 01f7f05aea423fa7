"""Where a command was typed, and which channels its member can see."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord

from bot.model.ids import EVERYONE
from bot.ui.posting.audiences import Audiences
from bot.ui.responding.responder import DISCORD_FAILURES


def places_of(channel: Any) -> tuple[int, ...]:
    """A channel, then the channel and category that hold it."""
    if isinstance(channel, discord.Thread):
        category_id = channel.parent.category_id if channel.parent else None
        return tuple(filter(None, (channel.id, channel.parent_id, category_id)))
    return tuple(
        filter(None, (getattr(channel, "id", None), getattr(channel, "category_id", None)))
    )


async def recall(guild: discord.Guild | None, channel_ids: Iterable[int | None]) -> frozenset[int]:
    """Bring archived threads back into discord.py's cache. Returns the channels that are gone."""
    gone = set()
    for channel_id in filter(None, set(channel_ids)):
        if guild is None or guild.get_channel_or_thread(channel_id):
            continue
        with suppress(*DISCORD_FAILURES):  # It may well be there.
            try:
                if isinstance(found := await guild.fetch_channel(channel_id), discord.Thread):
                    guild._add_thread(found)
            except (discord.NotFound, discord.InvalidData):  # The second: in another server.
                gone.add(channel_id)
    return frozenset(gone)


class GuildChannels(Audiences):
    def __init__(self, guild: discord.Guild | None, member: Any = None, here: Any = None) -> None:
        super().__init__(guild)
        self._member, self._here = member, here

    def _find(self, channel_id: int | None) -> discord.abc.GuildChannel | discord.Thread | None:
        if isinstance(self._here, discord.Thread) and self._here.id == channel_id:
            return self._here  # It may have been archived, and so forgotten.
        return super()._find(channel_id)

    def is_archived(self, channel_id: int | None) -> bool:
        thread = self._find(channel_id)
        return isinstance(thread, discord.Thread) and thread.archived

    def places_of(self, channel_id: int | None) -> tuple[int, ...]:
        return places_of(self._find(channel_id))

    def sees(self, audience: int) -> bool:
        if audience in (EVERYONE, *places_of(self._here)[:1], getattr(self._here, "parent_id", 0)):
            return True
        channel = self._find(audience)
        if channel is None or not isinstance(self._member, discord.Member):
            return False
        if isinstance(channel, discord.Thread) and channel.is_private():
            return False  # Discord does not tell us who is in it.
        return channel.permissions_for(self._member).view_channel
