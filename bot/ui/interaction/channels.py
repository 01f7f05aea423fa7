"""Who can read which channel, as far as Discord has told us."""

from typing import Any

import discord

from bot.model.ids import EVERYONE
from bot.services.core.caller import Channels


def places_of(channel: Any) -> tuple[int, ...]:
    """A channel, then the channel and category that hold it."""
    if isinstance(channel, discord.Thread):
        category_id = channel.parent.category_id if channel.parent else None
        return tuple(filter(None, (channel.id, channel.parent_id, category_id)))
    return tuple(
        filter(None, (getattr(channel, "id", None), getattr(channel, "category_id", None)))
    )


def _ruled(channel: discord.abc.GuildChannel, view: bool) -> set[int]:
    """The roles and members that a channel allows or denies by name."""
    return {who.id for who, rule in channel.overwrites.items() if rule.view_channel is view}


def _admitted(channel: discord.abc.GuildChannel) -> set[int]:
    roles = {role.id for role in channel.guild.roles if channel.permissions_for(role).view_channel}
    return roles | _ruled(channel, True)


class GuildChannels(Channels):
    """A channel that we know nothing of counts as private."""

    def __init__(self, guild: discord.Guild | None, member: Any = None, here: Any = None) -> None:
        self._guild, self._member, self._here = guild, member, here
        self.has_bot = guild is not None

    def _find(self, channel_id: int | None) -> discord.abc.GuildChannel | discord.Thread | None:
        if isinstance(self._here, discord.Thread) and self._here.id == channel_id:
            return self._here  # It may have been archived, and so forgotten.
        return self._guild.get_channel_or_thread(channel_id or 0) if self._guild else None

    def places_of(self, channel_id: int | None) -> tuple[int, ...]:
        return places_of(self._find(channel_id))

    def audience_of(self, channel_id: int | None) -> int:
        channel = self._find(channel_id)
        if isinstance(channel, discord.Thread):
            return channel.id if channel.is_private() else self.audience_of(channel.parent_id)
        if channel is None:
            return channel_id or EVERYONE
        is_open = channel.guild.default_role.permissions.view_channel and not _ruled(channel, False)
        return EVERYONE if is_open else channel.id

    def sees(self, audience: int) -> bool:
        if audience in (EVERYONE, *places_of(self._here)[:1], getattr(self._here, "parent_id", 0)):
            return True
        channel = self._find(audience)
        if channel is None or not isinstance(self._member, discord.Member):
            return False
        if isinstance(channel, discord.Thread) and channel.is_private():
            return False  # Discord does not tell us who is in it.
        return channel.permissions_for(self._member).view_channel

    def includes(self, audience: int, other: int) -> bool:
        if audience in (EVERYONE, other) or (audience := self.audience_of(audience)) in (
            EVERYONE,
            other,
        ):
            return True
        source, target = self._find(audience), self._find(other)
        if isinstance(target, discord.Thread):
            target = target.parent
        if source is None or target is None or isinstance(source, discord.Thread):
            return False
        return _admitted(target) <= _admitted(source) and _ruled(source, False) <= _ruled(
            target, False
        )
