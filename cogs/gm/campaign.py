"""Setting a campaign up, and moving it whole."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.campaign import CatalogName
from bot.rules.house import HouseRule
from bot.rules.scale import Currency
from bot.services.campaigns import archive, campaigns, settings
from bot.text import bold
from bot.ui.interaction.invocation import Invocation, invocation, places_of
from bot.ui.screens import exports
from bot.ui.screens.options import OneOf, Rules, TimeZone
from bot.ui.views import settings as settings_pages
from bot.ui.views.message import Message

Place = discord.TextChannel | discord.CategoryChannel | discord.ForumChannel | discord.VoiceChannel


class CampaignCommands(commands.Cog):
    campaign = app_commands.Group(name="campaign", description="Add, save or delete a campaign.")

    @app_commands.command()
    @invocation
    async def setup(
        self,
        call: Invocation,
        rules: Rules | None = None,
        catalog: CatalogName | None = None,
        gm_role: discord.Role | None = None,
        channel: discord.TextChannel | discord.VoiceChannel | discord.Thread | None = None,
        currency: Currency | None = None,
        timezone: TimeZone | None = None,
        name: str | None = None,
        unset: Literal["gm_role", "channel"] | None = None,
    ) -> None:
        """See or change the campaign's settings.

        Args:
            rules: Which game's rules to play
            catalog: The bundled items to sell
            gm_role: A role that also makes a GM
            channel: Where automatic prompts go
            currency: How to read prices with no unit
            timezone: For the schedule, such as Europe/London
            name: The campaign's name
            unset: A setting to clear
        """
        role = (gm_role.id, gm_role.name) if gm_role else None
        home = (channel.id, channel.name) if channel else None
        await call.commit(
            settings.setup,
            settings.Setup(rules, catalog, role, home, currency, timezone, name, unset),
        )
        await call.show(settings_pages.summary((await call.context()).campaign, call.interaction))
        call.app.publisher.retries.wake()

    @app_commands.command()
    @invocation
    async def houserule(
        self, call: Invocation, name: Annotated[str, OneOf(*HouseRule)], enabled: bool
    ) -> None:
        """Turn a house rule on or off.

        Args:
            name: Which rule
            enabled: True turns it on
        """
        await call.commit(settings.set_house_rule, HouseRule(name), enabled)

    @campaign.command()
    @invocation
    async def create(
        self,
        call: Invocation,
        name: str,
        channel: Place | None = None,
        rules: Rules = "combined",
        catalog: CatalogName = "modern",
    ) -> None:
        """Start a further campaign in a channel or category.

        Args:
            name: The campaign's name
            channel: Where it is played, if not this channel
            rules: Which game's rules to play
            catalog: The bundled items to sell
        """
        place = channel or call.interaction.channel
        place_name = getattr(place, "name", "")
        await call.commit(campaigns.create, name, places_of(place), place_name, rules, catalog)

    @campaign.command(name="export")
    @invocation
    async def export_campaign(self, call: Invocation) -> None:
        """Save the whole campaign as one file."""
        caption = "The whole campaign. `/gm campaign restore` reads it, in any server."
        await exports.send_campaign(call, await call.gm_context(), caption)

    @campaign.command()
    @invocation
    async def restore(self, call: Invocation, file: discord.Attachment) -> None:
        """Replace this campaign with one from a file, after asking.

        Args:
            file: A file from /gm campaign export
        """
        context, guild = await call.gm_context(), call.interaction.guild
        assert guild is not None
        known = frozenset(
            each.id for group in (guild.roles, guild.channels, guild.threads) for each in group
        )
        here = archive.Destination(context.campaign, call.interaction.id, call.caller.now, known)
        incoming = await call.app.backend.workers.run(
            archive.read_upload, await call.download(file), here
        )
        await campaigns.ask_to_restore(context, incoming)
        caption = "The campaign as it was before the restore."
        last_entry = await exports.send_campaign(call, context, caption) if context.is_saved else 0
        await call.commit(campaigns.restore, context.campaign, last_entry, incoming)

    @campaign.command()
    @invocation
    async def delete(self, call: Invocation) -> None:
        """Delete this campaign, after asking. You get an export."""
        context = await call.context()
        await campaigns.ask_to_delete(context)
        caption = "The campaign as it was. Keep this file: `/gm campaign restore` brings it back."
        last_entry = await exports.send_campaign(call, context, caption)
        await call.commit(campaigns.delete, context.campaign, last_entry)
        said = f"📌 <@{context.user_id}> deleted the campaign {bold(context.campaign.name)}."
        await call.app.publisher.say(
            context.campaign, call.caller.channel_id, Message(said), call.responder
        )
