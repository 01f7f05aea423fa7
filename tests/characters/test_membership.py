"""Which character a member plays, and being told when that changes."""

import pytest

from tests.helpers import (
    private_channel,
    undo,
    without_waits,  # noqa: F401
)


@pytest.fixture(autouse=True)
async def ann_in_debt(table):
    await table.debtor(table.ann, "Ann")


async def test_a_retired_character_is_still_theirs_when_the_name_is_taken(table):
    await (await table.say(table.ann, "character retire")).press("Retire")
    await table.player(table.bob, "Ann")
    assert "Smartphone" in await table.say(table.ann, "character history", character="Ann")


async def test_an_approved_character_waits_for_play_as(table):
    asked = await table.say(table.ann, "character create", name="Second")
    approved = await asked.press("Approve", by=table.gm)
    assert "**Ann** buys" in await table.say(table.ann, "buy", item="Flashlight")
    await table.refuses(approved.press("Play as", by=table.bob), "only to your own")
    assert "You now play **Second**" in await approved.press("Play as", by=table.ann)
    assert (await table.say(table.ann, "sheet")).title == "Second"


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


async def test_a_character_prepared_in_secret_is_known_once_handed_to_a_player(table):
    backroom = private_channel(table, "backroom")
    await table.player(table.gm, "Pregen", where=backroom)
    await table.say(table.gm, "gm adjust", character="Pregen", player=table.ann, where=backroom)
    assert "You now play **Pregen**" in await table.say(
        table.ann, "character use", character="Pregen"
    )
