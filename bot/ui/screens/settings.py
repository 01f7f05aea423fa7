"""/gm setup: its menus, and what Discord would not let the bot do."""

from typing import Any, get_args

import discord

from bot.model.campaign import Campaign
from bot.model.shop import CatalogName
from bot.rules.rulesets import RULE_SETS
from bot.services.campaigns import settings
from bot.services.campaigns.settings import Setup
from bot.ui.interaction.invocation import Invocation
from bot.ui.posting import failures
from bot.ui.responding.responder import DISCORD_FAILURES
from bot.ui.views import settings as views
from bot.ui.views.message import Control, Message, Picker, Select, option

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
}
_CHANNELS = (discord.ChannelType.text, discord.ChannelType.news, discord.ChannelType.voice)


async def _obstacles(campaign: Campaign, interaction: discord.Interaction) -> list[str]:
    guild, found = interaction.client.get_guild(campaign.guild_id), []
    if guild is None:
        return [
            "Only my commands were added here, so nothing automatic can happen. Invite me again."
        ]
    channel_id, granted = interaction.channel_id or 0, interaction.app_permissions
    channel: Any = interaction.channel
    if campaign.channel_id and campaign.channel_id != channel_id:
        channel_id = campaign.channel_id
        try:  # An archived thread is not cached, and is no obstacle.
            channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(
                channel_id
            )
        except DISCORD_FAILURES as error:
            return [
                f"For automatic prompts, {failures.cause(interaction.client, error, channel_id)}"
            ]
        granted = channel.permissions_for(guild.me)
    in_thread = isinstance(channel, discord.Thread)
    needed = {
        flag: name
        for flag, name in PERMISSIONS.items()
        if not (in_thread and flag == "send_messages")
    }
    if lacking := [name for flag, name in needed.items() if not getattr(granted, flag)]:
        found.append(f"For automatic prompts I lack {', '.join(lacking)} in <#{channel_id}>.")
    if in_thread and channel.locked:
        found.append(f"<#{channel_id}> is locked, so automatic prompts wait until it is unlocked.")
    elif in_thread and channel.is_private() and not channel.me:
        found.append(f"<#{channel_id}> is private. Mention me there, so that I can post prompts.")
    role = guild.get_role(campaign.gm_role_id or 0)
    if role and not role.mentionable and not granted.mention_everyone:
        found.append(
            f"{role.mention} is not mentionable, so requests will not notify it. Let anyone "
            "mention it, in the role's settings."
        )
    return found


def _picked(call: Invocation, kind: str) -> tuple[int, str]:
    data: Any = call.interaction.data
    return int(call.values[0]), data["resolved"][kind][call.values[0]]["name"]


def _menus(campaign: Campaign) -> list[Control]:
    async def pick(call: Invocation, wish: Setup) -> None:
        await call.restart_with(lambda again: apply(again, wish, menus=True))

    rules = [
        option(name, name, chosen=name == campaign.rules, hint=each.summary.partition(" *")[0])
        for name, each in RULE_SETS.items()
    ]
    catalogs = [
        option(name, name, chosen=name == campaign.catalog) for name in get_args(CatalogName)
    ]
    return [
        Select("Rules", rules, lambda c: pick(c, Setup(rules=c.values[0]))),
        Select("Catalog", catalogs, lambda c: pick(c, Setup(catalog=c.values[0]))),
        Picker("A role that makes a GM", lambda c: pick(c, Setup(gm_role=_picked(c, "roles")))),
        Picker(
            "The channel for prompts",
            lambda c: pick(c, Setup(channel=_picked(c, "channels"))),
            _CHANNELS,
        ),
    ]


async def apply(call: Invocation, wish: Setup, *, menus: bool = False) -> None:
    await call.commit(settings.setup, wish)
    campaign = (await call.context()).campaign
    text = views.summary(campaign, await _obstacles(campaign, call.interaction))
    await call.show(Message(text, controls=_menus(campaign) if menus or wish == Setup() else []))
    call.app.publisher.retries.wake()
