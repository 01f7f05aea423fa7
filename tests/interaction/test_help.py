"""/help."""


async def test_each_member_gets_their_own_first_page_and_can_read_of_privacy(table):
    first = await table.say(table.ann, "help")
    assert all(
        f"`/{c}`" in first for c in ("character ready", "item give", "item drop", "character use")
    )
    assert "For GMs" in (await table.say(table.gm, "help")).title
    assert "privacy policy" in await table.say(table.ann, "help", topic="privacy")
