"""The kinds of option that commands share, with their limits and autocomplete."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot import limits
from bot.catalog.catalog import find_names
from bot.errors import HostProblem
from bot.rules.purse import MAX_WEALTH
from bot.rules.rulesets import RULE_SETS
from bot.services import autocomplete
from bot.services.autocomplete import Choices
from bot.services.core.context import Context
from bot.ui.interaction.app import app_of
from bot.ui.interaction.invocation import caller_of
from bot.ui.responding.responder import PATIENCE
from bot.ui.screens import help as help_pages

log = logging.getLogger(__name__)


class Text(app_commands.Transformer[discord.Client]):
    async def transform(self, interaction: discord.Interaction, value: Any) -> Any:
        return value


class OneOf(Text):
    def __init__(self, *values: str) -> None:
        self._values = values

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=value, value=value) for value in self._values]


class Suggested(Text):
    """Free text with autocomplete, which is always answered, if only with nothing."""

    def __init__(self, suggest: Callable[[Context, str, str | None], Awaitable[Choices]]) -> None:
        self._suggest = suggest

    async def autocomplete(self, interaction: discord.Interaction, value: Any) -> list[Choice[Any]]:
        if interaction.guild_id is None or interaction.command is None:
            return []
        try:
            with suppress(TimeoutError, HostProblem):
                async with asyncio.timeout(PATIENCE):
                    context = await app_of(interaction.client).backend.context(
                        caller_of(interaction)
                    )
                    if context.is_gm or not interaction.command.qualified_name.startswith("gm "):
                        typed = value[: limits.NAME_LENGTH]
                        found = await self._suggest(context, typed, interaction.namespace.character)
                        return [Choice(name=label, value=name) for label, name in found]
        except Exception:
            log.exception("Autocomplete failed")
        return []


async def _topics(context: Context, typed: str, character: str | None) -> Choices:
    return [(topic, topic) for topic in find_names(typed, help_pages.topics(context.campaign))]


ForSale = Annotated[str, Suggested(autocomplete.for_sale)]
Listed = Annotated[str, Suggested(autocomplete.listed)]
Owned = Annotated[str, Suggested(autocomplete.owned)]
Category = Annotated[str, Suggested(autocomplete.categories)]
Who = Annotated[str, Suggested(autocomplete.characters)]
WhoEver = Annotated[str, Suggested(autocomplete.characters_or_retired)]
Mine = Annotated[str, Suggested(autocomplete.own_characters)]
Receiver = Annotated[str, Suggested(autocomplete.receivers)]
TimeZone = Annotated[str, Suggested(autocomplete.time_zones)]
Topic = Annotated[str, Suggested(_topics)]
Rules = Annotated[str, OneOf(*RULE_SETS)]

Quantity = Range[int, 1, limits.QUANTITY]
Level = Range[int, 0, MAX_WEALTH]
Modifier = Range[int, -10, 10]
