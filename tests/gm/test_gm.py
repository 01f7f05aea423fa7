import discord
import pytest

from tests.table import labels_of, text_of


@pytest.fixture(autouse=True)
async def two_players(table):
    await table.player(table.ann, "Ann")
    await table.player(table.bob, "Bob")


async def undo(table, name):
    return await table.say(table.gm, "gm undo", character=name)


async def test_undo_takes_back_a_purchase_with_its_payment_and_stock(table):
    await table.say(table.gm, "gm catalog add", name="Relic", cost="3", stock=1)
    before = await table.sheet(table.ann)
    roll = await table.say(table.ann, "buy", item="Relic", dice=[12])
    await roll.press("Pay 1 Wealth")
    assert "the purchase of **Relic**" in await undo(table, "Ann")
    assert await table.sheet(table.ann) == before
    assert "1 left" in await table.say(table.ann, "shop", search="relic")
    assert "undid" in text_of(roll.now)
    ledger = await table.say(table.gm, "gm ledger", character="Ann")
    assert all(words in ledger for words in ("Undone for", "d20: 12", "undone by #"))


async def test_undo_goes_back_step_by_step_and_stops_at_creation(table):
    await table.say(table.ann, "buy", item="Pistol")
    await undo(table, "Ann")
    await undo(table, "Ann")
    assert "creation-Wealth" in (await table.sheet(table.ann))["Wealth"]
    await table.refuses(undo(table, "Ann"), "nothing left")


async def test_undo_of_a_gift_names_the_entry_that_depends_on_it(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="5")
    await table.say(table.ann, "item give", item="Idol", to="Bob")
    await table.say(table.bob, "sell", item="Idol")
    await table.refuses(undo(table, "Ann"), "entry #7 depends")
    await undo(table, "Bob")
    await table.say(table.bob, "buy", item="Pistol")
    await undo(table, "Ann")
    assert "Idol" in (await table.sheet(table.ann))["Items"]
    assert (await table.sheet(table.bob))["Items"] == "Pistol · cost 2"


async def test_undo_brings_back_a_retired_character_and_a_due_roll(table):
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    prompt = await table.say(table.gm, "gm session start")
    await prompt.press("Roll", by=table.ann, dice=[1])
    await (await table.say(table.ann, "character retire")).press("Retire")
    await undo(table, "Ann")
    await undo(table, "Ann")
    assert "Roll" in labels_of(prompt.now)
    assert "Roll" in (await table.say(table.ann, "debt")).labels


async def test_adjust(table):
    await table.say(table.ann, "buy", item="Pistol", quantity=3)
    said = await table.say(
        table.gm,
        "gm adjust",
        character="ann",
        wealth=5,
        income=4,
        lifestyle="above",
        debt=True,
        item="Pistol",
        quantity=2,
        reason="Inheritance",
    )
    assert all(words in said for words in ("Wealth 3 → 5", "Inheritance", table.gm.mention))
    sheet = await table.sheet(table.ann)
    assert (sheet["Wealth"][0], sheet["Income"], sheet["Items"]) == ("5", "4", "Pistol · cost 2")
    assert "Inheritance" in sheet["Debt"]
    await table.refuses(table.say(table.gm, "gm adjust", character="Ann"), "changes nothing")
    await table.say(table.gm, "gm adjust", character="Ann", reopen_creation=True)
    assert (await table.sheet(table.ann))["Wealth"].startswith("5 (creation-Wealth")


async def test_freezing_one_character_or_the_shop(table):
    await table.say(table.gm, "gm freeze", character="Ann")
    await table.refuses(table.say(table.ann, "buy", item="Pistol"), "frozen")
    await table.say(table.bob, "buy", item="Pistol")
    await table.refuses(table.say(table.bob, "item give", item="Pistol", to="Ann"), "frozen")
    await table.say(table.gm, "gm unfreeze", character="Ann")
    await table.say(table.gm, "gm freeze")
    await table.refuses(table.say(table.bob, "sell", item="Pistol"), "frozen")
    await table.say(table.gm, "gm unfreeze")
    assert (await table.say(table.ann, "buy", item="Pistol")).public


async def test_party_shows_all_that_waits_and_posts_a_request_again(table):
    await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.say(table.bob, "buy", item="Moon", cost="1")
    await table.say(table.cy, "character create", name="Cy")
    party = await table.say(table.gm, "gm party")
    assert all(words in party for words in ("choose how to pay", "in creation", "buy **Moon**"))
    again = await party.pick("#6 Moon")
    assert "buys **Moon**" in await again.press("Approve")


