"""Why Discord refused a message, in words for a GM."""

import discord

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED_THREAD, LOCKED_THREAD = 10003, 10008, 50083, 160005
OUR_FAULT = "something went wrong on my side; the host's log has the cause."


def is_gone(error: Exception) -> bool:
    return isinstance(error, discord.NotFound) and error.code in (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE)


def was_removed(client: discord.Client, guild_id: int) -> bool:
    """Whether the server has removed the bot. False until every shard has listed its servers."""
    return client.is_ready() and client.get_guild(guild_id) is None


def cause(client: discord.Client, error: Exception, channel_id: int) -> str:
    channel = client.get_channel(channel_id)
    thread = channel if isinstance(channel, discord.Thread) else None
    if getattr(error, "code", None) == LOCKED_THREAD or (thread and thread.locked):
        return f"the thread <#{channel_id}> is locked. Unlock it."
    if getattr(error, "code", None) == ARCHIVED_THREAD:  # A new message opens it; an edit cannot.
        return f"the thread <#{channel_id}> is archived. Write in it to open it again."
    if isinstance(error, discord.Forbidden):
        if thread and thread.is_private():
            return f"<#{channel_id}> is a private thread. Invite me by mentioning me there."
        # A private thread that I am not in is unknown to me.
        invitation = " If it is a private thread, mention me there." if channel is None else ""
        return (
            f"I lack a permission in <#{channel_id}>. I need View Channel, Embed Links and Send "
            f"Messages (in a thread, Send Messages in Threads).{invitation}"
        )
    if is_gone(error):
        return "the channel was deleted. Name another with `/gm setup channel:`."
    if isinstance(error, discord.HTTPException) and error.status == 400:
        return OUR_FAULT
    return "Discord had an outage or refused the request."
