import pytest

pytestmark = pytest.mark.usefixtures("two_players")


async def test_an_item_is_read_after_the_shop_hides_or_drops_it(table):
    await table.say(table.gm, "gm catalog add", name="Wand", cost="$40", description="It hums.")
    for item in ("Wand", "Flashlight"):
        await table.say(table.ann, "buy", item=item)
        before = await table.say(table.ann, "item show", item=item)
        await table.say(table.gm, "gm catalog edit", name=item, hidden=True)
        assert (await table.say(table.ann, "item show", item=item)).text == before.text
        await table.say(table.gm, "gm catalog remove", name=item)
        await table.say(table.gm, "gm setup", catalog="modern" if item == "Wand" else "none")
        assert (await table.say(table.ann, "item show", item=item)).text == before.text
        assert before.message.embeds[0].description
        assert not before.public
    assert (await table.say(table.ann, "item show", item="Wand")).fields[
        "Cost"
    ] == "1 · Inexpensive · $40"


async def test_a_note_and_a_description_follow_the_item_everywhere(table):
    await table.say(
        table.gm, "gm loot", character="Ann", item="Sword", cost="3", description="It glows."
    )
    assert not (await table.say(table.ann, "item note", item="Sword", text="From the lake")).public
    await table.say(table.ann, "stash put", item="Sword")
    await table.say(table.bob, "stash take", item="Sword")
    await table.say(table.bob, "item give", item="Sword", to="Ann")
    file = await (await table.say(table.ann, "character export")).file()
    await table.say(table.gm, "character import", file=file, name="Twin")
    for actor in (table.ann, table.gm):
        shown = await table.say(actor, "item show", item="Sword")
        assert ("It glows." in shown, shown.fields["Note"]) == (True, "From the lake")
    await table.say(table.ann, "item note", item="Sword", text="-")
    assert "Note" not in (await table.say(table.ann, "item show", item="Sword")).fields
    await table.say(table.gm, "gm undo", character="Ann")
    assert "From the lake" in await table.say(table.ann, "item show", item="Sword")


async def test_two_of_a_name_keep_their_own_words_and_share_a_line(table):
    for words in ("Gold", "Lead"):
        await table.say(
            table.gm, "gm loot", character="Ann", item="Ring", cost="2", description=words
        )
    assert (await table.sheet(table.ann))["Items"] == "Ring ×2 · cost 2 · 💎 found"
    shown = await table.say(table.ann, "item show", item="Ring")
    assert {embed.description for embed in shown.message.embeds} == {"Gold", "Lead"}


async def test_details_are_shown_and_the_gms_stay_the_gms(table):
    data = b"Name,Price,Range,Notes (GM only)\nRifle,$90,400m,Stolen\n"
    await (await table.say(table.gm, "gm catalog import", file=("a.csv", data))).press("Import")
    page = await (await table.say(table.ann, "shop", search="rifle")).pick("Rifle")
    await page.press("Buy")
    shown = await table.say(table.ann, "item show", item="Rifle")
    file = await (await table.say(table.ann, "character export")).file()
    assert page.fields["Range"] == shown.fields["Range"] == "400m"
    assert "Stolen" not in page.text + shown.text + file[1].decode()
    assert "Stolen" in await table.say(table.gm, "item show", item="Rifle", character="Ann")


async def test_a_service_is_paid_for_and_leaves_nothing(table):
    assert "pays for **Taxi across town**" in await table.say(
        table.ann, "buy", item="Taxi across town"
    )
    await table.say(table.gm, "gm catalog add", name="Blessing", cost="1", service=True)
    await table.say(table.ann, "buy", item="Blessing")
    asked = await table.say(table.ann, "buy", item="Bribe", cost="3", service=True)
    await (await asked.press("Approve", by=table.gm, dice=[12])).press("Pay 1 Wealth")
    sheet = await table.sheet(table.ann)
    assert (sheet["Wealth"][0], sheet["Items"][:7]) == ("2", "Nothing")
    await table.say(table.gm, "gm undo", character="Ann")
    assert (await table.sheet(table.ann))["Wealth"][0] == "3"


async def cost_shown(table, item, actor=None):
    return (await table.say(actor or table.ann, "item show", item=item)).fields["Cost"]


async def test_a_typed_price_stays_with_the_item_however_it_is_got(table):
    await table.say(table.gm, "gm catalog add", name="Idol", cost="$50")
    asked = await table.say(table.ann, "buy", item="Moon rock", cost="$41")
    await asked.press("Approve", by=table.gm)
    await table.say(table.gm, "gm loot", character="Ann", item="Laptop", cost="$42")
    await (await table.say(table.gm, "gm pile", items="Idol (cost $43)")).press("To the stash")
    await table.say(table.ann, "stash take", item="Idol")
    for item, price in (("Moon rock", "$41"), ("Laptop", "$42"), ("Idol", "$43")):
        assert (await cost_shown(table, item)).endswith(price)

    await table.say(table.gm, "gm kit add", name="K", items="Locket (cost $44); Key (cost 1)")
    await table.say(table.cy, "character create", name="Cy")
    await table.say(table.cy, "character kit", name="K")
    assert (await cost_shown(table, "Locket", table.cy)).endswith("$44")
    assert await cost_shown(table, "Key", table.cy) == "1 · Inexpensive"


async def test_a_bundled_item_keeps_its_price_through_a_description_and_a_new_price(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Laptop", description="Cracked")
    await table.say(table.gm, "gm loot", character="Bob", item="Laptop")
    await table.say(table.gm, "gm catalog edit", name="Laptop", cost="$1,999")
    for actor in (table.ann, table.bob):
        assert (await cost_shown(table, "Laptop", actor)).endswith("$1,200")
