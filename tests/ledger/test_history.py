"""A character's history, the GM's ledger, and their chart."""

import asyncio

import pytest

from bot.services.ledger import history, timeline
from bot.store import offline
from bot.store.directory import Directory
from tests.helpers import change_rules

pytestmark = pytest.mark.usefixtures("two_players")


async def test_the_ledger_has_a_chart_and_pages(table):
    for _ in range(9):
        await table.say(table.ann, "buy", item="Pistol")
    first = await table.say(table.gm, "gm ledger")
    assert (await first.file())[1].startswith(b"\x89PNG")
    assert "`#1` **Ann** joins" in await first.press("Older")


async def test_history_names_each_rename_and_creation_wealth(table):
    await table.say(table.cy, "character create", name="Cy")
    await table.say(table.cy, "buy", item="Pistol", dice=[9, 9])
    for name in ("Cyril", "Cyrus"):
        await table.say(table.cy, "character rename", name=name)
    page = await table.say(table.cy, "character history")
    assert "**Cy** is renamed; they now go by **Cyril**" in page
    assert "**Cyril** is renamed; they now go by **Cyrus**" in page
    assert "creation-Wealth 2 → 1" in page


async def test_the_chart_shows_no_dormant_debt(table):
    def in_debt():
        (campaign,) = offline.read(table.path, lambda fetch: Directory(fetch).every())
        ((_, points),) = timeline.read(table.path, campaign, 1).lines
        return any(point.in_debt for point in points)

    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    assert await asyncio.to_thread(in_debt)
    await change_rules(table, "20-below")
    assert not await asyncio.to_thread(in_debt)


async def test_an_open_history_closes_to_a_player_who_no_longer_has_the_character(
    table, monkeypatch
):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    page = await table.say(table.ann, "character history")
    await table.say(table.gm, "gm adjust", character="Ann", player=table.bob)
    await table.refuses(page.press("Older"), "Only they or a GM")
