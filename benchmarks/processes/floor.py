"""A bare discord.py bot, whose one command sends a fixed embed the size of a purchase's."""

import asyncio
import gc

import discord

from benchmarks.processes import control

EMBED = (
    discord.Embed(title="Success · Bought", description="**Ann** buys **Smartphone** (cost 3).")
    .add_field(name="Dice", value="d20: 12")
    .add_field(name="Target", value="DC 9")
    .add_field(name="Wealth", value="3")
)


async def main() -> None:
    gc.set_threshold(5_000, 10, 10)  # As Tabkeeper does, so that this is no advantage.
    intents = discord.Intents(guilds=True, guild_scheduled_events=True)
    bot = discord.Client(intents=intents, max_messages=None)

    @discord.app_commands.CommandTree(bot).command()
    async def floor(interaction: discord.Interaction) -> None:
        await interaction.response.send_message(embed=EMBED)

    await control.run(bot, lambda: asyncio.sleep(0))


if __name__ == "__main__":
    asyncio.run(main())
