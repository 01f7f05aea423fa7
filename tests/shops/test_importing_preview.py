"""The preview is what happens."""

import discord
import pytest

from tests.shops.importing import can_import, catalog, upload
from tests.table import text_of

KITS = "|Item|Wealth|\n|-|-|\n|Net|1|\n\n# Kits\n\n**Level 1**\n\n- **Angler** - Net, a hat.\n"


async def stock_an_orb(table):
    await table.player(table.gm, "Solo")
    await table.say(table.gm, "gm catalog add", name="Orb", cost="1", stock=1)


async def test_it_shows_a_refill_and_points_to_replace_for_a_deleted_row(table):
    await stock_an_orb(table)
    _, data = await (await table.say(table.gm, "gm catalog export")).file()
    await table.say(table.gm, "buy", item="Orb")
    rows = [row for row in data.splitlines() if not row.startswith(b"Laptop,")]
    preview = await upload(table, b"\n".join(rows).replace(b"\nMoped,2,", b"\nMoped,3,"))
    assert preview.fields["Changed"] == "Orb: stock 0 → 1\nMoped: cost 2 → 3"
    assert "Not in the file, and kept: Laptop." in preview
    assert "`replace`" in preview


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("gm setup", {"currency": "gold"}, "500 → **cost 3**"),
        ("gm catalog add", {"name": "Skiff", "cost": "5"}, "Skiff: cost 5 → 2"),
        ("buy", {"item": "Orb"}, "Orb: stock 0 → 1"),
    ],
)
async def test_it_asks_again_if_anything_has_moved(table, command, options, words):
    await stock_an_orb(table)
    preview = await upload(table, "name,price,stock\nSkiff,500,\nOrb,5,1")
    moved = await table.say(table.gm, command, **options)
    assert moved.public, moved
    again = await table.refuses(preview.press("Import"), "changed since the preview", words)
    assert "Imported." in await again.press("Import")


async def test_it_asks_again_under_other_rules(table):
    preview = await upload(table, "name,price\nSkiff,500")
    await table.rules("d20-modern")
    await table.refuses(preview.press("Import"), "changed since the preview", "**cost 15**")


async def test_replace_keeps_the_gms_own_fields_but_nothing_of_a_bundled_item(table):
    await table.say(table.gm, "gm catalog edit", name="Moped", hidden=True)
    await (await upload(table, "name,cost\nPistol,4")).press("Import")
    preview = await upload(table, "name,cost\nLaptop,2\nMoped,2\nPistol,4", replace=True)
    assert "Speedboat" in (await preview.file())[1].decode()
    assert "Gone with the bundled items" in preview
    await preview.press("Import")
    items = await catalog(table)
    assert {(it["description"], it["category"], it["price"]) for it in items.values()} == {
        ("",) * 3
    }
    assert items["Moped"]["hidden"] == "yes"


async def test_an_update_keeps_the_details_and_price_that_it_does_not_mention(table):
    await (await upload(table, "name,price,Reach,GM notes\nGaff,$5,10 ft,Stolen")).press("Import")
    preview = await upload(table, "name,cost,Reach\nGaff,1,15 ft")
    assert preview.fields["Changed"] == "Gaff: details (Reach)"
    await preview.press("Import")
    gaff = (await catalog(table))["Gaff"]
    assert (gaff["price"], gaff["Reach"], gaff["GM notes"]) == ("$5", "15 ft", "Stolen")
    await (await upload(table, "name,cost\nGaff,4")).press("Import")
    assert (await catalog(table))["Gaff"]["price"] == ""


async def test_every_warning_is_shown(table):
    labels = [f"{'Remark ' * 8}{letter}" for letter in "ABCDEFGHIJKL"]
    preview = await upload(table, f"name,cost,{','.join(labels)}\nNet,1" + f",{'a' * 1001}" * 12)
    assert text_of(preview.message).count("was shortened") == 12


async def test_a_preview_of_the_longest_texts_fits_in_a_message(table):
    odd = "*_" * 35
    tables = (
        f"# {odd}{n}\n|Item|Price ({coin})|Cost {odd[:40]}|{n}{odd} id|{n}{odd}|\n|-|-|\n"
        f"|{odd}{n}|{10**n} gp|1|1|{'a' * 1001}|\n|{odd}x|5|1|1|1|\n|Laptop|{odd}|1|1|1|\n\n"
        for n, coin in enumerate(["aa", "bb", "cc", "dd", "ee", "ff"] * 5)
    )
    preview = await upload(table, "".join(tables), f"{odd}.md", replace=True)
    assert len(preview.message.embeds[0]) <= 6_000
    assert {file.filename for file in preview.message.attachments} == {"skipped.txt", "preview.txt"}
    assert not can_import(preview)


