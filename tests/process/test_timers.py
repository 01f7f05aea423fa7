"""Sessions that start by themselves, on a clock that runs in real time."""

import pytest

from benchmarks import payloads
from benchmarks.payloads import Member
from tests.host.files import sql
from tests.process.rig import FAR_GUILD, GM, GUILD, HOUR, looting, rigged
from tests.process.waiting import until

FAR_GM = Member(FAR_GUILD, 1, manages_server=True)
LIVE, OVER = 2, 3


async def test_a_schedule_starts_a_session_when_its_minute_comes(rig):
    bot, start = await rig.start(), rig.tomorrow()
    await rig.debtor(GM)
    await rig.schedule(GM, start + HOUR)
    rig.skip_to(start - 2)
    await rig.schedule(GM, start)
    await until(lambda: rig.posted("Session 1 starts"))
    await bot.stop()
    (started,) = rig.times("session_started")
    assert (started >= start, len(rig.discord.posts)) == (True, 1)


async def test_an_event_whose_creation_the_bot_could_not_see(rig):
    bot, number, start = await rig.start(), payloads.snowflake(), rig.discord.now()
    await rig.debtor(GM)
    for status, words in ((LIVE, "Session 1 starts"), (OVER, "Session 1 ends")):
        event = payloads.scheduled_event(GUILD, number, "Session", start, status)
        await rig.discord.gateway.dispatch("GUILD_SCHEDULED_EVENT_UPDATE", event)
        await until(lambda words=words: rig.posted(words))
    await bot.stop()


@pytest.fixture
async def two(tmp_path):
    """Two shards, each with a server whose session is at `start_time`."""
    async with rigged(tmp_path, shard_count=2) as rig:
        await rig.start()
        rig.start_time, rig.far = rig.tomorrow(), rig.discord.gateway.shard_of(FAR_GUILD)
        for gm in (GM, FAR_GM):
            await rig.debtor(gm)
            await rig.schedule(gm, rig.start_time)
        assert rig.discord.gateway.identifies == 2
        yield rig


async def reach_the_start(rig):
    rig.skip_to(rig.start_time)
    await rig.discord.gateway.shard_of(GUILD).drop()  # On resuming, the bot looks at its clock.
    await until(lambda: rig.posted("Session 1 starts"))
    await rig.loot()  # By its answer, the timer has been through both servers.


async def test_a_shard_that_is_down_at_start_keeps_its_session_and_its_posts(two):
    two.discord.outage = 403
    for gm in (GM, FAR_GM):
        await two.discord.send(looting(gm=gm))
    await until(lambda: len(sql(two.database, "SELECT 1 FROM posts WHERE attempts")) == 2)
    await two.bots[0].stop()
    two.discord.outage = None
    two.skip_to(two.start_time)
    await two.far.go_down()

    bot = two.launch()
    await until(lambda: two.posted("Session 1 starts") and two.posted("Gold idol"))
    await until(lambda: two.posted("Gold idol", FAR_GUILD))  # A post needs no shard.
    assert two.times("session_started", FAR_GUILD) == []
    two.far.up.set()
    await until(lambda: two.posted("Session 1 starts", FAR_GUILD))
    await bot.stop()
    assert len(two.discord.posts) == 4


@pytest.mark.parametrize("comes_back_by", ["resuming", "identifying"])
async def test_a_session_waits_for_a_shard_that_drops(two, comes_back_by):
    await two.far.go_down()
    await reach_the_start(two)
    assert two.times("session_started", FAR_GUILD) == []
    if comes_back_by == "identifying":
        two.far.session_id = None
    two.far.up.set()
    await until(lambda: two.posted("Session 1 starts", FAR_GUILD))
    assert (await two.loot()).public  # Not deferred, as a command that may be late is.
    await two.bots[0].stop()
    assert len(two.discord.posts) == 2


async def test_a_server_that_removed_the_bot_while_its_shard_was_down_plays_no_session(two):
    def waiting():
        return sql(two.database, "SELECT 1 FROM campaigns WHERE wake_at <= ?", two.start_time)

    await two.far.go_down()
    await reach_the_start(two)
    two.discord.gateway.guild_ids.remove(FAR_GUILD)
    two.far.session_id = None
    two.far.up.set()
    await until(lambda: not waiting())
    await two.bots[0].stop()
    assert two.times("session_started", FAR_GUILD) == []
