"""The kinds of option that commands share, with their limits and autocomplete."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice, Range

from bot import limits
from bot.catalog.search import find_names
from bot.errors import HostProblem, Refusal
from bot.rules.rulesets import RULE_SETS
from bot.services import autocomplete
from bot.services.autocomplete import Choices, Typing
from bot.services.core.context import Context
from bot.ui.interaction.app import app_of
from bot.ui.interaction.invocation import caller_of
from bot.ui.responding.responder import PATIENCE
from bot.ui.screens import help as help_screen

log = logging.getLogger(__name__)


class AsSent(app_commands.Transformer[discord.Client]):
    async def transform(self, interaction: discord.Interaction, value: Any) -> Any:
        return value


class OneOf(AsSent):
    def __init__(self, *values: str) -> None:
        self._values = values

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=value, value=value) for value in self._values]


class Channel(AsSent):
    """discord.py's own would refuse a channel that it lacks, such as an archived thread."""

    def __init__(self, *kinds: ChannelType) -> None:
        self._kinds = [ChannelType.text, ChannelType.news, ChannelType.voice, *kinds]

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._kinds


class Suggested(AsSent):
    """Free text with autocomplete, which is always answered, if only with nothing."""

    def __init__(self, suggest: Callable[[Context, Typing], Awaitable[Choices]]) -> None:
        self._suggest = suggest

    async def autocomplete(self, interaction: discord.Interaction, value: Any) -> list[Choice[Any]]:
        if interaction.guild_id is None or interaction.command is None:
            return []
        try:
            with suppress(TimeoutError, HostProblem, Refusal):
                async with asyncio.timeout(PATIENCE):
                    context = await app_of(interaction.client).backend.context(
                        caller_of(interaction)
                    )
                    if context.is_gm or not interaction.command.qualified_name.startswith("gm "):
                        filled = interaction.namespace
                        typing = Typing(
                            value[: limits.NAME_LENGTH], filled.character, filled.shop or None
                        )
                        found = await self._suggest(context, typing)
                        return [Choice(name=label, value=name) for label, name in found]
        except Exception:
            log.exception("Autocomplete failed")
        return []


async def _topics(context: Context, typing: Typing) -> Choices:
    return [(topic, topic) for topic in find_names(typing.text, help_screen.topics(context))]


ForSale = Annotated[str, Suggested(autocomplete.for_sale)]
Listed = Annotated[str, Suggested(autocomplete.listed)]
ListedAnywhere = Annotated[str, Suggested(autocomplete.listed_anywhere)]
Owned = Annotated[str, Suggested(autocomplete.owned)]
Stashed = Annotated[str, Suggested(autocomplete.stashed)]
Category = Annotated[str, Suggested(autocomplete.categories)]
ListedCategory = Annotated[str, Suggested(autocomplete.listed_categories)]
ShopHere = Annotated[str, Suggested(autocomplete.shops_here)]
AnyShop = Annotated[str, Suggested(autocomplete.every_shop)]
KitInReach = Annotated[str, Suggested(autocomplete.kits_in_reach)]
AnyKit = Annotated[str, Suggested(autocomplete.every_kit)]
ResourceName = Annotated[str, Suggested(autocomplete.resources)]
Tag = Annotated[str, Suggested(autocomplete.tags)]
Who = Annotated[str, Suggested(autocomplete.characters)]
WhoEver = Annotated[str, Suggested(autocomplete.characters_or_retired)]
Mine = Annotated[str, Suggested(autocomplete.own_characters)]
Another = Annotated[str, Suggested(autocomplete.others)]
CampaignName = Annotated[str, Suggested(autocomplete.campaigns)]
TimeZone = Annotated[str, Suggested(autocomplete.time_zones)]
Topic = Annotated[str, Suggested(_topics)]
Rules = Annotated[str, OneOf(*RULE_SETS)]
Place = Annotated[
    AppCommandChannel, Channel(ChannelType.category, ChannelType.forum, ChannelType.media)
]
ChannelOrThread = Annotated[
    AppCommandChannel | AppCommandThread,
    Channel(ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread),
]

Quantity = Range[int, 1, limits.QUANTITY]
Level = Range[int, 0, 99]  # The campaign's rules refuse what is past their own scale.
Modifier = Range[int, -10, 10]
Index = Range[int, 1, 6]


def player_id(member: discord.Member | None) -> int | None:
    if member and member.bot:
        raise Refusal("A bot cannot play. Name a person in `player`.")
    return member.id if member else None
