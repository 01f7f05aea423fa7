"""Each kind of published list, from the slash command to the shop."""

import io

import pytest
from openpyxl import Workbook

from tests.catalog import lists
from tests.shops.importing import can_import, catalog, upload


@pytest.fixture
async def shop(table):
    """A table whose campaign counts in gold and has an empty shop."""
    await table.say(table.gm, "gm setup", catalog="none", currency="gold")
    return table


async def costs(table):
    return {name: int(row["cost"]) for name, row in (await catalog(table)).items()}


@pytest.mark.parametrize("name", lists.KNOWN)
async def test_a_known_list_imports_at_one_press(shop, name):
    text, expected = lists.KNOWN[name]
    await (await upload(shop, text, name)).press("Import")
    assert await costs(shop) == expected


@pytest.mark.parametrize("name", lists.ASKED)
async def test_import_waits_for_every_answer(shop, name):
    text, labels, expected = lists.ASKED[name]
    preview = await upload(shop, text, name)
    for label in labels:
        assert not can_import(preview)
        preview = await preview.pick(label)
    await preview.press("Import")
    assert await costs(shop) == expected


async def test_a_question_shows_samples_and_its_answer_can_be_taken_back(shop):
    preview = await upload(shop, lists.NO_HEADER)
    assert "Column C (30, 500)" in preview
    preview = await preview.pick("Cost: Column D")
    assert can_import(preview)
    assert not can_import(await preview.press("Start again"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("guide.md", "Left out: Pricing"),
        ("5etools.json", "Columns: source, page"),
        ("long.csv", "“Skiff”, and any as long, was shortened"),
        ("gm-columns.csv", "For GMs only: DM notes"),
    ],
)
async def test_the_preview_says_what_players_will_not_get(shop, name, words):
    assert words in await upload(shop, lists.KNOWN[name][0], name)


async def test_gaps_can_be_filled_from_the_other_price_column(shop):
    preview = await upload(shop, lists.TWO_PRICES, "list.json")
    assert "“TownPrice” has a price for 1 row" in preview
    await (await preview.press("Fill gaps from TownPrice")).press("Import")
    assert await costs(shop) == lists.GAFF_AND_SKIFF


async def test_players_see_prices_and_details_but_nothing_of_the_gms(shop):
    await (await upload(shop, lists.GM_COLUMNS)).press("Import")
    assert "Harpoon" not in await shop.say(shop.ann, "shop")
    page = await (await shop.say(shop.ann, "shop")).pick("Gaff")
    assert all(words in page for words in ("4 gp", "Reach: 10 ft")), page
    assert "Stolen" not in page
    assert "Stolen" in await (await shop.say(shop.gm, "shop")).pick("Gaff")


@pytest.mark.parametrize(
    ("name", "values"),
    [("srd.json", {""}), ("stock.csv", {"250", ""})],
)
async def test_stock_is_only_what_the_list_calls_stock(shop, name, values):
    await (await upload(shop, lists.KNOWN[name][0], name)).press("Import")
    assert {row["stock"] for row in (await catalog(shop)).values()} == values


async def test_a_merged_category_reaches_each_of_its_rows(shop):
    book, file = Workbook(), io.BytesIO()
    for row in (["Category", "Name", "Cost"], ["Tools", "Net", 1], [None, "Oar", 1]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(file)
    await (await upload(shop, file.getvalue(), "list.xlsx")).press("Import")
    assert [row["category"] for row in (await catalog(shop)).values()] == ["Tools", "Tools"]


async def test_one_odd_index_leaves_the_others(shop):
    await (await upload(shop, "name,cost,index\nMap,1,4\nNet,1,0\nOar,1,2")).press("Import")
    assert [row["index"] for row in (await catalog(shop)).values()] == ["4", "", "2"]


@pytest.mark.parametrize("rules", ["combined", "d20-modern"])
async def test_prices_details_and_secrets_survive_an_export(table, rules):
    await table.rules(rules)
    for name in ("gm-columns.csv", "foundry-pack.db", "purchase-dcs.csv"):
        await (await upload(table, lists.KNOWN[name][0], name)).press("Import")
    name, data = await (await table.say(table.gm, "gm catalog export")).file()
    assert "0 new, 0 changed, 0 skipped" in await upload(table, data, name)
    _, channel, gm = await table.new_server()
    await table.say(gm, "gm setup", rules=rules, where=channel)
    copy = await table.say(gm, "gm catalog import", file=(name, data), replace=True, where=channel)
    await copy.press("Import")
    items = await catalog(table, channel, gm)
    assert items == await catalog(table)
    assert (items["Gaff"]["DM notes"], items["Compass"]["price"]) == ("Stolen", "30 pp")
    assert items["Skiff"]["cost"] == {"combined": "3", "d20-modern": "21"}[rules]
