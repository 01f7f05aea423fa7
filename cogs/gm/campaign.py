"""Setting a campaign up, and moving it whole."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.campaign import Approvals
from bot.model.session import Roster
from bot.model.shop import CatalogName
from bot.rules.house import HouseRule
from bot.rules.rulesets import DEFAULT_RULES
from bot.rules.scale import Currency
from bot.services.campaigns import campaigns, settings
from bot.text import fit
from bot.ui.interaction.channels import places_of, recall
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import CampaignName, ChannelOrThread, OneOf, Place, Rules, TimeZone
from bot.ui.screens import exports
from bot.ui.screens import settings as settings_screen
from bot.ui.views.message import CONTENT
from bot.ui.views.settings import campaign_lines


class CampaignCommands(commands.Cog):
    campaign = app_commands.Group(
        name="campaign", description="Add, move, save or delete a campaign."
    )

    @app_commands.command()
    @invocation
    async def setup(
        self,
        call: Invocation,
        rules: Rules | None = None,
        catalog: CatalogName | None = None,
        gm_role: discord.Role | None = None,
        channel: ChannelOrThread | None = None,
        currency: Currency | None = None,
        timezone: TimeZone | None = None,
        name: str | None = None,
        unset: Literal["gm_role", "channel"] | None = None,
        approvals: Approvals | None = None,
        roster: Roster | None = None,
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
            approvals: Which new characters wait for a GM
            roster: Who sessions are for, unless you say otherwise
        """
        wish = settings.Setup(
            rules=rules,
            catalog=catalog,
            gm_role=(gm_role.id, gm_role.name) if gm_role else None,
            channel=(channel.id, channel.name) if channel else None,
            currency=currency,
            timezone=timezone,
            name=name,
            unset=unset,
            approvals=approvals,
            roster=roster,
        )
        await settings_screen.apply(call, wish)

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
        rules: Rules = DEFAULT_RULES,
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
        """Bring a campaign back from a file, after asking.

        Args:
            file: A file from /gm campaign export
        """
        await exports.restore_campaign(call, file)

    @campaign.command()
    @invocation
    async def delete(self, call: Invocation) -> None:
        """Delete this campaign, after asking. You get an export."""
        await exports.delete_campaign(call)

    @campaign.command(name="list")
    @invocation
    async def list_campaigns(self, call: Invocation) -> None:
        """See every campaign in this server, and where it is played."""
        found = await campaigns.every(await call.context())
        gone = await recall(call.interaction.guild, (each.place_id for each in found))
        await call.whisper(fit(campaign_lines(found, gone), CONTENT))

    @campaign.command()
    @invocation
    async def move(
        self,
        call: Invocation,
        name: CampaignName,
        channel: Place | None = None,
        everywhere: bool = False,
    ) -> None:
        """Bind a campaign to another channel or category.

        Args:
            name: Which campaign
            channel: Where it is played, if not this channel
            everywhere: Make it the whole server's campaign
        """
        place = None if everywhere else channel or call.interaction.channel
        found = await campaigns.every(await call.context())
        gone = await recall(call.interaction.guild, (each.channel_id for each in found))
        await call.commit(campaigns.move, name, places_of(place), getattr(place, "name", ""), gone)
