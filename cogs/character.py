"""/character: making characters, and taking their data in and out."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.purse import Lifestyle
from bot.services.characters import character_files, characters, erasure, reports
from bot.text import bold
from bot.ui.interaction.invocation import Turn, with_turn
from bot.ui.screens import exports, ledger
from bot.ui.screens.options import Level, Mine, Who, WhoEver
from bot.ui.views.message import Message


class Character(
    commands.GroupCog, group_name="character", group_description="Make and manage your characters."
):
    @app_commands.command()
    @with_turn
    async def create(
        self, turn: Turn, name: str, wealth: Level | None = None, lifestyle: Lifestyle = "at"
    ) -> None:
        """Make a character.

        Args:
            name: What they are called
            wealth: Starting Wealth. Leave it out for the usual
            lifestyle: Living below your means makes checks easier; above, harder
        """
        await turn.change(characters.create, name, wealth, lifestyle)

    @app_commands.command()
    @with_turn
    async def ready(self, turn: Turn, character: Who | None = None) -> None:
        """Finish creation shopping and start play.

        Args:
            character: Who, if not your active character
        """
        await turn.change(characters.ready, character)

    @app_commands.command()
    @with_turn
    async def use(self, turn: Turn, character: Mine) -> None:
        """Switch to another of your characters.

        Args:
            character: Who your commands act for from now on
        """
        chosen = await turn.change(characters.use, character)
        await turn.show(Message(f"You now play {bold(chosen.name)}."))

    @app_commands.command()
    @with_turn
    async def rename(self, turn: Turn, name: str, character: Who | None = None) -> None:
        """Give a character a new name.

        Args:
            name: The new name
            character: Who, if not your active character
        """
        await turn.change(characters.rename, name, character)

    @app_commands.command()
    @with_turn
    async def retire(self, turn: Turn, character: Who | None = None) -> None:
        """Take a character out of play. Their history stays.

        Args:
            character: Who, if not your active character
        """
        await turn.change(characters.retire, character)

    @app_commands.command()
    @with_turn
    async def history(self, turn: Turn, character: WhoEver | None = None) -> None:
        """See all that a character has done, with a chart of their Wealth.

        Args:
            character: Who, if not your active character
        """
        await ledger.show(turn, await reports.history(await turn.scene(), character))

    @app_commands.command()
    @with_turn
    async def export(self, turn: Turn, character: WhoEver | None = None) -> None:
        """Save a character as a file.

        Args:
            character: Who, if not your active character
        """
        name, data = await character_files.export(await turn.scene(), character)
        caption = f"Here is {bold(name)}. `/character import` reads it, in any server."
        await turn.show(Message(caption, files=[(exports.filename(name, ".character.json"), data)]))

    @app_commands.command(name="import")
    @with_turn
    async def import_(self, turn: Turn, file: discord.Attachment, name: str | None = None) -> None:
        """Bring in a character from a file, once a GM approves.

        Args:
            file: JSON from /character export or the 20 Below character creator
            name: Another name, if theirs is taken here
        """
        draft = await turn.app.keeper.workers.run(character_files.parse, await turn.download(file))
        await turn.change(character_files.bring_in, draft, name)

    @app_commands.command()
    @with_turn
    async def erase(self, turn: Turn) -> None:
        """Delete all your characters and data from this campaign, after asking."""
        await turn.change(erasure.erase)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Character())
