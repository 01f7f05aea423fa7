import pytest

from tests.helpers import edited, export


@pytest.mark.parametrize("version", [0, -1])
async def test_a_version_below_the_first_is_not_called_newer(table, version):
    await table.player(table.ann, "Ann")
    file = edited(await export(table), ["version"], version)
    await table.refuses(table.say(table.gm, "gm campaign restore", file=file), "start at 1")
