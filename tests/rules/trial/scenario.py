"""Run by test_trial_rule_set.py, on a copy of the bot that has the made-up game."""


async def test_it_plays_undoes_exports_and_restores(table):
    ann, gm, say = table.ann, table.gm, table.say
    await table.rules("haggling")
    await table.refuses(say(ann, "character create", name="Ann", wealth=31), "0 to 30")
    await say(ann, "character create", name="Ann", wealth=30)
    await say(gm, "gm catalog add", name="Relic", cost="$160,000")
    assert "**Relic** · cost 20 · 50%" in await say(ann, "shop", search="relic")
    assert "Renown" in await say(ann, "help", topic="buying")

    roll = await say(ann, "buy", item="Relic", dice=[7])
    assert roll.fields == {"Dice": "d12: 7", "Wealth": "30 → 20", "Target": "7 or over · 50%"}
    once = await table.sheet(ann)
    assert once == {"Wealth": "20", "Debt": "None", "Renown": "1", "Items": "Relic · cost 20"}
    assert "6 or over" in await say(ann, "buy", item="Relic", dice=[6])
    await say(gm, "gm undo", character="Ann")
    assert await table.sheet(ann) == once
    assert (await (await say(ann, "character history")).file())[1].startswith(b"\x89PNG")

    file = await (await say(ann, "character export")).file()
    await say(gm, "character import", file=file, name="Twin")
    assert await table.sheet(gm) == once
    file = await (await say(gm, "gm campaign export")).file()
    await say(ann, "item drop", item="Relic")
    await (await say(gm, "gm campaign restore", file=file)).press("Restore")
    await table.restart()
    assert await table.sheet(ann) == once
