"""A session or an arc does what its message said."""

import pytest

from tests.helpers import HOUR, end, start

pytestmark = pytest.mark.usefixtures("ann_in_debt")


async def test_a_trial_on_the_morning_of_game_day_does_not_swallow_the_game(table):
    await start(table)
    told = await table.say(table.gm, "gm session schedule", weekday="Thursday", time="09:00")
    assert "If session 1 is still open then" in told
    await end(table)
    told = await table.say(table.gm, "gm session schedule")
    nine = int(table.env.now().replace(hour=9, minute=0, second=0).timestamp())
    assert all(
        words in told for words in (f"<t:{nine}:F>", f"<#{table.channel.id}>", "voice channel")
    )
    assert "still open" not in told
    assert "Session 2 starts" in await table.wait(9 * HOUR + 60)


async def test_an_arc_gives_no_roll_to_someone_who_was_at_the_top_when_it_closed(table):
    await table.player(table.bob, "Bob")
    await table.say(table.gm, "gm adjust", character="Bob", wealth=6)
    arc = await table.say(table.gm, "gm arc")
    await table.say(table.gm, "gm adjust", character="Bob", wealth=5)
    await table.refuses(arc.press("Roll", by=table.bob), "no roll left")
    assert (await table.say(table.bob, "sheet")).labels == []


async def test_a_rise_has_one_story_though_two_forms_are_open(table):
    rise = await (await table.say(table.gm, "gm arc")).press("Roll", by=table.ann, dice=[12])
    hers, the_gms = await rise.press("Tell how"), await rise.press("Tell how", by=table.gm)
    await hers.submit(story="A windfall")
    await table.refuses(the_gms.submit(story="A theft"), "already been told")
