import pytest


async def test_the_shop_works_without_a_character_and_turns_pages(table):
    first = await table.say(table.ann, "shop")
    assert "Page 1 of 17" in first
    assert not first.public
    second = await first.press("Next")
    assert second.message.id == first.message.id
    assert "Page 2 of 17" in second
    assert "Smartphone" in await second.pick("Electronics")


async def test_each_line_says_what_it_means_for_this_character(table):
    await table.player(table.ann, "Ann")
    assert "**Flashlight** · cost 1 · free" in await table.say(
        table.ann, "shop", search="flashlight"
    )
    assert "**Tactical vest** · cost 4 · 70%" in await table.say(table.ann, "shop", search="vest")
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    assert "out of reach" in await table.say(table.ann, "shop", category="electronics")
    assert "out of reach" not in await table.say(
        table.ann, "shop", category="electronics", affordable=True
    )
    await table.refuses(table.say(table.ann, "shop", category="Electronix"), "Did you mean")


async def test_buy_from_an_item_page_once(table):
    await table.player(table.ann, "Ann")
    page = await (await table.say(table.ann, "shop", search="laptop")).pick("Laptop")
    assert "DC 9" in page.fields["At stake"]
    assert (await page.press("Buy", dice=[12])).labels == ["Pay 1 Wealth", "Take debt"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("tac vest", "Tactical vest"),
        ("vest tactical", "Tactical vest"),
        ("smrtphone", "Smartphone"),
        ("smart phone", "Smartphone"),
        ("tactcal vst", "Tactical vest"),
        ("PISTOL", "Pistol"),
    ],
)
async def test_search_puts_the_intended_item_first(table, typed, name):
    assert (await table.suggest(table.ann, "buy", "item", typed))[0]["value"] == name


async def test_stock_runs_out_and_is_restocked(table):
    await table.player(table.ann, "Ann")
    await table.say(table.gm, "gm catalog add", name="Potion", cost="1", stock=3)
    await table.say(table.ann, "buy", item="Potion", quantity=2)
    assert "1 left" in await table.say(table.ann, "shop", search="potion")
    await table.refuses(table.say(table.ann, "buy", item="Potion", quantity=2), "only 1")
    await table.say(table.gm, "gm catalog edit", name="Potion", description="Fizzes")
    await table.say(table.ann, "buy", item="Potion")
    await table.refuses(table.say(table.ann, "buy", item="Potion"), "sold out")
    assert "Nothing matches" in await table.say(table.ann, "shop", search="potion", affordable=True)
    await table.say(table.gm, "gm catalog edit", name="Potion", stock=-1)
    assert (await table.say(table.ann, "buy", item="Potion", quantity=50)).public


async def test_a_hidden_item_is_invisible_to_players_everywhere(table):
    await table.player(table.ann, "Ann")
    added = await table.say(
        table.gm, "gm catalog add", name="Doom orb", cost="1", category="Relics", hidden=True
    )
    assert not added.public
    assert not (await table.say(table.gm, "gm catalog edit", name="Laptop", hidden=True)).public
    for name, near in (("Doom orb", "doom or"), ("Laptop", "lapto")):
        assert name not in str(await table.suggest(table.ann, "buy", "item", near))
        assert f"**{name}** ·" not in await table.say(table.ann, "shop", search=near)
        assert name not in await table.refuses(table.say(table.ann, "buy", item=near))
        await table.refuses(table.say(table.ann, "buy", item=name), "has no")
        await table.refuses(table.say(table.ann, "sell", item=name), "has no", "`cost`")
        assert "does not list it" in await table.say(table.ann, "buy", item=name, cost="2")
    assert await table.suggest(table.ann, "shop", "category", "Relics") == []
    assert "hidden" in await table.say(table.gm, "shop", search="doom")


async def test_edits_survive_a_change_of_catalog_and_owners_keep_what_they_bought(table):
    await table.player(table.ann, "Ann")
    await table.say(table.ann, "buy", item="Pistol")
    await table.say(table.gm, "gm catalog edit", name="Pistol", new_name="Hand cannon", cost="4")
    await table.say(table.gm, "gm catalog remove", name="Laptop")
    await table.refuses(
        table.say(table.gm, "gm catalog add", name="hand CANNON", cost="1"), "already has"
    )
    for catalog in ("fantasy", "modern"):
        await table.say(table.gm, "gm setup", catalog=catalog)
        assert "cost 4" in await table.say(table.ann, "shop", search="hand cannon")
        for gone in ("Laptop", "Pistol"):
            await table.refuses(table.say(table.ann, "buy", item=gone), "has no")
    assert (await table.sheet(table.ann))["Items"] == "Pistol · cost 2"
    await table.say(table.gm, "gm catalog add", name="Laptop", cost="1")
    assert (await table.say(table.ann, "buy", item="Laptop")).public


async def test_buy_asks_again_when_the_stakes_have_changed(table):
    await table.player(table.ann, "Ann")
    page = await (await table.say(table.ann, "shop", search="pistol")).pick("Pistol")
    await table.say(table.gm, "gm adjust", character="Ann", wealth=2)
    asked = await table.refuses(page.press("Buy"), "DC 9")
    assert "Success" in (await asked.press("Buy", dice=[12])).title


async def test_a_gm_is_warned_of_a_request_for_a_hidden_item(table):
    await table.player(table.ann, "Ann")
    await table.say(table.gm, "gm catalog add", name="Orb", cost="5", hidden=True)
    asked = await table.say(table.ann, "buy", item="orb", cost="1")
    await table.refuses(asked.press("Approve", by=table.gm), "cost 5, hidden")


@pytest.mark.parametrize(("typed", "found"), [("剑", ["长剑", "精灵长剑"]), ("🗡️", ["Magic 🗡️"])])
async def test_search_finds_names_that_space_no_words(table, typed, found):
    for name in ("精灵长剑", "长剑", "Magic 🗡️"):
        await table.say(table.gm, "gm catalog add", name=name, cost="1")
    assert [
        choice["value"] for choice in await table.suggest(table.ann, "buy", "item", typed)
    ] == found
