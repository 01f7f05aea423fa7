import pytest

from bot import limits
from tests.shops.importing import catalog, upload

GEAR = "Name;Price\nTorch;1 cp\nSpyglass;1000 gp\nCandle;varies\nPistol;250 gp\n".encode("utf-16")


async def test_the_preview_changes_nothing_and_import_does_it_all(table):
    preview = await table.refuses(
        upload(table, GEAR),
        "2 new, 1 changed, 1 skipped",
        "“Price”",
        "1000 gp → **cost 3**",
        "row 4: Candle",
    )
    assert (await preview.press("Import")).public
    items = await catalog(table)
    assert [items[name]["cost"] for name in ("Torch", "Spyglass", "Pistol")] == ["1", "3", "3"]
    assert items["Pistol"]["description"]  # What the file does not mention is kept.
    assert "0 new, 0 changed" in await upload(table, GEAR)


async def test_importing_again_keeps_an_item_hidden_and_its_stock_live(table):
    await table.player(table.gm, "Solo")
    await table.say(table.gm, "gm catalog add", name="Orb", cost="1", hidden=True, stock=5)
    preview = await upload(table, b"name,cost\norb,2")
    await table.say(table.gm, "buy", item="Orb")
    await preview.press("Import")
    assert "cost 2 · free · 4 left · hidden" in await table.say(table.gm, "shop", search="orb")


async def test_the_gm_corrects_a_wrong_guess_in_the_preview(table):
    preview = await upload(table, b"Thing,Cost,Resale\nRope,5,50\nTent,6,600\n")
    assert "5 → **cost 5**" in preview
    preview = await preview.pick("Bare numbers are prices")
    assert "5 → **cost 1**" in preview
    preview = await preview.pick("Cost: Resale")
    assert "600 → **cost 2**" in preview
    await preview.press("Import")
    assert (await catalog(table))["Tent"]["cost"] == "2"


async def test_the_gm_picks_among_tables(table):
    page = b"# Food\n|Item|Cost|\n|-|-|\n|Pie|1|\n\n# Drink\n|Item|Cost|\n|-|-|\n|Ale|1|\n"
    assert "1 new" in await (await upload(table, page, "menu.md")).pick("Drink")


async def test_many_skipped_rows_come_as_a_file(table):
    preview = await upload(
        table, b"name,cost\nRope,1\n" + b"".join(b"X%d,varies\n" % n for n in range(30))
    )
    assert len((await preview.file())[1].splitlines()) == 30


async def test_replace_hands_back_what_it_removes(table):
    await table.say(table.gm, "gm catalog add", name="Orb", cost="1")
    done = await (await upload(table, GEAR, replace=True)).press("Import")
    assert b"Orb" in (await done.file())[1]
    assert set(await catalog(table)) == {"Torch", "Spyglass", "Pistol"}


async def test_an_export_imports_back_to_the_same_catalog(table):
    await table.say(
        table.gm, "gm catalog add", name="=SUM(A1)", cost="4", stock=0, hidden=True, index=2
    )
    await table.say(table.gm, "gm catalog remove", name="Laptop")
    file = await (await table.say(table.gm, "gm catalog export")).file()
    _, channel, gm = await table.new_server()
    await (await table.say(gm, "gm catalog import", file=file, replace=True, where=channel)).press(
        "Import"
    )
    items = await catalog(table, channel, gm)
    assert items == await catalog(table)
    assert not any(name.startswith("=") for name in items)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("list.pdf", b"%PDF-1.7\n\x00\x01", "PDF"),
        ("list.csv", b"", "empty"),
        ("list.csv", b"name\nRope\nTent\n", "price"),
        ("list.json", b"[" * 40 + b"]" * 40, "32"),
        ("list.csv", b"x" * (limits.FILE_BYTES + 1), "10 MiB"),
        ("list.csv", b"name,cost\n" + b"".join(b"I%d,1\n" % n for n in range(19_900)), "20,000"),
    ],
    ids=["pdf", "empty", "no prices", "deep", "large", "too many with the bundled items"],
)
async def test_a_file_that_cannot_be_a_catalog_names_the_cause(table, name, data, cause):
    await table.refuses(upload(table, data, name), cause)
