"""Starting and stopping the bot for one game."""

import asyncio
import random
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import simcord

from bot.services.core.workers import Workers
from tests.helpers import NOTE_DELAY
from tests.random_play.game import Game


async def _in_a_thread(workers, guild_id, job, *args, **kwargs):
    return await asyncio.to_thread(job, *args, **kwargs)


def _same_draw(keys, size):
    return random.Random(len(keys)).sample(sorted(keys), size)


@asynccontextmanager
async def open_game():
    """Jobs run in a thread and charts are left out, or they would take most of the time."""
    with (
        TemporaryDirectory() as folder,
        patch.object(Workers, "run", _in_a_thread),
        patch("bot.ui.views.chart.draw", return_value=b""),
        patch("bot.store.writer.NOTE_DELAY", NOTE_DELAY),
        patch("bot.limits.COMMANDS_PER_MINUTE", 10**6),
        patch("bot.services.shops.restocking.random", sample=_same_draw),
    ):
        game = Game(Path(folder, "tabkeeper.db"))
        env = simcord.Env(game.bot, settle_timeout=25)
        await env.start()
        try:
            await game.sit_down(env)
            with closing(sqlite3.connect(game.path)) as game.reader:
                yield game
        finally:
            await game.bot.close()
            await env.shutdown()
        env.raise_errors()
