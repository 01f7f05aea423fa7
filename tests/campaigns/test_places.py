"""Which campaign is played where."""

import pytest

from bot import limits
from tests.helpers import export, private_channel, restore, thread_in

pytestmark = pytest.mark.usefixtures("two_players")


async def test_campaigns_by_channel_category_and_thread(table):
    wing = table.guild.create_category("Wing")
    crypt, den = (table.guild.create_text_channel(name, category=wing) for name in ("crypt", "den"))
    await table.say(table.gm, "gm campaign create", name="Crypt", channel=wing, catalog="fantasy")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.refuses(
        table.say(table.gm, "gm campaign create", name="Again", where=den), "already has"
    )
    await table.player(table.ann, "Annika", where=await thread_in(table, crypt))
    assert (await table.say(table.ann, "sheet", where=crypt)).title == "Annika"
    assert (await table.say(table.ann, "sheet")).title == "Ann"
    await table.refuses(table.say(table.ann, "sheet", where=den), "no character")
    await table.say(table.gm, "gm catalog remove", name="Pistol", where=den)
    assert (await table.say(table.ann, "buy", item="Pistol")).public


async def test_a_channels_campaign_comes_back_beside_the_main_one(table):
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.player(table.ann, "Annika", where=den)
    file = await (
        await (await table.say(table.gm, "gm campaign delete", where=den)).press("Delete")
    ).file()
    asked = await table.say(table.gm, "gm campaign restore", file=file, where=den)
    assert "replaces nothing" in asked
    await asked.press("Restore")
    assert (await table.say(table.ann, "sheet", where=den)).title == "Annika"
    assert (await table.say(table.ann, "sheet")).title == "Ann"


async def test_a_campaign_whose_channel_is_deleted_is_listed_and_moved(table):
    den, attic = (table.guild.create_text_channel(name) for name in ("den", "attic"))
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.say(table.gm, "gm setup", channel=den, where=den)
    await table.player(table.ann, "Annika", where=den)
    table.env.backend.delete_channel(den.id)
    await table.env.settle()
    assert "**Den** · its channel is gone" in await table.say(table.gm, "gm campaign list")
    await table.refuses(
        table.say(table.gm, "gm campaign move", name="Den", everywhere=True), "already has"
    )
    await table.refuses(table.say(table.gm, "gm campaign move", name="Den"), "last played")
    await table.say(table.gm, "gm campaign move", name="Den", where=attic)
    assert "wherever players last played" in await table.say(table.gm, "gm setup", where=attic)
    asked = await table.say(table.ann, "character erase", where=attic)
    assert "erased their data" in await asked.press("Erase")
    assert (await table.say(table.ann, "sheet")).title == "Ann"


async def test_one_campaigns_gm_neither_sees_nor_moves_anothers(table):
    role = table.guild.create_role("GM")
    den, vault = table.guild.create_text_channel("den"), private_channel(table, "vault")
    for name, channel in (("Den", den), ("Heist", vault)):
        await table.say(table.gm, "gm campaign create", name=name, where=channel)
    await table.say(table.gm, "gm setup", gm_role=role, where=den)
    deputy = table.join("deputy", roles=[role])
    listed = await table.say(deputy, "gm campaign list", where=den)
    assert "Main campaign" in listed
    assert "Heist" not in listed
    attic = table.guild.create_text_channel("attic")
    for name, cause in (("Main campaign", "to move"), ("Den", "to start a campaign in")):
        moving = table.say(deputy, "gm campaign move", name=name, channel=attic, where=den)
        await table.refuses(moving, "A GM is needed", cause)


async def test_a_servers_campaigns_are_few_and_differently_named(table, monkeypatch):
    den, attic = (table.guild.create_text_channel(name) for name in ("den", "attic"))
    creating = table.say(table.gm, "gm campaign create", name="main CAMPAIGN", where=den)
    await table.refuses(creating, "Pick another name")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.refuses(table.say(table.gm, "gm setup", name="den"), "Pick another name")

    monkeypatch.setattr(limits, "CAMPAIGNS_PER_SERVER", 2)
    creating = table.say(table.gm, "gm campaign create", name="Attic", where=attic)
    await table.refuses(creating, "The limit is 2")
    file = await export(table, den)
    assert "The limit is 2" in await restore(table, file, attic)
    assert "Den was restored" in await restore(table, file, den)
