"""Campaigns and characters to files and back, and erasing."""

import gzip
import json

import pytest

from tests.table import labels_of, text_of


@pytest.fixture(autouse=True)
async def ann_in_debt(table):
    await table.debtor(table.ann, "Ann")


async def export(table):
    return await (await table.say(table.gm, "gm campaign export")).file()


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


def edited(file, path, value):
    document = node = json.loads(gzip.decompress(file[1]))
    for step in path[:-1]:
        node = node[step]
    node[path[-1]] = value
    return "edited.json", json.dumps(document).encode()


async def test_a_file_that_is_not_sound_is_refused_with_the_cause(table):
    file = await export(table)
    for bad, cause in [
        (edited(file, ["version"], 99), "newer version"),
        (edited(file, ["characters", 0, "wealth"], 7), "characters"),
        (edited(file, ["characters", 0, "wealth"], 6), "not as the ledger leaves them"),
        (edited(file, ["campaign", "rules"], "d6"), "no rules called d6"),
        (edited(file, ["campaign", "timezone"], "Mars"), "time zone"),
        (edited(file, ["requests"], [{"entry": 99, "user_id": 1}]), "impossible"),
        (("cut.gz", file[1][:-20]), "cut short"),
        (("list.csv", b"name,cost"), "not JSON"),
        (await (await table.say(table.ann, "character export")).file(), "/character import"),
    ]:
        await table.refuses(table.say(table.gm, "gm campaign restore", file=bad), cause)


async def test_a_character_moves_with_their_debt_once_a_gm_approves(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="5")
    file = await (await table.say(table.ann, "character export")).file()
    await table.refuses(table.say(table.bob, "character import", file=file), "already a character")
    asked = await table.say(table.bob, "character import", file=file, name="Twin")
    assert "1 can be sold" in asked
    await table.refuses(table.say(table.bob, "sheet"), "no character")
    await asked.press("Approve", by=table.gm)
    assert await table.sheet(table.bob) == await table.sheet(table.ann)


@pytest.mark.parametrize(
    ("made", "wealth", "items"),
    [
        (
            {"resources": {"Wealth": "4"}, "creationWealthLoss": 1.0},
            "3 (creation-Wealth; plays at 4)",
            "Nothing",
        ),
        (
            {"resources": {"Wealth": 0}, "creationWealthLoss": 3},
            "0 (creation-Wealth; plays at 3)",
            "Nothing",
        ),
        (
            {
                "resources": {},
                "flaws": [{"name": "Destitute"}],
                "everymanGearPackage": {"level": 0, "name": "Bag", "contents": "A coat"},
            },
            "0 (creation-Wealth; plays at 0)",
            "A coat · cost 0",
        ),
        (
            {"resources": {}, "gearPurchases": [{"name": "Axe", "wealth": 1}] * 2},
            "2 (creation-Wealth; plays at 3)",
            "Axe ×2",
        ),
    ],
)
async def test_the_20_below_character_creator(table, made, wealth, items):
    data = json.dumps({"name": "Renée", "skills": {"Stealth": 2}, **made}, ensure_ascii=False)
    await table.say(table.gm, "character import", file=("renee.json", data.encode("utf-16")))
    sheet = await table.sheet(table.gm)
    assert sheet["Wealth"] == wealth
    assert sheet["Items"].startswith(items)


async def test_erasing_leaves_only_a_marker_and_is_noticed(table):
    await table.player(table.bob, "Bob")
    await table.say(table.ann, "item give", item="Smartphone", to="Bob")
    await table.say(table.ann, "character rename", name="Annabel")
    request = await table.say(table.ann, "character create", name="Annette")
    prompt = await table.say(table.gm, "gm session start")
    asked = await table.refuses(
        table.say(table.ann, "character erase"), "Annabel", "cannot be undone"
    )
    assert table.ann.mention in (await asked.press("Erase")).message.content

    stored = [row for row in table.dump() if row.startswith("INSERT")]
    assert not any("Ann" in row for row in stored)
    assert [row.split('"')[1] for row in stored if str(table.ann.id) in row] == ["members"]
    assert "Smartphone" in (await table.sheet(table.bob))["Items"]
    assert "Ann" not in await table.say(table.gm, "gm ledger")
    await table.refuses(request.press_stale("Approve", by=table.gm), "erased")
    assert "Ann" not in text_of(prompt.now)
    assert labels_of((await table.say(table.ann, "character create", name="Fresh")).message) == [
        "Approve",
        "Deny",
        "Withdraw",
    ]
    assert (await table.say(table.gm, "gm campaign restore", file=await export(table))).labels[
        0
    ] == "Restore"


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


async def test_erasing_spares_what_others_have_waiting_or_could_undo(table):
    await table.player(table.bob, "Bob")
    await table.say(table.gm, "gm loot", character="Bob", item="Idol", cost="5")
    await table.say(table.bob, "item give", item="Idol", to="Ann")
    call = await table.say(table.gm, "gm check", character="Bob")
    for member in (table.ann, table.gm):
        await (await table.say(member, "character erase")).press("Erase")
    assert "d20: 12" in await call.press("Roll", by=table.bob, dice=[12])
    await table.say(table.gm, "gm undo", character="Bob")
    assert "since erased" in await table.say(table.gm, "gm undo", character="Bob")
    assert "Idol" in (await table.sheet(table.bob))["Items"]


async def test_a_retired_character_is_still_theirs_when_the_name_is_taken(table):
    await (await table.say(table.ann, "character retire")).press("Retire")
    await table.player(table.bob, "Ann")
    assert "Smartphone" in await table.say(table.ann, "character history", character="Ann")
