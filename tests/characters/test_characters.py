from bot import limits


async def test_a_member_with_no_character_is_offered_one(table):
    told = await table.refuses(table.say(table.ann, "buy", item="Pistol"), "no character")
    form = await told.press("Create a character")
    assert "**Ann** joins" in await form.submit(name=" Ann ")


async def test_a_further_character_waits_and_use_switches(table):
    await table.player(table.ann, "Ann")
    asked = await table.say(table.ann, "character create", name="Anya", wealth=6)
    assert "Wealth 6" in asked
    assert (await table.say(table.ann, "sheet")).title == "Ann"
    approved = await asked.press("Approve", by=table.gm)
    assert (await table.say(table.ann, "sheet")).title == "Ann"
    assert "**Ann** buys" in await table.say(table.ann, "buy", item="Flashlight")
    await table.refuses(approved.press("Play as", by=table.bob), "only to your own")
    assert "You now play **Anya**" in await approved.press("Play as", by=table.ann)
    assert (await table.say(table.ann, "sheet")).title == "Anya"
    assert not (await table.say(table.ann, "character use", character="ANN")).public
    assert (await table.say(table.ann, "sheet")).title == "Ann"
    retired = await (await table.say(table.ann, "character retire")).press("Retire")
    assert "now plays Anya" in retired
    assert (await table.say(table.ann, "sheet")).title == "Anya"


async def test_retiring_is_no_way_to_a_fresh_purse(table):
    await table.player(table.ann, "Ann")
    await (await table.say(table.ann, "character retire")).press("Retire")
    assert "retires" in await table.say(table.ann, "character history", character="Ann")
    assert (await table.say(table.ann, "character create", name="Ann")).labels == [
        "Approve",
        "Deny",
        "Withdraw",
    ]


async def test_a_gm_needs_nobody_up_to_the_limit(table):
    for number in range(limits.CHARACTERS_PER_MEMBER):
        assert "joins" in await table.say(table.gm, "character create", name=f"Extra {number}")
    await table.refuses(table.say(table.gm, "character create", name="One more"), "25 characters")


async def test_names_are_unique_readable_and_bounded(table):
    await table.player(table.ann, "Zoë")
    for name, cause in (("ZOE", "already"), ("\u200b\u202e", "blank"), ("x" * 101, "limit is 100")):
        await table.refuses(table.say(table.bob, "character create", name=name), cause)
    assert "now go by **Zoe**" in await table.say(table.ann, "character rename", name="Zoe")


async def test_a_player_cannot_act_for_or_see_another(table):
    await table.player(table.ann, "Ann")
    await table.player(table.bob, "Bob")
    for command in ("sheet", "debt", "character ready", "character history", "character export"):
        await table.refuses(table.say(table.bob, command, character="Ann"), "GM")
    await table.refuses(table.say(table.bob, "character use", character="Ann"), "your own")
    await table.say(table.ann, "buy", item="Pistol")
    assert await table.suggest(table.bob, "sell", "item", character="Ann") == []
    assert [c["name"] for c in await table.suggest(table.bob, "sheet", "character")] == ["Bob"]
    assert [c["name"] for c in await table.suggest(table.bob, "item give", "to")] == ["Ann"]
