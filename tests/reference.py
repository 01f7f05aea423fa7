"""Write docs/commands.md from the command tree: `make reference`."""

import asyncio
from pathlib import Path

from bot.client import COGS, create_bot
from tests.table import commands_of

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRO = """\
# Commands

Options in brackets may be left out. Names may be typed in any letter case, with or without accents.
Everything under `/gm` needs a GM. The host's commands are in [Hosting](hosting.md).
"""


def _option(option):
    choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
    return f"- `{option.name}`: {option.description}" + (f" ({choices})" if choices else "")


def _section(command):
    usage = [
        option.name if option.required else f"[{option.name}]" for option in command.parameters
    ]
    options = "".join(f"{_option(option)}\n" for option in command.parameters)
    heading = " ".join([command.qualified_name, *usage])
    return f"\n### `/{heading}`\n\n{command.description}\n" + (f"\n{options}" if options else "")


def reference(bot):
    commands = sorted(commands_of(bot), key=lambda command: command.qualified_name)
    for_gms = [command for command in commands if command.qualified_name.startswith("gm ")]
    for_all = [command for command in commands if command not in for_gms]
    return "".join(
        [INTRO, "\n## Players\n", *map(_section, for_all), "\n## GMs\n", *map(_section, for_gms)]
    )


async def _loaded():
    bot = create_bot(Path("never-opened.db"))
    for cog in COGS:
        await bot.load_extension(f"cogs.{cog}")
    return bot


if __name__ == "__main__":
    PAGE.write_text(reference(asyncio.run(_loaded())), encoding="utf-8")
