"""A campaign's settings as a GM sees them, with what Discord would not let the bot do."""

import discord

from bot.model.campaign import Campaign
from bot.text import bold, plain
from bot.ui.views.message import Message
from bot.ui.views.sentences import lines

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
}


def _obstacles(campaign: Campaign, interaction: discord.Interaction) -> list[str]:
    guild, found = interaction.guild, []
    assert guild is not None
    channel_id, granted = interaction.channel_id, interaction.app_permissions
    if campaign.channel_id not in (None, channel_id):
        channel_id = campaign.channel_id
        if (channel := guild.get_channel_or_thread(channel_id or 0)) is None:
            return ["I cannot find the channel for prompts. Name another with `channel`."]
        granted = channel.permissions_for(guild.me)
    if lacking := [name for flag, name in PERMISSIONS.items() if not getattr(granted, flag)]:
        found.append(f"For automatic prompts I lack {', '.join(lacking)} in <#{channel_id}>.")
    role = guild.get_role(campaign.gm_role_id or 0)
    if role and not role.mentionable and not granted.mention_everyone:
        found.append(
            f"{role.mention} is not mentionable, so requests will not notify it. Let anyone "
            "mention it, in the role's settings."
        )
    return found


def summary(campaign: Campaign, interaction: discord.Interaction) -> Message:
    role, channel = campaign.gm_role_id, campaign.channel_id
    gilded = campaign.catalog == "fantasy" and campaign.currency != "gold"
    settings = {
        "Rules": campaign.rules,
        "House rules": ", ".join(sorted(campaign.house)) or "none",
        "Catalog": campaign.catalog,
        "Currency": campaign.currency
        + (" (for prices with no unit; `currency:gold` may suit better)" if gilded else ""),
        "GMs": "anyone with Manage Server" + (f" or <@&{role}>" if role else ""),
        "Played in": f"<#{campaign.place_id}>" if campaign.place_id else "the whole server",
        "Prompts go to": f"<#{channel}>" if channel else "wherever you last played",
        "Time zone": plain(campaign.timezone),
    }
    return Message(
        lines(
            f"⚙️ {bold(campaign.name)}",
            *(f"- {name}: {value}" for name, value in settings.items()),
            *(f"⚠️ {obstacle}" for obstacle in _obstacles(campaign, interaction)),
        )
    )
