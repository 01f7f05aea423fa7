"""Files in each released format, all of one campaign. They are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.services.campaigns import archive
from bot.services.characters import character_files
from bot.store import schema

HERE = Path(__file__).parent


def versions(newest):
    return pytest.mark.parametrize("version", range(1, newest + 1))


async def assert_whole(table):
    async def sheet(name):
        return await table.sheet(table.gm, character=name)

    assert "Smartphone" in (await sheet("Ann"))["Debt"]
    assert (await sheet("Bob"))["Items"] == "Gold idol · cost 3 · 💎 found\nZoë’s rifle · cost 3"
    assert (await sheet("Cy"))["Wealth"].startswith("2 (creation-Wealth")
    assert "1 left" in await table.say(table.gm, "shop", search="zoe")
    assert "hidden" in await table.say(table.gm, "shop", search="doom orb")
    await table.refuses(table.say(table.gm, "buy", item="Private jet", character="Ann"), "is sold")
    assert "sales-need-value" in await table.say(table.gm, "gm setup")
    assert "19:00 Europe/London" in await table.say(table.gm, "gm session schedule")
    assert "Moon rock" in await table.say(table.gm, "gm party")
    assert "DC 18" in await table.say(table.gm, "sell", item="Gold idol", character="Ann", dice=[2])
    owed = await table.say(table.gm, "debt", character="Ann")
    assert "generous collectors" in await owed.press("Roll", dice=[2])
    assert "the purchase of" in await table.say(table.gm, "gm undo", character="Bob")


async def assert_format_2_is_whole(table):
    dee = await table.say(table.gm, "sheet", character="Dee")
    assert all(word in dee for word in ("Haggler", "Flashlight", "Sealed letter"))
    chart = await table.say(table.gm, "item show", item="Star chart", character="Dee")
    assert all(words in chart for words in ("Slightly wrong.", "North is down.", "$40"))
    assert "3 left" in await table.say(table.gm, "shop", shop="Night market")
    assert "Sealed letter" in await table.say(table.gm, "stash show")
    assert "A pile has loot left" in await table.say(table.gm, "gm party")
    assert "no longer offered" in await table.say(table.gm, "gm kit remove", name="Courier")
    assert ["Crowbar" in cart for (cart,) in table.sql("SELECT document FROM carts")] == [True]


@versions(len(schema.MIGRATIONS))
async def test_a_database(table, version):
    await table.bot.close()
    table.path = table.path.with_name("released.db")
    with closing(sqlite3.connect(table.path, isolation_level=None)) as connection:
        connection.executescript((HERE / f"database-{version}.sql").read_text(encoding="utf-8"))
        connection.executescript(
            f"UPDATE campaigns SET guild_id = {table.guild.id}; DELETE FROM receipts"
        )
    await table.restart()
    await assert_whole(table)
    if version >= 2:
        await assert_format_2_is_whole(table)


@versions(archive.VERSION)
async def test_a_campaign_export(table, version):
    file = "old.json", (HERE / f"campaign-{version}.json").read_bytes()
    await (await table.say(table.gm, "gm campaign restore", file=file)).press("Restore")
    await assert_whole(table)
    if version >= 2:
        await assert_format_2_is_whole(table)


@versions(character_files.VERSION)
async def test_a_character_export(table, version):
    file = "old.json", (HERE / f"character-{version}.json").read_bytes()
    await table.say(table.gm, "character import", file=file)
    sheet = await table.sheet(table.gm)
    assert "Smartphone" in sheet["Debt"]
    assert sheet["Items"] == "Gold idol · cost 3 · 💎 found\nSmartphone · cost 3"
    if version >= 2:
        assert "Haggler" in await table.say(table.gm, "sheet")
        assert "From the temple." in await table.say(table.gm, "item show", item="Gold idol")
