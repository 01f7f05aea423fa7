"""Setting a campaign up, and moving it whole."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.campaign import CatalogName
from bot.rules.house import HouseRule
from bot.rules.tag_and_tally.costs import Currency
from bot.services.campaigns import archive, campaigns, settings
from bot.text import bold
from bot.ui.interaction.invocation import Turn, places_of, with_turn
from bot.ui.screens import exports
from bot.ui.screens.options import OneOf, Rules, TimeZone
from bot.ui.views import settings as settings_pages
from bot.ui.views.message import Message

Place = discord.TextChannel | discord.CategoryChannel | discord.ForumChannel | discord.VoiceChannel


class CampaignCommands(commands.Cog):
    campaign = app_commands.Group(name="campaign", description="Add, save or delete a campaign.")

    @app_commands.command()
    @with_turn
    async def setup(
        self,
        turn: Turn,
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
        await turn.change(
            settings.setup,
            settings.Setup(rules, catalog, role, home, currency, timezone, name, unset),
        )
        await turn.show(settings_pages.summary((await turn.scene()).campaign, turn.interaction))
        turn.app.herald.courier.wake()

    @app_commands.command()
    @with_turn
    async def houserule(
        self, turn: Turn, name: Annotated[str, OneOf(*HouseRule)], enabled: bool
    ) -> None:
        """Turn a house rule on or off.

        Args:
            name: Which rule
            enabled: True turns it on
        """
        await turn.change(settings.set_house_rule, HouseRule(name), enabled)

    @campaign.command()
    @with_turn
    async def create(
        self,
        turn: Turn,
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
        place = channel or turn.interaction.channel
        place_name = getattr(place, "name", "")
        await turn.change(campaigns.create, name, places_of(place), place_name, rules, catalog)

    @campaign.command(name="export")
    @with_turn
    async def export_campaign(self, turn: Turn) -> None:
        """Save the whole campaign as one file."""
        caption = "The whole campaign. `/gm campaign restore` reads it, in any server."
        await exports.send_campaign(turn, await turn.gm_scene(), caption)

    @campaign.command()
    @with_turn
    async def restore(self, turn: Turn, file: discord.Attachment) -> None:
        """Replace this campaign with one from a file, after asking.

        Args:
            file: A file from /gm campaign export
        """
        scene, guild = await turn.gm_scene(), turn.interaction.guild
        assert guild is not None
        known = frozenset(
            each.id for group in (guild.roles, guild.channels, guild.threads) for each in group
        )
        here = archive.Destination(scene.campaign, turn.interaction.id, turn.caller.now, known)
        incoming = await turn.app.keeper.workers.run(
            archive.read_upload, await turn.download(file), here
        )
        await campaigns.ask_to_restore(scene, incoming)
        caption = "The campaign as it was before the restore."
        last_entry = await exports.send_campaign(turn, scene, caption) if scene.is_saved else 0
        await turn.change(campaigns.restore, scene.campaign, last_entry, incoming)

    @campaign.command()
    @with_turn
    async def delete(self, turn: Turn) -> None:
        """Delete this campaign, after asking. You get an export."""
        scene = await turn.scene()
        await campaigns.ask_to_delete(scene)
        caption = "The campaign as it was. Keep this file: `/gm campaign restore` brings it back."
        last_entry = await exports.send_campaign(turn, scene, caption)
        await turn.change(campaigns.delete, scene.campaign, last_entry)
        said = f"📌 <@{scene.user_id}> deleted the campaign {bold(scene.campaign.name)}."
        await turn.app.herald.say(
            scene.campaign, turn.caller.channel_id, Message(said), turn.exchange
        )
