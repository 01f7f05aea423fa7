"""Automatic sessions. The simulated clock starts on Thursday 1 January 2026, at 00:00 UTC."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.helpers import DAY, HOUR

FRIDAY_19 = DAY + 19 * HOUR


pytestmark = pytest.mark.usefixtures("ann_in_debt")


async def fridays(table, **options):
    return await table.say(
        table.gm, "gm session schedule", weekday="Friday", time="19:00", **options
    )


async def event(table, name, starts_in, hours=3, channel=None):
    start = table.env.now() + timedelta(seconds=starts_in)
    made = table.guild.create_scheduled_event(
        name,
        start_time=start.isoformat(),
        end_time=(start + timedelta(hours=hours)).isoformat(),
        entity_type=2 if channel else 3,
        channel=channel,
        location=None if channel else "The pub",
    )
    await table.env.settle()
    return made


def starts(table):
    return [at for (at,) in table.sql("SELECT at FROM ledger WHERE kind = 'session_started'")]


async def test_a_schedule_starts_and_ends_a_session(table):
    assert "The next is on 2026-01-02" in await fridays(table, length=3.0)
    assert (await table.wait(FRIDAY_19 - 60)).messages == []
    prompt = await table.wait(120)
    assert "Session 1 starts" in prompt.title
    await prompt.press("Roll", by=table.ann, dice=[12])
    assert "Session 1 ends" in (await table.wait(3 * HOUR)).title
    assert table.pinged() == [table.ann.id] * 2


async def test_an_event_starts_and_ends_a_session_in_the_set_up_channel(table):
    prompts = table.guild.create_text_channel("prompts")
    await table.say(table.gm, "gm setup", channel=prompts)
    await event(table, "SESSION 12: The Vault", HOUR)
    assert "starts" in (await table.wait(2 * HOUR, prompts)).title
    assert "ends" in (await table.wait(3 * HOUR, prompts)).title


async def test_movie_night_is_no_session_and_the_word_can_change(table):
    await event(table, "Movie night", HOUR)
    await event(table, "Obsession screening", HOUR)
    await table.wait(DAY)
    assert starts(table) == []
    await table.say(table.gm, "gm session schedule", event_word="game")
    await event(table, "Jam session", HOUR)
    await event(table, "Game night", 5 * HOUR)
    await table.wait(DAY)
    assert len(starts(table)) == 1
    await table.say(table.gm, "gm session schedule", events=False)
    await event(table, "Game night", HOUR)
    await table.wait(DAY)
    assert len(starts(table)) == 1


async def test_every_trigger_at_once_and_a_restart_make_one_session(table):
    await fridays(table)
    await event(table, "Session", FRIDAY_19)
    await event(table, "Main campaign", FRIDAY_19 + 600)
    await table.wait(FRIDAY_19 + 60)
    await table.say(table.gm, "gm session start")
    await table.restart()
    await table.wait(HOUR)
    await table.restart()
    assert (len(starts(table)), table.pinged()) == (1, [table.ann.id])
    await table.wait(DAY)
    assert (len(starts(table)), table.pinged()) == (1, [table.ann.id] * 2)


async def test_a_session_ended_early_is_not_started_again(table):
    await fridays(table)
    await event(table, "Session", FRIDAY_19, hours=20)
    await table.wait(FRIDAY_19 + 60)
    await table.say(table.gm, "gm session end")
    await table.restart(down_for=HOUR)
    await table.restart(down_for=14 * HOUR)
    assert len(starts(table)) == 1


@pytest.mark.parametrize("trigger", ["schedule", "event"])
@pytest.mark.parametrize(("late", "sessions"), [(HOUR, 1), (6 * HOUR, 0)])
async def test_a_bot_that_was_down_catches_up_only_if_the_session_is_on(
    table, trigger, late, sessions
):
    if trigger == "schedule":
        await fridays(table)
    else:
        await event(table, "Session", 14 * DAY + FRIDAY_19)
    await table.restart(down_for=14 * DAY + FRIDAY_19 + late)
    assert (len(starts(table)), len(table.pinged())) == (sessions, sessions)
    await table.restart(down_for=DAY)
    assert len(table.pinged()) == 2 * sessions  # The end that it missed.


async def test_nothing_is_posted_when_nobody_is_in_debt(table):
    await table.say(table.gm, "gm adjust", character="Ann", debt=False)
    await fridays(table)
    assert (await table.wait(3 * DAY)).messages == []
    assert len(starts(table)) == 1


async def test_every_other_week_a_skipped_date_and_off(table):
    await fridays(table, every=2)
    await table.refuses(table.say(table.gm, "gm session schedule", skip="2026-01-09"), "No session")
    await table.say(table.gm, "gm session schedule", skip="2026-01-16")
    await table.wait(32 * DAY)
    await table.say(table.gm, "gm session schedule", off=True)
    await table.wait(15 * DAY)
    assert [datetime.fromtimestamp(at, UTC).day for at in starts(table)] == [2, 30]


@pytest.mark.parametrize("first", ["2026-03-20", "2026-10-16"])
async def test_london_keeps_19_00_across_a_clock_change(table, first):
    until_then = datetime.fromisoformat(f"{first}T00:00Z") - table.env.now()
    await table.restart(down_for=until_then.total_seconds())
    await fridays(table, timezone="Europe/London")
    await table.wait(21 * DAY)
    local = [datetime.fromtimestamp(at, ZoneInfo("Europe/London")) for at in starts(table)]
    assert [f"{moment:%a %H:%M}" for moment in local] == ["Fri 19:00"] * 3
    assert len({moment.utcoffset() for moment in local}) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weekday": "Friday"}, "`time`"),
        ({"weekday": "Friday", "time": "25:00"}, "not a time"),
        ({"time": "7pm", "first": "soon"}, "not a date"),
        ({"time": "7pm", "first": "2026-01-03", "weekday": "Friday"}, "Saturday"),
        ({"timezone": "londn"}, "Europe/London"),
        ({"timezone": "../../etc/passwd"}, "not a time zone"),
    ],
)
async def test_a_bad_schedule_is_refused(table, options, cause):
    await table.refuses(table.say(table.gm, "gm session schedule", **options), cause)


async def test_with_several_campaigns_only_the_name_or_channel_counts(table):
    wing = table.guild.create_category("Wing")
    text = table.guild.create_text_channel("crypt", category=wing)
    voice = table.guild.create_voice_channel("voice", category=wing)
    await table.say(table.gm, "gm campaign create", name="Crypt", channel=wing)
    await table.debtor(table.bob, "Bob", where=text)
    await event(table, "Session 3", HOUR)
    await event(table, "Cryptic crosswords", 5 * HOUR)
    await event(table, "Into the crypt", DAY)
    await event(table, "Tonight", 2 * DAY, channel=voice)
    await table.wait(3 * DAY)
    assert len(starts(table)) == 2
    assert set(table.pinged()) == {table.bob.id}


async def test_a_server_that_removed_the_bot_plays_no_sessions(table):
    await fridays(table)
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.wait(15 * DAY)
    assert starts(table) == []


async def test_a_setting_changed_elsewhere_does_not_move_the_prompts(table):
    await fridays(table, where=table.guild.create_text_channel("gm-only"))
    assert "Session 1 starts" in await table.wait(FRIDAY_19 + 60)
