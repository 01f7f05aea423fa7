"""/character: making characters, and taking their data in and out."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.purse import Lifestyle
from bot.services.characters import character_files, characters, erasure, reports
from bot.text import bold
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.screens import exports, ledger
from bot.ui.screens.options import Level, Mine, Who, WhoEver
from bot.ui.views.message import Message


class Character(
    commands.GroupCog, group_name="character", group_description="Make and manage your characters."
):
    @app_commands.command()
    @invocation
    async def create(
        self, call: Invocation, name: str, wealth: Level | None = None, lifestyle: Lifestyle = "at"
    ) -> None:
        """Make a character.

        Args:
            name: What they are called
            wealth: Starting Wealth. Leave it out for the usual
            lifestyle: Living below your means makes checks easier; above, harder
        """
        await call.commit(characters.create, name, wealth, lifestyle)

    @app_commands.command()
    @invocation
    async def ready(self, call: Invocation, character: Who | None = None) -> None:
        """Finish creation shopping and start play.

        Args:
            character: Who, if not your active character
        """
        await call.commit(characters.ready, character)

    @app_commands.command()
    @invocation
    async def use(self, call: Invocation, character: Mine) -> None:
        """Switch to another of your characters.

        Args:
            character: Who your commands act for from now on
        """
        chosen = await call.commit(characters.use, character)
        await call.show(Message(f"You now play {bold(chosen.name)}."))

    @app_commands.command()
    @invocation
    async def rename(self, call: Invocation, name: str, character: Who | None = None) -> None:
        """Give a character a new name.

        Args:
            name: The new name
            character: Who, if not your active character
        """
        await call.commit(characters.rename, name, character)

    @app_commands.command()
    @invocation
    async def retire(self, call: Invocation, character: Who | None = None) -> None:
        """Take a character out of play. Their history stays.

        Args:
            character: Who, if not your active character
        """
        await call.commit(characters.retire, character)

    @app_commands.command()
    @invocation
    async def history(self, call: Invocation, character: WhoEver | None = None) -> None:
        """See all that a character has done, with a chart of their Wealth.

        Args:
            character: Who, if not your active character
        """
        await ledger.show(call, await reports.history(await call.context(), character))

    @app_commands.command()
    @invocation
    async def export(self, call: Invocation, character: WhoEver | None = None) -> None:
        """Save a character as a file.

        Args:
            character: Who, if not your active character
        """
        name, data = await character_files.export(await call.context(), character)
        caption = f"Here is {bold(name)}. `/character import` reads it, in any server."
        await call.show(Message(caption, files=[(exports.filename(name, ".character.json"), data)]))

    @app_commands.command(name="import")
    @invocation
    async def import_(
        self, call: Invocation, file: discord.Attachment, name: str | None = None
    ) -> None:
        """Bring in a character from a file, once a GM approves.

        Args:
            file: JSON from /character export or the 20 Below character creator
            name: Another name, if theirs is taken here
        """
        draft = await call.app.backend.workers.run(character_files.parse, await call.download(file))
        await call.commit(character_files.bring_in, draft, name)

    @app_commands.command()
    @invocation
    async def erase(self, call: Invocation) -> None:
        """Delete all your characters and data from this campaign, after asking."""
        await call.commit(erasure.erase)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Character())
