"""A campaign to a file and back, and deleting one."""

import gzip
from pathlib import Path

import pytest

from bot.services.campaigns import archive, campaigns
from bot.services.characters import characters
from tests.helpers import after_next, commits, edited, export, restore, start

pytestmark = pytest.mark.usefixtures("ann_in_debt")


async def test_a_campaign_moves_to_another_server_without_its_channels(table):
    await table.say(
        table.gm, "gm setup", channel=table.channel, gm_role=table.guild.create_role("GM")
    )
    await table.say(table.ann, "buy", item="Moon", cost="1")
    guild, channel, gm = await table.new_server()
    asked = await table.refuses(
        table.say(gm, "gm campaign restore", file=await export(table), where=channel), "1 character"
    )
    await asked.press("Restore")
    assert await table.sheet(guild.add_member(table.ann.user), where=channel) == await table.sheet(
        table.ann
    )
    settings = await table.say(gm, "gm setup", where=channel)
    assert "<#" not in settings
    assert "<@&" not in settings
    assert "Moon" in await table.say(gm, "gm party", where=channel)


async def test_restore_hands_back_what_it_replaces_and_old_buttons_say_why(table):
    file = await export(table)
    request = await table.say(table.ann, "buy", item="Moon", cost="1")
    await table.player(table.bob, "Bob")
    asked = await table.refuses(
        table.say(table.gm, "gm campaign restore", file=file), "2 characters"
    )
    replaced = await (await asked.press("Restore")).file()
    assert b'"Bob"' in gzip.decompress(replaced[1])
    await table.refuses(table.say(table.bob, "sheet"), "no character")
    await table.refuses(request.press("Approve", by=table.gm), "deleted or restored")


async def test_delete_asks_again_if_play_went_on_and_its_export_restores(table):
    asked = await table.say(table.gm, "gm campaign delete")
    await table.player(table.bob, "Bob")
    asked = await table.refuses(asked.press("Delete"), "2 characters")
    file = await (await asked.press("Delete")).file()
    assert table.sql("SELECT (SELECT count(*) FROM ledger), (SELECT count(*) FROM characters)") == [
        (0, 0)
    ]
    await (await table.say(table.gm, "gm campaign restore", file=file)).press("Restore")
    assert "Smartphone" in (await table.sheet(table.ann))["Debt"]


async def test_nothing_is_deleted_if_the_export_cannot_be_handed_over(table):
    asked = await table.say(table.gm, "gm campaign delete")
    table.env.inject_error("POST", "/webhooks/*/*")
    before = table.dump()
    assert "Nothing was changed" in await asked.press("Delete")
    assert table.dump() == before


async def test_a_file_that_is_not_sound_is_refused_with_the_cause(table):
    file = await export(table)
    for bad, cause in [
        (edited(file, ["version"], 99), "newer version"),
        (edited(file, ["version"], 0), "start at 1"),
        (edited(file, ["version"], -1), "start at 1"),
        (edited(file, ["characters", 0, "wealth"], 7), "characters"),
        (edited(file, ["characters", 0, "wealth"], 6), "not as the ledger leaves them"),
        (edited(file, ["campaign", "rules"], "d6"), "no rules called d6"),
        (edited(file, ["campaign", "timezone"], "Mars"), "time zone"),
        (edited(file, ["requests"], [{"entry": 99, "user_id": 1}]), "impossible"),
        (edited(file, ["containers"], [{"id": 0}, {"id": 0}]), "there twice"),
        (edited(file, ["carts"], {"1": {"lines": [{"shop_id": 0, "name": " "}]}}), "is blank"),
        (("cut.gz", file[1][:-20]), "cut short"),
        (("list.csv", b"name,cost"), "not JSON"),
        (await (await table.say(table.ann, "character export")).file(), "/character import"),
    ]:
        await table.refuses(table.say(table.gm, "gm campaign restore", file=bad), cause)


