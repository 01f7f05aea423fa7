"""Who can read which channel, as far as Discord has told us."""

import discord

from bot.model.ids import EVERYONE
from bot.services.core.caller import Channels


def _ours(guild: discord.Guild) -> set[int]:
    """The bot and its role, which are in no audience."""
    return {each.id for each in (guild.me, guild.self_role) if each}


def _ruled(channel: discord.abc.GuildChannel, view: bool) -> set[int]:
    """The members, and roles other than @everyone, that a channel allows or denies by name."""
    named = {who.id for who, rule in channel.overwrites.items() if rule.view_channel is view}
    return named - {channel.guild.id} - _ours(channel.guild)


def _admitted(channel: discord.abc.GuildChannel) -> set[int]:
    roles = {role.id for role in channel.guild.roles if channel.permissions_for(role).view_channel}
    return roles - _ours(channel.guild) | _ruled(channel, True)


def _viewers_also_see(channel: discord.abc.GuildChannel, other: discord.abc.GuildChannel) -> bool:
    if not _admitted(channel) <= _admitted(other):
        return False
    shut_out = _ruled(other, False)
    # A role that is allowed by name beats one that is denied, for a member who has both.
    let_back_in = _ruled(channel, True) - _ruled(other, True)
    return not shut_out or (shut_out <= _ruled(channel, False) and not let_back_in)


class Audiences(Channels):
    """A channel that we know nothing of counts as private."""

    def __init__(self, guild: discord.Guild | None) -> None:
        self._guild = guild
        self.has_bot = guild is not None

    def _find(self, channel_id: int | None) -> discord.abc.GuildChannel | discord.Thread | None:
        return self._guild.get_channel_or_thread(channel_id or 0) if self._guild else None

    def audience_of(self, channel_id: int | None) -> int:
        channel = self._find(channel_id)
        if isinstance(channel, discord.Thread):
            return channel.id if channel.is_private() else self.audience_of(channel.parent_id)
        if channel is None:
            return channel_id or EVERYONE
        by_default = channel.permissions_for(channel.guild.default_role).view_channel
        return EVERYONE if by_default and not _ruled(channel, False) else channel.id

    def includes(self, audience: int, other: int) -> bool:
        if not {audience, self.audience_of(audience)}.isdisjoint((EVERYONE, other)):
            return True
        source, target = self._find(self.audience_of(audience)), self._find(other)
        if isinstance(target, discord.Thread):
            target = target.parent
        if source is None or target is None or isinstance(source, discord.Thread):
            return False
        return _viewers_also_see(target, source)
