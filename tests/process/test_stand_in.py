"""The stand-in refuses what Discord refuses, or the tests that rest on it would prove nothing."""

import aiohttp
import discord
import pytest

from benchmarks import admission, payloads
from tests.process.rig import ANN, GUILD


@pytest.fixture
async def web(rig):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{rig.discord.port}") as session:
        yield session


async def respond(web, answer):
    path = "/api/interactions/{id}/{token}/callback".format(**answer.interaction)
    async with web.post(path, json={"type": 4, "data": {"content": "First"}}) as response:
        return await response.json()


async def follow_up(web, answer):
    path = "/api/webhooks/{application_id}/{token}".format(**answer.interaction)
    async with web.post(path, json={"content": "Later"}) as response:
        return await response.json()


async def test_a_late_first_response_voids_the_token(rig, web):
    answer = await rig.discord.send(payloads.slash(ANN, "sheet"), age=4)
    assert (await respond(web, answer))["code"] == admission.UNKNOWN_INTERACTION
    assert (await follow_up(web, answer))["code"] == admission.UNKNOWN_WEBHOOK
    assert answer.messages == []


async def test_a_token_lasts_15_minutes(rig, web):
    answer = await rig.discord.send(payloads.slash(ANN, "sheet"))
    await respond(web, answer)
    rig.discord.ahead += 14 * 60
    await follow_up(web, answer)
    rig.discord.ahead += 61
    assert (await follow_up(web, answer))["code"] == admission.INVALID_WEBHOOK_TOKEN
    assert answer.text == "First\nLater"


async def test_an_interaction_is_dated_as_it_is_sent(rig):
    interaction = payloads.slash(ANN, "sheet")
    rig.discord.ahead = 3_600
    before, answer = rig.discord.now(), await rig.discord.send(interaction)
    made = discord.utils.snowflake_time(int(answer.interaction["id"])).timestamp()
    assert int(before) <= made <= rig.discord.now()


def test_everyone_can_view_the_channel():
    state = discord.Client(intents=discord.Intents.none())._connection
    state.user = discord.ClientUser(state=state, data=payloads.user(payloads.BOT_ID))
    guild = discord.Guild(data=payloads.guild(GUILD), state=state)
    assert guild.text_channels[0].permissions_for(guild.default_role).view_channel
