"""A whole server as release 0.1.0 left it, in `server-1`: database, exports and posted buttons.

The main campaign is mid-session, with every kind of button waiting. Den plays 20 Below, and Loft
switched to it at Wealth 6. Attic and Cellar hold rows which that release could write but not read.
"""

import asyncio
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest

from bot import host
from tests.helpers import DAY, HOUR, end, export, restore, suggested, undo
from tests.table import Reply, labels_of

SERVER = Path(__file__).parent / "server-1"
DISCORD = json.loads((SERVER / "discord.json").read_bytes())


class Server:
    """The same members, channels and messages, under the ids that this simulation gives them."""

    def __init__(self, table):
        self.table, self.ids, self.posted = table, {DISCORD["server"]: table.guild.id}, {}
        self.channels = {"table": table.channel}
        for name, old_id in DISCORD["members"].items():
            setattr(table, name, getattr(table, name, None) or table.join(name))
            self.ids[old_id] = getattr(table, name).id
        for name, old_id in DISCORD["channels"].items():
            if name not in self.channels:
                self.channels[name] = table.guild.create_text_channel(name)
            self.ids[old_id] = self.channels[name].id

    async def post_buttons(self):
        table = self.table
        for name, old in DISCORD["messages"].items():
            view = discord.ui.View()
            for label, custom_id in old["buttons"].items():
                view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
            view.stop()
            (channel,) = (c for c in self.channels.values() if c.id == self.ids[old["channel"]])
            message = await table.bot.get_channel(channel.id).send(view=view)
            self.ids[old["id"]] = message.id
            self.posted[name] = Reply(table, table.gm, channel, None, [message])

    def read(self, name):
        text = (SERVER / name).read_text(encoding="utf-8")
        return re.sub(r"\d{19}", lambda old: str(self.ids.get(int(old[0]), old[0])), text)

    def file(self, name):
        return name, self.read(name).encode()


@pytest.fixture
async def server(table, tmp_path):
    await table.wait(HOUR)
    server = Server(table)
    await table.env.settle()
    await server.post_buttons()
    await table.bot.close()
    with closing(sqlite3.connect(tmp_path / "backup.db", isolation_level=None)) as connection:
        connection.executescript(server.read("database.sql"))
    table.path = shutil.copy(tmp_path / "backup.db", tmp_path / "released.db")
    await table.restart()
    return server


async def assert_main_is_whole(table):
    party = await table.say(table.gm, "gm party")
    waiting = ("choose how to pay", "Moon rock", "sell **Smartphone**", "Bobbin", "Wealth check")
    assert all(words in party for words in waiting)
    assert party.labels == ["Forgive Ann's debt", "Tell how: Deirdre (#33)"]
    history = await table.say(table.dee, "character history")
    assert "**Dee** is renamed" in history
    assert "from an erased character" in history
    assert "2 left" in await table.say(table.dee, "shop", search="pistol")
    assert "Doom orb" not in await suggested(table, table.dee, "buy", "item", "doom")
    assert "Private jet" not in await suggested(table, table.gm, "buy", "item", "private")
    assert "Skipping 1 date: 2026-01-16" in await table.say(table.gm, "gm session schedule")
    assert "Approve" in (await table.say(table.eve, "character create", name="Eva")).labels
    assert "the call for a Wealth check" in await undo(table, "Deirdre")
    assert "the purchase of **Relic**" in await undo(table, "Deirdre")
    assert "3 left" in await table.say(table.dee, "shop", search="relic")


async def test_every_posted_button_works_and_is_then_taken_off(table, server):
    old = server.posted
    assert "Paid 1 Wealth" in await old["payment"].press("Pay 1 Wealth", by=table.cy)
    assert "d20: 12" in await old["check"].press("Roll", by=table.dee, dice=[12])
    assert "buys **Moon rock**" in await old["purchase"].press("Approve")
    assert "is denied" in await old["sale"].press("Deny")
    assert "Play as" in (await old["character"].press("Approve")).labels
    assert "forgive the debt" in await old["offer"].press("Forgive Ann's debt")
    form = await old["rise"].press("Tell how", by=table.dee)
    assert "A windfall" in await form.submit(story="A windfall")
    assert "Collectors" in await old["debt"].press("Roll", by=table.bob, dice=[12])
    assert "End of the arc" in await old["sheet"].press("Roll for the arc", by=table.bob, dice=[2])
    assert "**Fay**" in await old["prompt"].press("Roll the rest", dice=[12])
    assert "End of the arc" in await old["arc"].press("Roll", by=table.ann, dice=[2])
    await old["arc"].press("Roll the rest", dice=[2, 2])
    # That release kept no id for an offer's message, nor for a private one.
    await table.refuses(old["offer"].press("Forgive Ann's debt"), "no longer stands")
    for name in old.keys() - {"offer", "debt", "sheet", "unreadable"}:
        assert labels_of(old[name].now) == [], name
    assert "bought Relic, Moon rock" in await end(table)


