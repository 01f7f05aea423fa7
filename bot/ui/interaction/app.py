"""What every interaction shares, and the gate that each one passes."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from cachetools import TTLCache

from bot import limits
from bot.errors import Refusal
from bot.services.campaigns import upkeep
from bot.services.core.backend import Backend
from bot.ui.interaction.lateness import Lateness
from bot.ui.interaction.uploads import Uploads
from bot.ui.posting.publisher import Publisher
from bot.ui.posting.timer import Timer, now
from bot.ui.responding.menus import Menus

CLOSING_SECONDS = 20


class App:
    def __init__(self, client: discord.Client, backend: Backend) -> None:
        self.backend = backend
        self.publisher = Publisher(client, backend)
        self.menus = Menus()
        self.uploads = Uploads()
        self.lateness = Lateness()
        self.commands_per_minute = limits.COMMANDS_PER_MINUTE
        self.in_flight: set[asyncio.Task[Any]] = set()
        self._closing = False
        self._timers = [self.publisher.retries]
        self.log_emptier = self.timer("empty the log", lambda: upkeep.empty_log(backend, now()))
        self._recent: TTLCache[int, list[int]] = TTLCache(100_000, 60, lambda: time.monotonic())

    def timer(self, name: str, job: Callable[[], Awaitable[int | None]]) -> Timer:
        """A timer that is stopped when the bot closes."""
        self._timers.append(timer := Timer(name, job))
        return timer

    def finish_before_closing(self) -> None:
        """Have `drain` wait for the current task."""
        task = asyncio.current_task()
        assert task is not None
        self.in_flight.add(task)
        task.add_done_callback(self.in_flight.discard)

    def admit(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id is None:
            raise Refusal("Campaigns live in servers. Use this command in a server's channel.")
        # Until Discord has sent the server's channels, we cannot tell a thread's campaign.
        unplaced = (
            isinstance(interaction.channel, discord.Thread) and not interaction.channel.parent
        )
        if self._closing or (unplaced and interaction.guild and interaction.guild.unavailable):
            raise Refusal("I am restarting, so nothing was done. Try again in a minute.")
        used = self._recent.setdefault(interaction.user.id, [0])
        used[0] += 1
        if used[0] > self.commands_per_minute:
            raise Refusal(
                f"The limit is {self.commands_per_minute} commands a minute. Wait a moment, then "
                "try again."
            )

    async def drain(self) -> None:
        """Take no more commands, and finish those that have begun."""
        self._closing = True
        if self.in_flight:
            await asyncio.wait(self.in_flight, timeout=CLOSING_SECONDS)
        for timer in reversed(self._timers):
            await timer.stop()


def app_of(client: Any) -> App:
    app: App = client.app
    return app
