import asyncio
import logging

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.services.ledger import audit
from tests.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def prompt_simulator(monkeypatch):
    """SimCord looks only every 50 ms for whether the bot is done."""
    monkeypatch.setattr(simcord.Env, "_validate_idle", staticmethod(lambda seconds: 0.003))


@pytest.fixture
async def table(tmp_path, caplog):
    """Afterwards: no error was logged, unless the test cleared it, and the ledger replays."""
    table = Table(tmp_path / "tabkeeper.db")
    # Under the first retry of a post, or SimCord would sit that wait out in real time.
    env = simcord.Env(table.bot, settle_timeout=25)
    await env.start()
    try:
        await table.sit_down(env)
        yield table
    finally:
        await table.bot.close()
        await env.shutdown()
    env.raise_errors()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert errors == []
    assert await asyncio.to_thread(audit.check, table.path) == []


@pytest.fixture
async def ann_in_play(table):
    await table.player(table.ann, "Ann")


@pytest.fixture
async def ann_in_debt(table):
    await table.debtor(table.ann, "Ann")


@pytest.fixture
async def two_players(table):
    await table.player(table.ann, "Ann")
    await table.player(table.bob, "Bob")