async def test_the_ledger_has_a_chart_and_pages(table):
    for _ in range(9):
        await table.say(table.ann, "buy", item="Pistol")
    first = await table.say(table.gm, "gm ledger")
    assert (await first.file())[1].startswith(b"\x89PNG")
    assert "`#1` **Ann** joins" in await first.press("Older")


async def test_a_change_of_rules_says_what_it_does_and_can_be_reversed(table):
    await table.say(table.gm, "gm adjust", character="Bob", wealth=4, debt=True)
    await table.say(table.gm, "gm session start")
    asked = await table.say(table.bob, "buy", item="Moon", cost="1")
    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.refuses(table.say(table.gm, "gm setup", rules="20-below"), "Ann", "Laptop")
    await roll.press("Take debt")
    change = await table.refuses(
        table.say(table.gm, "gm setup", rules="20-below"),
        "**Ann**: Wealth 3 → 0",
        "**Bob**: keeps Wealth 4; debt goes dormant; due rolls lapse",
    )
    await change.press("Change the rules")
    assert "Lapsed" in asked.now.content
    assert "dormant" in (await table.sheet(table.bob))["Debt"]
    await table.say(table.cy, "character create", name="Cy")
    change = await table.say(table.gm, "gm setup", rules="tag-and-tally")
    assert "starts play" in change
    await change.press("Change the rules")
    assert (await table.sheet(table.ann))["Wealth"][0] == "3"
    assert (await table.say(table.bob, "debt")).labels == []
    await table.refuses(table.say(table.bob, "buy", item="Tactical vest"), "in debt")


async def test_setup_names_a_missing_permission(table):
    closed = {
        table.guild.default_role: discord.PermissionOverwrite(
            embed_links=False, mention_everyone=False
        )
    }
    channel = table.guild.create_text_channel("closed", overwrites=closed)
    told = await table.say(
        table.gm, "gm setup", channel=channel, gm_role=table.guild.create_role("GM")
    )
    assert "lack Embed Links" in told
    assert "not mentionable" in told


async def test_campaigns_by_channel_category_and_thread(table):
    wing = table.guild.create_category("Wing")
    crypt, den = (table.guild.create_text_channel(name, category=wing) for name in ("crypt", "den"))
    await table.say(table.gm, "gm campaign create", name="Crypt", channel=wing, catalog="fantasy")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.refuses(
        table.say(table.gm, "gm campaign create", name="Again", where=den), "already has"
    )
    await table.bot.get_channel(crypt.id).create_thread(
        name="scene", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    await table.player(table.ann, "Annika", where=crypt.threads[0])
    assert (await table.say(table.ann, "sheet", where=crypt)).title == "Annika"
    assert (await table.say(table.ann, "sheet")).title == "Ann"
    await table.refuses(table.say(table.ann, "sheet", where=den), "no character")
    await table.say(table.gm, "gm catalog remove", name="Pistol", where=den)
    assert (await table.say(table.ann, "buy", item="Pistol")).public


async def change_rules(table, *names):
    for name in names:
        await (await table.say(table.gm, "gm setup", rules=name)).press("Change the rules")


async def test_undo_does_not_reverse_a_change_of_rules(table):
    await table.say(table.cy, "character create", name="Cy")
    await table.say(table.cy, "buy", item="Pistol", dice=[9, 9])
    await change_rules(table, "tag-and-tally", "combined")
    await undo(table, "Cy")
    assert "creation" not in (await table.sheet(table.cy))["Wealth"]

    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.say(table.ann, "item drop", item="Laptop")
    await roll.press("Take debt")
    await change_rules(table, "20-below")
    await table.refuses(undo(table, "Ann"), "/gm adjust")


async def test_a_second_copy_does_not_hide_that_a_gift_was_sold(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="5")
    await table.say(table.ann, "item give", item="Idol", to="Bob")
    await table.say(table.bob, "sell", item="Idol")
    await table.say(table.gm, "gm loot", character="Bob", item="Idol", cost="5")
    await table.refuses(undo(table, "Ann"), "entry #7 depends")


async def test_risky_settings_ask_first_and_can_be_cleared(table):
    await table.refuses(table.say(table.gm, "gm campaign create", name="Two"), "last played")
    everyone = table.say(table.gm, "gm setup", gm_role=table.guild.default_role)
    await (await table.refuses(everyone, "every member")).press("Make everyone a GM")
    assert "Bob" in await table.say(table.ann, "gm party")
    await table.say(table.gm, "gm setup", unset="gm_role")
    await table.refuses(table.say(table.ann, "gm party"), "A GM is needed")
