"""A GM's edits, and what they must leave alone."""

import pytest

from bot.errors import Refusal
from bot.services.shops import catalog_files, editing, shelves
from tests.helpers import after_next, commits, suggested
from tests.table import controls_of

pytestmark = pytest.mark.usefixtures("ann_in_play")


async def test_edits_to_a_bundled_item_stay_with_its_catalog(table):
    await table.say(table.gm, "gm catalog edit", name="Pistol", stock=2)
    await table.say(table.gm, "gm catalog remove", name="Crossbow")
    await table.say(table.gm, "gm setup", catalog="fantasy")
    assert "Pistol" not in await suggested(table, table.ann, "buy", "item", "pistol")
    assert "Crossbow" in await suggested(table, table.ann, "buy", "item", "crossbow")
    await table.say(table.gm, "gm setup", catalog="modern")
    assert "2 left" in await table.say(table.ann, "shop", search="pistol")
    assert "Crossbow" not in await suggested(table, table.ann, "buy", "item", "crossbow")


async def test_a_typed_cost_is_shown_with_how_it_was_read(table):
    for typed, reading in (("5", "level 5"), ("12", "a price of $12")):
        for member, command, options in [
            (table.gm, "gm catalog add", {"name": f"Orb {typed}"}),
            (table.gm, "gm loot", {"character": "Ann", "item": f"Gem {typed}"}),
            (table.ann, "buy", {"item": f"Moon {typed}"}),
        ]:
            said = await table.say(member, command, cost=typed, **options)
            assert f"“{typed}” was read as {reading}" in said


async def test_a_category_has_one_heading_however_it_is_typed(table):
    await table.say(table.gm, "gm catalog add", name="Aardvark gun", cost="1", category="weapons")
    await table.say(table.gm, "gm catalog add", name="Aardvark", cost="1", category="\u2800")
    assert (await table.say(table.ann, "shop", category="weapons")).text.lower().count(
        "__weapons__"
    ) == 1
    assert await suggested(table, table.ann, "shop", "category", "weapon") == ["Weapons"]
    shop = await table.say(table.ann, "shop")
    for menu in controls_of(shop.message):
        assert sum(option.default for option in getattr(menu, "options", ())) <= 1


async def test_an_import_does_not_overwrite_an_edit_made_while_it_was_read(table, monkeypatch):
    asked = await table.say(table.gm, "gm catalog import", file=("a.csv", b"name,cost\nOrb,1"))
    adding = commits(table, table.gm, editing.add, editing.Edit("Orb", "2", hidden=True))
    after_next(monkeypatch, catalog_files.prepare, adding)
    assert "changed during the import" in await asked.press("Import")
    assert "(cost 2)" in await table.say(table.gm, "buy", item="Orb", character="Ann")


async def test_a_change_that_was_rolled_back_never_shows_in_the_shop(table, monkeypatch):
    async def search_then_refuse(work):
        await shelves.catalogs(work, work.campaign.shops)
        raise Refusal("No room.")

    with monkeypatch.context() as patch:
        patch.setattr(shelves, "require_room", search_then_refuse)
        await table.refuses(table.say(table.gm, "gm catalog add", name="Zorb", cost="1"), "No room")
    await table.say(table.gm, "gm catalog add", name="Zorbit", cost="1")
    assert await suggested(table, table.ann, "buy", "item", "zorb") == ["Zorbit"]
