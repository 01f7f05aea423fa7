import pytest

from tests.random_play.desk import open_desk


@pytest.fixture
async def desk():
    async with open_desk() as desk:
        await desk.player(2, "Ann")
        await desk.player(3, "Bob")
        yield desk
