"""Channels, files and shortcuts that tests of several subjects share."""

import asyncio
import gzip
import json
import pickle
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.services.core.caller import Caller
from bot.services.core.workers import Workers
from bot.store import writer

HOUR, DAY = 3600, 24 * 3600
NOTE_DELAY = 0.001  # SimCord sits it out after each action. With 0, it can spin for seconds.
SEES = discord.PermissionOverwrite(view_channel=True)
BLIND = discord.PermissionOverwrite(view_channel=False)


@pytest.fixture(autouse=True)
def without_waits(monkeypatch):
    """Import this to start no worker process, and not sit out a delay after each command."""

    def copy(value):
        return pickle.loads(pickle.dumps(value))

    async def run(self, guild_id, job, *args, **kwargs):
        return copy(await asyncio.to_thread(job, *copy(args), **kwargs))

    monkeypatch.setattr(Workers, "run", run)
    monkeypatch.setattr(writer, "NOTE_DELAY", NOTE_DELAY)


def after_next(monkeypatch, job, meanwhile):
    """Await `meanwhile()` between the next run of a worker's job and the use of its result."""
    run, pending = Workers.run, [meanwhile]

    async def run_then_interfere(self, guild_id, each, *args, **kwargs):
        result = await run(self, guild_id, each, *args, **kwargs)
        if each is job and pending:
            await pending.pop()()
        return result

    monkeypatch.setattr(Workers, "run", run_then_interfere)


def commits(table, member, service, *arguments):
    """A member's change as a function to await, for moments when SimCord is mid-command."""
    now, places = int(table.env.now().timestamp()), (table.channel.id,)
    caller = Caller(
        table.guild.id, now, member.id, None, *places, places, manages_server=member is table.gm
    )
    return lambda: table.bot.app.backend.commit(caller, lambda work: service(work, *arguments))


def private_channel(table, name, *viewers):
    bot = table.bot.user
    rules = {table.guild.default_role: BLIND} | dict.fromkeys((bot, *viewers), SEES)
    return table.guild.create_text_channel(name, overwrites=rules)


async def thread_in(table, channel, *members, private=False):
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    made = await table.bot.get_channel(channel.id).create_thread(name="aside", type=kind)
    for member in members:
        table.env.backend.add_thread_member(made.id, member.id)
    await table.env.settle()
    return next(thread for thread in channel.threads if thread.id == made.id)


async def export(table, where=None):
    return await (await table.say(table.gm, "gm campaign export", where=where)).file()


async def restore(table, file, where=None):
    asked = await table.say(table.gm, "gm campaign restore", file=file, where=where)
    return await asked.press("Restore")


def edited(file, path, value):
    data = file[1]
    document = node = json.loads(data if data.startswith(b"{") else gzip.decompress(data))
    for step in path[:-1]:
        node = node[step]
    node[path[-1]] = value
    return "edited.json", json.dumps(document).encode()


async def undo(table, name, where=None):
    return await table.say(table.gm, "gm undo", character=name, where=where)


async def change_rules(table, *names):
    for name in names:
        asked = await table.say(table.gm, "gm setup", rules=name)
        changed = await asked.press("Change the rules")
    return changed


async def start(table, where=None):
    return await table.say(table.gm, "gm session start", where=where)


async def end(table, where=None):
    return await table.say(table.gm, "gm session end", where=where)


async def schedule_in_an_hour(table, where=None):
    """The simulated clock starts on a Thursday, at midnight."""
    return await table.say(
        table.gm, "gm session schedule", weekday="Thursday", time="1am", where=where
    )


async def suggested(table, *asking, **filled):
    return [choice["value"] for choice in await table.suggest(*asking, **filled)]


def tamper(table, script):
    with closing(sqlite3.connect(table.path, isolation_level=None)) as connection:
        connection.executescript(f"PRAGMA foreign_keys = ON; {script}")


async def as_the_host(table, job, *arguments):
    """Stop the bot, run one of the host's commands, and start it again."""
    await table.bot.close()
    try:
        return await asyncio.to_thread(job, table.path, *arguments)
    finally:
        await table.restart()