async def test_kits_come_with_their_list(table):
    preview = await upload(table, KITS, "gear.md")
    assert preview.fields["Kits"] == "Angler: new, level 1, 2 items"
    await preview.press("Import")
    await table.say(table.ann, "character create", name="Ann")
    await table.say(table.ann, "character kit", name="Angler")
    assert "Net" in (await table.sheet(table.ann))["Items"]
    assert "Kits" not in (await upload(table, KITS, "gear.md")).fields


async def test_a_pasted_list_goes_to_the_shop_that_was_named(table):
    await table.say(table.gm, "gm shop create", name="Docks")
    form = await table.say(table.gm, "gm catalog paste", shop="Docks")
    preview = await form.submit(items="2 × Ruby (cost 3); Net: $40")
    await preview.press("Import")
    await (await upload(table, "name,cost\nOar,2", shop="Docks")).press("Import")
    items = await catalog(table, shop="Docks")
    assert {name: (it["cost"], it["stock"]) for name, it in items.items()} == {
        "Net": ("1", ""),
        "Oar": ("2", ""),
        "Ruby": ("3", "2"),
    }
    assert "Ruby" not in await catalog(table)


async def test_a_file_that_discord_stops_serving_loses_nothing(table, monkeypatch):
    async def expired(attachment):
        raise OSError("gone")

    preview = await upload(table, "Item,Price\nNet,200q", replace=True)
    preview = await preview.pick("1 q = 1 sp")
    with monkeypatch.context() as patch:
        patch.setattr(discord.Attachment, "read", expired)
        failed = await table.refuses(preview.press("Import"), "nothing was imported", "expired")
    await failed.press("Try again")
    assert {name: row["cost"] for name, row in (await catalog(table)).items()} == {"Net": "2"}


async def test_an_export_keeps_the_number_that_a_restock_refills_to(table):
    await stock_an_orb(table)
    await table.say(table.gm, "gm catalog edit", name="Orb", stock=5)
    await table.say(table.gm, "buy", item="Orb", quantity=5)
    _, data = await (await table.say(table.gm, "gm catalog export")).file()

    async def restocked(shop):
        await table.say(table.gm, "gm shop restock", name=shop)
        return (await catalog(table, shop=shop))["Orb"]["stock"]

    await table.say(table.gm, "gm shop create", name="Stall")
    await (await upload(table, data, shop="Stall")).press("Import")
    assert (await catalog(table, shop="Stall"))["Orb"]["stock"] == "0"
    assert await restocked("Stall") == "5"

    preview = await upload(table, data.replace(b"levels,5", b"levels,7"))
    assert preview.fields["Changed"] == "Orb: restocks to 7"
    await preview.press("Import")
    await (await upload(table, "name,cost,stock\nOrb,2,0")).press("Import")
    assert await restocked("Main shop") == "7"


@pytest.mark.parametrize(
    ("row", "said", "refill"),
    [
        ("3,no,,,no,levels,", "Orb: restocks to 3", "3"),
        ("20,no,,,no,levels,5", "Orb: stock 3 → 20, restocks to 5", "5"),
        ("20,no,,,no,levels,", "Orb: stock 3 → 20", "20"),
        ("3,no,,,no,levels,lots", "The restock\\_to of “Orb”", "5"),
    ],
)
async def test_an_edited_export_shows_what_it_will_restock_to(table, row, said, refill):
    await stock_an_orb(table)
    await table.say(table.gm, "gm catalog edit", name="Orb", stock=5)
    await table.say(table.gm, "buy", item="Orb", quantity=2)
    _, data = await (await table.say(table.gm, "gm catalog export")).file()
    preview = await upload(table, data.replace(b"3,no,,,no,levels,5", row.encode()))
    assert said == preview.fields["Changed"] if said.startswith("Orb") else said in preview
    await preview.press("Import")
    await table.say(table.gm, "gm shop restock", name="Main shop")
    assert (await catalog(table))["Orb"]["stock"] == refill
