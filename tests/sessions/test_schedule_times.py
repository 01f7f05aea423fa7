"""When a schedule starts. The simulated clock starts on Thursday 1 January 2026, at 00:00 UTC."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import msgspec
import pytest

from bot.errors import Refusal
from bot.model.schedule import Schedule
from bot.services.sessions import time_zones
from bot.services.sessions.clock_times import Plan, weekly
from bot.services.sessions.time_zones import find_zones, is_known, parse_zone, zone_name
from tests.helpers import DAY, tamper


async def schedule(table, **options):
    return await table.say(table.gm, "gm session schedule", **options)


async def go_to(table, moment):
    await table.restart(
        down_for=(datetime.fromisoformat(f"2026-{moment}Z") - table.env.now()).total_seconds()
    )


async def starts_within(table, days):
    """When sessions really start, in UTC."""
    await table.wait(days * DAY)
    rows = table.sql("SELECT at FROM ledger WHERE kind = 'session_started'")
    return [f"{datetime.fromtimestamp(at, UTC):%m-%d %H:%M}" for (at,) in rows]


@pytest.mark.parametrize("every", [1, 2])
async def test_a_time_corrected_on_game_day_starts_tonight(table, every):
    await go_to(table, "01-02T10:00")
    await schedule(table, weekday="Friday", time="07:30", every=every)
    await schedule(table, time="7:30pm")
    assert await starts_within(table, 1) == ["01-02 19:30"]


@pytest.mark.parametrize("command", ["gm session schedule", "gm setup"])
@pytest.mark.parametrize("now", ["01-02T20:00", "01-03T00:30"])
async def test_a_time_zone_added_on_game_day_starts_tonight(table, command, now):
    await go_to(table, now)
    await schedule(table, weekday="Friday", time="19:00", every=2)
    await table.say(table.gm, command, timezone="America/Los_Angeles")
    assert await starts_within(table, 1) == ["01-03 03:00"]


async def test_a_first_date_that_the_gm_gave_stays_when_the_time_changes(table):
    await go_to(table, "01-02T10:00")
    await schedule(table, first="2026-01-09", time="07:30")
    await schedule(table, time="7:30pm")
    assert await starts_within(table, 8) == ["01-09 19:30"]


def as_in_format_1(table):
    """It did not store whether the GM gave the first date."""
    tamper(
        table,
        "UPDATE campaigns SET document = json_remove(document, '$.schedule.first_is_soonest')",
    )


@pytest.mark.parametrize(
    ("command", "correction", "start"),
    [
        ("gm session schedule", {"time": "7:30pm"}, "01-02 19:30"),
        ("gm setup", {"timezone": "America/Los_Angeles"}, "01-02 15:30"),
    ],
)
async def test_a_format_1_schedule_corrected_on_game_day_offers_tonight(
    table, command, correction, start
):
    await go_to(table, "01-02T10:00")
    await schedule(table, weekday="Friday", time="07:30")
    as_in_format_1(table)
    correcting = table.say(table.gm, command, **correction)
    await (await table.refuses(correcting, "from 2026-01-09 to 2026-01-02")).press("Move it")
    assert await starts_within(table, 1) == [start]


async def test_a_format_1_schedule_moved_to_today_starts_tonight(table):
    await schedule(table, weekday="Monday", time="19:00")
    as_in_format_1(table)
    await schedule(table, weekday="Thursday")
    assert await starts_within(table, 1) == ["01-01 19:00"]


@pytest.mark.parametrize(
    ("typed", "answer", "start"),
    [("7:30", "7:30pm", "19:30"), ("7", "7:00am", "07:00"), ("10:15", "10:15pm", "22:15")],
)
async def test_a_time_that_could_be_morning_or_evening_is_asked_about(table, typed, answer, start):
    asked = await table.refuses(schedule(table, weekday="Friday", time=typed), "morning")
    await asked.press(answer)
    assert await starts_within(table, 2) == [f"01-02 {start}"]


@pytest.mark.parametrize(
    ("typed", "start"),
    [("07:30", "07:30"), ("19:30", "19:30"), ("12:00", "12:00"), ("12am", "00:00")],
)
async def test_a_clear_time_needs_no_question(table, typed, start):
    await schedule(table, weekday="Friday", time=typed)
    assert await starts_within(table, 2) == [f"01-02 {start}"]


@pytest.mark.parametrize(
    ("typed", "start"), [("GMT+2", "17:00"), ("UTC+2", "17:00"), ("utc +05:30", "13:30")]
)
async def test_an_offset_and_its_first_suggestion_are_ahead_of_utc(table, typed, start):
    first, *_ = await table.suggest(table.gm, "gm session schedule", "timezone", typed)
    assert parse_zone(first["value"]) == parse_zone(typed)
    assert "Etc/" not in await schedule(table, weekday="Friday", time="7pm", timezone=typed)
    assert await starts_within(table, 2) == [f"01-02 {start}"]


async def test_an_abbreviation_follows_its_place_into_summer(table):
    await go_to(table, "07-02T12:00")
    await schedule(table, weekday="Friday", time="7pm", timezone="EST")
    assert await starts_within(table, 2) == ["07-03 23:00"]


async def test_an_abbreviation_with_several_meanings_is_asked_about_and_then_the_time(table):
    asked = await table.refuses(schedule(table, weekday="Friday", time="7", timezone="IST"))
    assert asked.labels == ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]
    await (await asked.press("Asia/Kolkata")).press("7:00pm")
    assert await starts_within(table, 2) == ["01-02 13:30"]


@pytest.mark.parametrize(
    ("weekday", "days"), [("Saturday", ["01-10", "02-07"]), ("Wednesday", ["01-07", "02-04"])]
)
async def test_a_fortnightly_game_moves_to_the_nearest_day_with_its_skip(table, weekday, days):
    await schedule(table, first="2026-01-09", time="19:00", every=2, skip="2026-01-23")
    await schedule(table, weekday=weekday)
    assert await starts_within(table, 38) == [f"{day} 19:00" for day in days]


async def test_a_weekly_game_moved_to_today_starts_tonight(table):
    await schedule(table, weekday="Monday", time="19:00")
    await schedule(table, weekday="Thursday")
    assert await starts_within(table, 1) == ["01-01 19:00"]


async def test_past_skips_drop_off(table):
    await schedule(table, weekday="Friday", time="19:00", skip="next")
    assert "2026-01-02" in await schedule(table, skip="2026-01-16")
    await go_to(table, "01-03T12:00")
    shown = await schedule(table)
    assert ("2026-01-02" in shown, "2026-01-16" in shown) == (False, True)


def test_a_skip_lasts_as_long_as_its_session_would():
    late = Schedule(date(2026, 1, 2), time(23), skips=(date(2026, 1, 2),))
    for hour, skips in ((1, late.skips), (3, ())):
        now = int(datetime(2026, 1, 3, hour, tzinfo=UTC).timestamp())
        assert weekly(late, Plan(), "UTC", "UTC", now).skips == skips


def test_a_format_1_schedule_keeps_a_first_date_that_is_not_the_soonest():
    stored = b'{"first":"2026-01-09","at":"19:00:00","every":2,"minutes":240,"skips":[]}'
    old = msgspec.json.decode(stored, type=Schedule)
    now = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
    assert weekly(old, Plan(), "UTC", "Europe/Paris", now).first == date(2026, 1, 9)


def test_every_offset_holds_all_year():
    for name in time_zones.OFFSETS:
        hours, _, minutes = name[4:].partition(":")
        offset = int(f"{name[3]}1") * timedelta(hours=int(hours), minutes=int(minutes or 0))
        zone = ZoneInfo(parse_zone(name))
        assert {zone.utcoffset(datetime(2026, month, 1, tzinfo=zone)) for month in (1, 7)} == {
            offset
        }


def test_every_suggestion_is_taken_without_a_question():
    for typed in ("", "gmt", "etc", "UTC+", "-", "UTC-3:30", *time_zones.ABBREVIATIONS):
        found = find_zones(typed)
        assert all(is_known(parse_zone(zone)) and not zone.startswith("Etc/") for zone in found)
    assert find_zones("gmt+5") == ["UTC+5", "UTC+5:30", "UTC+5:45"]
    assert find_zones("new york")[0] == find_zones("est")[0] == "America/New_York"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("gmt+2", "UTC+2"),
        ("UTC−08:00", "UTC-8"),
        ("+10", "UTC+10"),
        ("+0530", "Asia/Kolkata"),
        ("GMT+0", "UTC"),
        ("Etc/GMT+2", "UTC-2"),
        ("america/new york", "America/New_York"),
    ],
)
def test_a_zone_is_shown_as_people_write_it(typed, shown):
    assert zone_name(parse_zone(typed)) == shown


@pytest.mark.parametrize("typed", ["UTC+15", "UTC+2:30", "UTC+", "UTC-3:30", "GMT", " "])
def test_a_zone_is_never_guessed(typed):
    with pytest.raises(Refusal):
        parse_zone(typed)
