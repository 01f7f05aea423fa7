"""What a change of rules does, and says."""

import pytest

from tests.helpers import change_rules
from tests.table import text_of

pytestmark = pytest.mark.usefixtures("two_players")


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


async def test_wealth_is_fitted_to_the_new_range_in_play_and_on_import(table):
    await table.say(table.gm, "gm adjust", character="Ann", wealth=6)
    rich = await (await table.say(table.ann, "character export")).file()
    asked = await table.say(table.gm, "gm setup", rules="20-below")
    assert "**Ann**: Wealth 6 → 5" in asked
    told = "\n".join(map(text_of, (await asked.press("Change the rules")).public))
    assert "**Ann** moves to the new rules: Wealth 6 → 5" in told
    assert "**Bob** moves to the new rules: Wealth 3 → 0" in told
    fitted = await (await table.say(table.ann, "character export")).file()
    for name, file in (("Rich", rich), ("Fitted", fitted)):
        await table.say(table.gm, "character import", file=file, name=name)
    for name in ("Ann", "Rich", "Fitted"):
        assert (await table.sheet(table.gm, character=name))["Wealth"][0] == "5"


async def test_an_income_that_a_gm_set_outlasts_other_rules(table):
    await table.say(table.gm, "gm adjust", character="Ann", income=0)
    await change_rules(table, "20-below", "combined")
    assert (await table.sheet(table.ann))["Income"][0] == "0"
    assert (await table.sheet(table.bob))["Income"][0] == "3"


async def test_a_waiting_import_lapses_only_after_a_question(table):
    file = await (await table.say(table.ann, "character export")).file()
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    waiting = await table.say(table.cy, "character import", file=file, where=den)
    asked = await table.refuses(
        table.say(table.gm, "gm setup", rules="20-below", where=den), "checks lapse: 1"
    )
    await asked.press("Change the rules")
    assert "The rules changed" in waiting.now.content


async def test_loot_alone_keeps_a_campaign_on_its_scale(table):
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.say(table.gm, "gm pile", items="Laptop", where=den)
    changing = table.say(table.gm, "gm setup", rules="d20-modern", where=den)
    await table.refuses(changing, "different scales")