async def test_the_other_button_of_each_pair_works(table, server):
    old = server.posted
    assert "Now in debt" in await old["payment"].press("Take debt", by=table.cy)
    assert "Collectors" in await old["prompt"].press("Roll", by=table.fay, dice=[12])
    assert "No sale" in await old["sale"].press("Approve", dice=[2])
    for name in ("purchase", "character", "unreadable"):
        assert "is denied" in await old[name].press("Deny")


async def test_an_old_message_loses_a_button_that_a_later_change_outdates(table, server):
    old = server.posted
    await (await table.say(table.dee, "character retire")).press("Retire")
    await end(table)
    await table.say(table.gm, "gm session start")
    for name in ("rise", "check", "purchase", "payment", "prompt"):
        assert labels_of(old[name].now) == [], name


async def test_the_database_plays_on_and_keeps_its_schedule(table, server):
    await assert_main_is_whole(table)
    den, loft = server.channels["den"], server.channels["loft"]
    assert "creation-Wealth" in (await table.sheet(table.ann, where=den))["Wealth"]
    assert "strain 1" in await table.say(table.gm, "gm party", where=den)
    assert (await table.sheet(table.cy, where=loft))["Wealth"][0] == "5"
    lofty = await (await table.say(table.cy, "character export", where=loft)).file()
    assert "Wealth 5" in await table.say(
        table.gm, "character import", file=lofty, name="Twin", where=loft
    )
    await table.say(table.gm, "gm catalog add", name="Castle", cost="6", where=loft)
    assert "free" not in await table.say(table.cy, "shop", search="castle", where=loft)
    assert "Session 2 starts" in await table.wait(2 * DAY)


async def test_campaigns_with_rows_that_could_not_be_read_work(table, server):
    attic, cellar = server.channels["attic"], server.channels["cellar"]
    await table.refuses(table.say(table.ann, "sheet", where=attic), "no character")
    assert "**Long** joins" in await server.posted["unreadable"].press("Approve")
    assert "asks to play **Long**" in await table.say(table.gm, "gm ledger", where=attic)
    assert "buys **Keg**" in await table.say(table.cy, "buy", item="Keg", where=cellar)
    await table.say(table.gm, "gm catalog add", name="Cask", cost="1", where=cellar)
    for channel, member in ((attic, table.bob), (cellar, table.cy)):
        assert "was restored" in await restore(table, await export(table, channel), channel)
        asked = await table.say(member, "character erase", where=channel)
        assert "erased their data" in await asked.press("Erase")


async def test_a_backup_is_checked_and_exported_without_being_changed(table, server, tmp_path):
    backup, before = tmp_path / "backup.db", (tmp_path / "backup.db").read_bytes()
    assert "is sound" in await asyncio.to_thread(host.check, table.path, backup)
    for campaign_id, place_id in table.sql("SELECT id, place_id FROM campaigns"):
        file = tmp_path / f"{campaign_id}.gz"
        await asyncio.to_thread(host.export_campaign, backup, campaign_id, file)
        channel = next((c for c in server.channels.values() if c.id == place_id), None)
        assert "was restored" in await restore(table, (file.name, file.read_bytes()), channel)
    assert backup.read_bytes() == before
    await assert_main_is_whole(table)


async def test_every_export_restores_and_exports_again(table):
    await table.wait(HOUR)
    server = Server(table)
    den, loft = server.channels["den"], server.channels["loft"]
    for name, channel in (("main", None), ("den", den), ("loft", loft)):
        await restore(table, server.file(f"{name}.json"), channel)
        await restore(table, await export(table, channel), channel)
    await assert_main_is_whole(table)
    assert "strain 1" in await table.say(table.gm, "gm party", where=den)
    assert (await table.sheet(table.cy, where=loft))["Wealth"][0] == "5"

    await table.say(table.gm, "character import", file=server.file("ann.json"), name="Twin")
    assert "Smartphone" in (await table.sheet(table.gm))["Debt"]
    asked = await table.say(
        table.gm, "gm catalog import", file=server.file("catalog.csv"), where=den
    )
    assert "0 skipped" in await asked.press("Import")
    assert "2 left" in await table.say(table.gm, "shop", search="relic", where=den)
    assert "hidden" in await table.say(table.gm, "shop", search="doom orb", where=den)
