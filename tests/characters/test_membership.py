"""Which character a member plays, and being told when that changes."""

import pytest

from tests.helpers import undo

pytestmark = pytest.mark.usefixtures("ann_in_debt")


async def test_a_retired_character_is_still_theirs_when_the_name_is_taken(table):
    await (await table.say(table.ann, "character retire")).press("Retire")
    await table.player(table.bob, "Ann")
    assert "Smartphone" in await table.say(table.ann, "character history", character="Ann")


async def test_every_switch_is_said(table):
    await table.say(table.gm, "character create", name="Second", player=table.ann)
    retired = await (await table.say(table.ann, "character retire")).press("Retire")
    assert "now plays Second" in retired
    await undo(table, "Ann")
    assert (await table.say(table.ann, "sheet")).title == "Second"
    handed = await table.say(table.gm, "gm adjust", character="Second", player=table.bob)
    assert "now plays Ann" in handed
    await table.say(table.gm, "character create", name="Extra")
    assert "now plays them" in await table.say(table.gm, "character create", name="Another")


async def test_a_refusal_names_a_retired_character_and_suggests_only_ones_own(table):
    await table.player(table.bob, "Anna")
    missed = await table.refuses(table.say(table.ann, "character use", character="Annn"), "**Ann**")
    assert "Anna" not in missed
    await (await table.say(table.ann, "character retire")).press("Retire")
    await table.refuses(table.say(table.ann, "sheet", character="Ann"), "has retired")
