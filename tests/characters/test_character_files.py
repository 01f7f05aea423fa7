"""A character to a file, and back."""

import json

import pytest

from tests.helpers import edited, end, start

pytestmark = pytest.mark.usefixtures("ann_in_debt")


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


async def test_a_freeze_an_earned_roll_and_a_favour_move_with_a_character(table):
    await (await start(table)).press("Roll", by=table.ann, dice=[8])
    await table.say(table.gm, "gm freeze", character="Ann")
    file = await (await table.say(table.ann, "character export")).file()
    asked = await table.say(table.bob, "character import", file=file, name="Twin")
    assert "Frozen" in asked
    assert "roll to clear" in asked
    await asked.press("Approve", by=table.gm)
    await table.refuses(table.say(table.bob, "buy", item="Pistol"), "frozen")
    assert "Forgive Twin's debt" in (await table.say(table.gm, "gm party")).labels
    rolled = await (await end(table)).press("Roll", by=table.bob, dice=[18])
    assert "Debt cleared" in rolled


async def test_text_that_normalising_lengthens_past_its_limit_is_refused(table):
    def overlong(limit):
        return "a" * (limit - 1) + "\u095b"

    file = await (await table.say(table.ann, "character export")).file()
    for path, value in [
        (["debt", "item"], overlong(200)),
        (["name"], overlong(100)),
        (["kit"], overlong(100)),
        (["items", 0, "name"], overlong(100)),
        (["items", 0, "note"], overlong(1_000)),
        (["tags"], {overlong(50): 1}),
    ]:
        bringing = table.say(
            table.bob, "character import", file=edited(file, path, value), name="Twin"
        )
        await table.refuses(bringing, "the limit is")
    for command, options in [
        ("gm adjust", {"character": "Ann", "wealth": 4, "reason": overlong(200)}),
        ("gm loot", {"character": "Ann", "item": overlong(100), "cost": "1"}),
        ("gm catalog add", {"name": "Orb", "cost": "1", "description": overlong(1_000)}),
        ("gm arc", {"name": overlong(100)}),
        ("gm setup", {"name": overlong(100)}),
    ]:
        await table.refuses(table.say(table.gm, command, **options), "the limit is")


async def test_a_file_with_values_that_play_could_not_give_is_refused(table):
    file = await (await table.say(table.ann, "character export")).file()
    for path, value, cause in [
        (["wealth"], 7, "top of the scale"),
        (["items", 0, "cost"], 7, "costs more than 6"),
        (["items", 0, "quantity"], -1, "1 or more"),
        (["unpaid"], {"item": "Yacht", "since": 0}, "open payment"),
        (["scale"], "purchase-dc", "another scale"),
    ]:
        bringing = table.say(
            table.gm, "character import", file=edited(file, path, value), name="Twin"
        )
        await table.refuses(bringing, cause)
