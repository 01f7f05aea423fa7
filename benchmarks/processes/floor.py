"""A bare discord.py bot, with the two floors as its commands.

/floor sends a fixed embed the size of a purchase's. /roll builds and sends the embed and buttons of
a purchase that passed, so what /buy takes beyond it is Tabkeeper's own work.
"""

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


def _roll() -> discord.Embed:
    story = "**Ann** buys **Smartphone** (cost 3).\n**Choose how to pay.**"
    return (
        discord.Embed(title="✅ Success · Bought", description=story, colour=0x2DA44E)
        .add_field(name="Dice", value="d20: 12")
        .add_field(name="Wealth", value="3")
        .add_field(name="Target", value="DC 9 (level 3) · 4+ passes · 85%", inline=False)
        .set_footer(text="Ledger entry #1000")
    )


def _payment_buttons(entry: str) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label, action, style, emoji in (
        ("Pay 1 Wealth", "pay", discord.ButtonStyle.primary, "💸"),
        ("Take debt", "take_debt", discord.ButtonStyle.secondary, "🧾"),
    ):
        custom_id = f"{action}:{entry}"
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id, style=style, emoji=emoji))
    view.stop()  # As Tabkeeper does, or discord.py would keep it.
    return view


async def main() -> None:
    gc.set_threshold(5_000, 10, 10)  # As Tabkeeper does, so that this is no advantage.
    gc.freeze()
    intents = discord.Intents(guilds=True, guild_scheduled_events=True)
    bot = discord.Client(intents=intents, max_messages=None)
    tree = discord.app_commands.CommandTree(bot)

    @tree.command()
    async def floor(interaction: discord.Interaction) -> None:
        await interaction.response.send_message(embed=EMBED)

    @tree.command()
    async def roll(interaction: discord.Interaction) -> None:
        buttons = _payment_buttons(f"{interaction.guild_id}:1000:{interaction.id % 2**30}")
        await interaction.response.send_message(embed=_roll(), view=buttons)

    await control.run(bot, lambda: asyncio.sleep(0))


if __name__ == "__main__":
    asyncio.run(main())