async def test_a_restore_never_gives_two_campaigns_one_name(table):
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    asked = await table.say(table.gm, "gm campaign restore", file=await export(table), where=den)
    assert "Main campaign 2 was restored" in await asked.press("Restore")


async def test_an_export_that_an_editor_saved_again_restores(table):
    text = gzip.decompress((await export(table))[1]).decode()
    for encoding in ("utf-8-sig", "utf-16"):
        asked = await table.say(
            table.gm, "gm campaign restore", file=("a.json", text.encode(encoding))
        )
        assert "Restore" in asked.labels


async def test_a_file_whose_counts_or_members_are_impossible_is_refused(table):
    await (await table.say(table.ann, "character retire")).press("Retire")
    await table.player(table.bob, "Bob")
    file = await export(table)
    old = "old.json", (Path(__file__).parents[1] / "released" / "campaign-1.json").read_bytes()
    for bad, cause in [
        (edited(old, ["campaign", "catalog_version"], 2**31), "catalog\\_version"),
        (edited(file, ["campaign", "sessions_held"], 2**53), "a count is more"),
        (edited(file, ["campaign", "calendar", "month"], 2**53), "a count is more"),
        (edited(file, ["members", 0, "active_id"], 1), "has retired"),
        (edited(file, ["members", 0, "active_id"], 6), "another's"),
        (edited(file, ["members", 0, "active_id"], 0), "another's"),
        (edited(file, ["ledger", 1, "about"], 2), "refers to something impossible"),
        (edited(file, ["ledger", 1, "undone_by"], 2), "refers to something impossible"),
        (edited(file, ["ledger", 1, "undone_by"], 0), "refers to something impossible"),
        (edited(file, ["ledger", 1, "character_id"], 99), "refers to something impossible"),
        (edited(file, ["ledger", 1, "other_id"], 0), "refers to something impossible"),
    ]:
        await table.refuses(table.say(table.gm, "gm campaign restore", file=bad), cause)


async def test_a_file_with_two_characters_of_one_name_is_refused(table):
    await table.player(table.bob, "Bob")
    twins = gzip.decompress((await export(table))[1]).replace(b'"Bob"', b'"ANN"')
    restoring = table.say(table.gm, "gm campaign restore", file=("twins.json", twins))
    await table.refuses(restoring, "share a name")


async def test_every_open_offer_can_be_brought_back_after_a_restore(table):
    await (await table.say(table.gm, "gm arc")).press("Roll", by=table.ann, dice=[12])
    await (await start(table)).press("Roll", by=table.ann, dice=[8])
    await restore(table, await export(table))
    assert (await table.say(table.gm, "gm party")).labels[0] == "Forgive Ann's debt"
    assert (await table.say(table.gm, "gm party")).labels[1].startswith("Tell how")
    form = await (await table.say(table.ann, "sheet")).press("Tell how")
    assert "A windfall" in await form.submit(story="A windfall")
    owed = await table.say(table.gm, "debt", character="Ann")
    assert "forgive the debt" in await owed.press("Forgive Ann's debt")


@pytest.mark.parametrize("command", ["delete", "restore"])
async def test_a_campaign_that_changes_while_it_is_exported_is_kept(table, monkeypatch, command):
    options = {"file": await export(table)} if command == "restore" else {}
    asked = await table.say(table.gm, f"gm campaign {command}", **options)
    after_next(
        monkeypatch, archive.export, commits(table, table.ann, characters.rename, "Annabel", None)
    )
    assert "changed while it was being exported" in await asked.press(command.title())
    assert (await table.say(table.ann, "sheet")).title == "Annabel"


async def test_a_restore_spares_a_campaign_that_has_just_moved_away(table, monkeypatch):
    den = table.guild.create_text_channel("den")
    asked = await table.say(table.gm, "gm campaign restore", file=await export(table))
    move = commits(table, table.gm, campaigns.move, "Main campaign", (den.id,), "den")
    after_next(monkeypatch, archive.export, move)
    assert "changed while it was being exported" in await asked.press("Restore")
    assert (await table.say(table.ann, "sheet", where=den)).title == "Ann"
