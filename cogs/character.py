"""/character: making characters, and taking their data in and out."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.rules.purse import Lifestyle
from bot.services.characters import character_files, characters, membership, starting_kit, traits
from bot.services.ledger import history
from bot.text import bold
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import KitInReach, Level, Mine, ResourceName, Tag, Who, WhoEver, player_id
from bot.ui.screens import exports, ledger
from bot.ui.views.message import Message


class Character(
    commands.GroupCog, group_name="character", group_description="Make and manage your characters."
):
    @app_commands.command()
    @invocation
    async def create(
        self,
        call: Invocation,
        name: str,
        wealth: Level | None = None,
        lifestyle: Lifestyle = "at",
        destitute: bool = False,
        bonus: Range[int, 0, 50] | None = None,
        player: discord.Member | None = None,
    ) -> None:
        """Make a character.

        Args:
            name: What they are called
            wealth: Wealth, as your sheet has it. Leave it out for the usual
            lifestyle: Tag and Tally: living below your means makes checks easier; above, harder
            destitute: 20 Below: they have the Destitute flaw
            bonus: d20 Modern: what is added to the 2d4, if you give no wealth
            player: GMs only: the member who will play them
        """
        new = characters.NewCharacter(name, wealth, lifestyle, destitute, bonus, player_id(player))
        await call.commit(characters.create, new)

    @app_commands.command()
    @invocation
    async def kit(self, call: Invocation, name: KitInReach, character: Who | None = None) -> None:
        """Take a starting kit, free and with no roll.

        Args:
            name: Which kit
            character: Who, if not your active character
        """
        await call.commit(starting_kit.take, name, character)

    @app_commands.command()
    @invocation
    async def resource(
        self,
        call: Invocation,
        name: ResourceName,
        level: Range[int, 0, 5],
        character: Who | None = None,
    ) -> None:
        """20 Below: put a Resource on your sheet.

        Args:
            name: Which one, such as Contacts
            level: From 1 to 5; 0 removes it
            character: Who, if not your active character
        """
        await call.commit(traits.set_resource, name, level, character)

    @app_commands.command()
    @invocation
    async def tag(
        self, call: Invocation, name: Tag, steps: Range[int, -4, 4], character: Who | None = None
    ) -> None:
        """Tag and Tally: keep a tag for your trades, once a GM approves.

        Args:
            name: Such as Skilled Haggler
            steps: -1 to -4 eases, 1 to 4 hinders, and 0 removes it
            character: Who, if not your active character
        """
        await call.commit(traits.set_tag, name, steps, character)

    @app_commands.command()
    @invocation
    async def profession(
        self,
        call: Invocation,
        ranks: Range[int, 0, 23],
        modifier: Range[int, -10, 60],
        character: Who | None = None,
    ) -> None:
        """d20 Modern: set your Profession skill, once a GM approves.

        Args:
            ranks: Your ranks in it
            modifier: Your whole modifier for the skill, ranks included
            character: Who, if not your active character
        """
        await call.commit(traits.set_profession, ranks, modifier, character)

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
        chosen = await call.commit(membership.use, character)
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
        await ledger.show(call, await history.history(await call.context(), character))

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
        guild_id, data = call.caller.guild_id, await call.download(file)
        draft = await call.app.backend.workers.run(guild_id, character_files.parse, data)
        await call.commit(character_files.bring_in, draft, name)

    @app_commands.command()
    @invocation
    async def erase(self, call: Invocation) -> None:
        """Delete all your characters and data from this campaign, after handing you a copy."""
        await exports.erase_member(call)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Character())
