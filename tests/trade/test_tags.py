import pytest


@pytest.fixture(autouse=True)
async def ann_the_haggler(table):
    await table.player(table.ann, "Ann")
    asked = await table.say(table.ann, "character tag", name="Skilled Haggler", steps=-2)
    await table.refuses(table.say(table.ann, "buy", item="Laptop", tag="Skilled Haggler"), "no tag")
    await asked.press("Approve", by=table.gm)


async def test_an_approved_tag_needs_nobody_and_the_table_sees_it(table):
    roll = await table.say(table.ann, "buy", item="Tactical vest", tag="skilled haggler", dice=[1])
    assert roll.fields["Target"].startswith("DC 6 ")
    assert "Eased by 2: Skilled Haggler" in roll
    assert (await table.sheet(table.ann))["Tags"] == "Skilled Haggler (eases by 2)"


async def test_it_adds_to_a_modifier_whose_own_limit_stays(table):
    await table.say(table.gm, "gm loot", character="Ann", item="Idol", cost="1")
    both = {"item": "Idol", "tag": "Skilled Haggler", "reason": "A friend"}
    assert "Approve" in (await table.say(table.ann, "sell", modifier=-2, **both)).labels
    assert "DC 3 " in await table.say(table.ann, "sell", modifier=-1, dice=[9], **both)


async def test_0_removes_it_and_a_change_asks_again(table):
    await table.refuses(
        table.say(table.ann, "character tag", name="skilled haggler", steps=-2), "nothing"
    )
    assert (
        "Approve"
        in (await table.say(table.ann, "character tag", name="Skilled Haggler", steps=-4)).labels
    )
    await table.say(table.ann, "character tag", name="Skilled Haggler", steps=0)
    assert "Tags" not in await table.sheet(table.ann)
    await table.say(table.gm, "gm undo", character="Ann")
    assert [c["value"] for c in await table.suggest(table.ann, "buy", "tag")] == ["Skilled Haggler"]
