"""20 Below's Resources."""

import pytest


@pytest.fixture(autouse=True)
async def ann_with_contacts(table):
    await table.rules("20-below")
    await table.say(table.ann, "character create", name="Ann", wealth=2)
    assert "Contacts 3" in await table.say(
        table.ann, "character resource", name="contacts", level=3
    )
    await table.refuses(table.say(table.ann, "push", resource="Contacts", index=1), "creation")
    await table.say(table.ann, "character ready")


async def push(table, index, dice=(), resource="Contacts"):
    return await table.say(table.ann, "push", resource=resource, index=index, dice=dice)


async def test_each_resource_has_its_own_strain_until_the_month_ends(table):
    roll = await push(table, 3, [7, 8])
    assert list(roll.fields.items()) == [
        ("Dice", "2d10: 7 + 8 = 15"),
        ("Target", "10 or under (effective Contacts 3 + 10 − Index 3) · 45%"),
        ("Contacts", "3 → 2"),
    ]
    assert await table.sheet(table.ann) == {
        "Wealth": "2 · Well-off",
        "Debt": "None",
        "Resources": "Contacts 2 (3, less strain 1)",
        "Items": "Nothing yet. `/shop` has plenty.",
    }
    await table.say(table.gm, "gm month")
    assert (await table.sheet(table.ann))["Resources"] == "Contacts 3"


async def test_wealth_is_pushed_too_and_a_push_is_undone(table):
    assert (await push(table, 2, [9, 9], "Wealth")).fields["Wealth"] == "2 → 1"
    await table.say(table.gm, "gm undo", character="Ann")
    assert (await table.sheet(table.ann))["Wealth"] == "2 · Well-off"


async def test_a_push_needs_a_gm_as_a_purchase_does(table):
    await table.refuses(push(table, 3, resource="Fame"), "out of reach")
    await table.refuses(push(table, 1, resource="Contact"), "Did you mean **Contacts**")
    assert "no roll could add any strain" in await push(table, 1, resource="Fame")
    await table.say(table.gm, "gm houserule", name="free-pushes", enabled=True)
    assert (await push(table, 2, [1, 2], "Fame")).fields["Fame"] == "0"
    approved = await (await push(table, 6)).press("Approve", by=table.gm, dice=[1, 1])
    assert approved.fields["Contacts"] == "3 → 0"


async def test_in_play_a_resource_waits_for_a_gm_and_keeps_its_strain(table):
    await push(table, 3, [9, 9])
    asked = await table.say(table.ann, "character resource", name="Contacts", level=5)
    assert "Contacts 5" in (await table.sheet(table.ann))["Waiting"]
    await asked.press("Approve", by=table.gm)
    sheet = await table.sheet(table.ann)
    assert sheet["Resources"] == "Contacts 4 (5, less strain 1)"
    await table.refuses(
        table.say(table.ann, "character resource", name="Wealth", level=5), "/gm adjust"
    )
    file = await (await table.say(table.ann, "character export")).file()
    await table.say(table.gm, "character import", file=file, name="Twin")
    assert await table.sheet(table.gm) == sheet
    assert len(await table.suggest(table.ann, "push", "resource")) == 23


async def test_strain_on_another_resource_shows_in_debt_and_to_the_gm(table):
    await push(table, 3, [9, 9])
    assert (await table.say(table.ann, "debt")).fields == {"Strained Resources": "Contacts"}
    assert "1 strained Resource" in await table.say(table.gm, "gm party")
