"""Commands that share one commit each see what the earlier ones did."""

import asyncio

import pytest

from bot.services.characters import characters, membership
from tests.helpers import commits

pytestmark = pytest.mark.usefixtures("ann_in_play")


async def test_a_command_acts_for_the_character_that_was_chosen_just_before(table):
    await table.say(table.gm, "character create", name="Second", player=table.ann)
    await asyncio.gather(
        commits(table, table.ann, membership.use, "Second")(),
        commits(table, table.ann, characters.rename, "Renamed", None)(),
    )
    assert table.sql("SELECT name FROM characters ORDER BY id") == [("Ann",), ("Renamed",)]
