import asyncio
import shutil
import sys
from contextlib import asynccontextmanager

import pytest
import simcord

from bot.__main__ import main
from bot.services.core.backend import Backend
from tests.table import Table


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A closed database of one campaign: Ann holds a Gold idol, and Bob is in debt."""

    async def play():
        table = Table(tmp_path_factory.mktemp("played") / "tabkeeper.db")
        async with simcord.run(table.bot, settle_timeout=60) as env:
            try:
                await table.sit_down(env)
                await table.player(table.ann, "Ann")
                await table.say(table.gm, "gm loot", character="Ann", item="Gold idol", cost="3")
                await table.debtor(table.bob, "Bob")
            finally:
                await table.bot.close()
        return table.path

    return asyncio.run(play())


@pytest.fixture
def database(played, tmp_path):
    return shutil.copy(played, tmp_path / "tabkeeper.db")


@pytest.fixture
def opened(database):
    """`async with opened() as keeper` holds the database as a running bot does."""

    @asynccontextmanager
    async def opened():
        backend = Backend(database, lambda sides: 1)
        await backend.open()
        try:
            yield backend
        finally:
            await backend.close()

    return opened


class Command:
    def __init__(self, monkeypatch, capsys):
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def __call__(self, *arguments):
        self._monkeypatch.setattr(sys, "argv", ["tabkeeper", *map(str, arguments)])
        main()
        return self._capsys.readouterr().out

    def refuses(self, *arguments):
        """The message that it exits with. Any other exception would be a traceback."""
        with pytest.raises(SystemExit) as stopped:
            self(*arguments)
        assert stopped.value.code
        return f"{stopped.value.code}{self._capsys.readouterr().err}"


@pytest.fixture
def tabkeeper(tmp_path, monkeypatch, capsys):
    """The command line, with no token, on the database of `database` or `table`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("TABKEEPER_DATABASE", str(tmp_path / "tabkeeper.db"))
    return Command(monkeypatch, capsys)
