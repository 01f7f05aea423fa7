"""Closes two gaps in discord.py's cache. It has no public hook for either."""

from typing import Any

import discord


def mend(client: discord.AutoShardedClient) -> None:
    parsers = client._connection.parsers
    ready, update_event = parsers["READY"], parsers["GUILD_SCHEDULED_EVENT_UPDATE"]

    def forget_servers_that_left(data: dict[str, Any]) -> None:
        """A shard's new session would keep the servers that removed the bot in between."""
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(client.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                parsers["GUILD_DELETE"]({"id": guild.id})
        ready(data)

    def update_or_create_event(data: dict[str, Any]) -> None:
        """An update would be dropped if the bot could not view the event when it was made."""
        guild = client.get_guild(int(data["guild_id"]))
        known = guild and guild.get_scheduled_event(int(data["id"]))
        (update_event if known else parsers["GUILD_SCHEDULED_EVENT_CREATE"])(data)

    parsers["READY"] = forget_servers_that_left
    parsers["GUILD_SCHEDULED_EVENT_UPDATE"] = update_or_create_event
