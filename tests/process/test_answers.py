"""The table is told once, however Discord answers the bot."""

import pytest

from benchmarks import payloads
from tests.process.rig import ANN, GM, looting
from tests.process.waiting import until


@pytest.fixture
async def bot(rig):
    bot = await rig.start()
    await rig.debtor(GM)
    return bot


async def test_a_429_is_waited_out(rig, bot):
    rig.discord.rate_limited["callback"] = 2
    answer = await rig.loot()
    await bot.stop()
    assert (len(answer.public), rig.discord.posts, rig.discord.refused) == (1, [], [429, 429])


async def test_429s_that_outlast_the_answer_and_then_meet_the_post(rig, bot):
    rig.discord.rate_limited.update(callback=1_000, channels=2)
    answer = await rig.discord.send(looting())
    await until(lambda: rig.posted("Gold idol"))
    await bot.stop()
    assert (len(rig.times("looted")), len(rig.discord.posts), answer.messages) == (1, 1, [])


async def test_a_first_response_with_no_message_id_is_posted_once_and_can_be_redrawn(rig, bot):
    rig.discord.names_first_responses = False
    loot, start = await rig.loot(), await rig.say(GM, "gm session start")
    refusal = await rig.say(ANN, "buy", item="Qwxz")
    roll = await rig.discord.ask(payloads.button(ANN, start.message, "Roll"))
    await bot.stop()
    assert [len(answer.messages) for answer in (loot, start, refusal)] == [1, 1, 1]
    assert rig.discord.posts == []
    assert start.message["id"] in [each["id"] for each in roll.messages + rig.discord.edits]
