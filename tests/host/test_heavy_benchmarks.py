"""The benchmark's heavy cases still play, at a tiny size. Nothing is timed."""

import asyncio

from benchmarks import format_1, noise
from benchmarks.bench import Bench
from benchmarks.sections import neighbour, stalls
from benchmarks.world import World
from bot.services.ledger import audit
from tests.host.files import sql


async def test_the_noisy_neighbour_plays_every_case(tmp_path, monkeypatch):
    monkeypatch.setattr(noise, "UPLOADS", 2)
    monkeypatch.setattr(noise, "CATALOGS", 2)
    monkeypatch.setattr(stalls, "INTERVAL", 1)  # So that no player has to buy twice.
    bench = Bench(World(1, 1, 4), World(1, 5, 40), tmp_path, effort=0)
    await neighbour.run(bench, noise.Sizes(4, 100, 20, 2, 5, 1_000, 3))
    assert len(bench.report.targets) == 20


async def test_a_generated_file_in_format_1_migrates_whole(tmp_path):
    format_1.make(path := tmp_path / "old.db", 3)
    await format_1.migrate(path)
    assert sql(path, "SELECT count(DISTINCT campaign_id) FROM characters") == [(3,)]
    assert await asyncio.to_thread(audit.check, path) == []
