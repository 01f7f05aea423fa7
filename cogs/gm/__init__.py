"""/gm. Discord allows one command of that name, so its parts are mixed into one cog.

Discord's own command permissions cannot name a role, so each service checks for a GM itself.
"""

from discord.ext import commands

from cogs.gm.campaign import CampaignCommands
from cogs.gm.catalog import CatalogCommands
from cogs.gm.moderation import ModerationCommands
from cogs.gm.play import PlayCommands
from cogs.gm.shops import ShopCommands


class GM(
    CampaignCommands,
    CatalogCommands,
    ModerationCommands,
    PlayCommands,
    ShopCommands,
    commands.GroupCog,
    group_name="gm",
    group_description="Run the campaign. For GMs only.",
):
    pass


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(GM())
