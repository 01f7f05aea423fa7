"""Automatic sessions that are refused, or under way when the bot closes."""

import asyncio
from datetime import timedelta

from bot.errors import Refusal
from bot.services.sessions import triggers
from tests.helpers import HOUR, schedule_in_an_hour


async def test_a_refusal_is_logged_and_tried_again(table, monkeypatch, caplog):
    async def refuse(work):
        monkeypatch.setattr(triggers, "keep_time", keep_time)
        raise Refusal("That passes a limit.")

    keep_time = triggers.keep_time
    await table.debtor(table.ann, "Ann")
    await schedule_in_an_hour(table)
    monkeypatch.setattr(triggers, "keep_time", refuse)
    await table.wait(HOUR + 10)
    assert "That passes a limit" in caplog.text
    caplog.clear()
    assert "Session 1 starts" in await table.wait(600)


async def test_closing_waits_for_an_events_start_and_end(table, monkeypatch):
    async def announce_and_look(work):
        awaited.append(asyncio.current_task() in app.in_flight)
        return await announce(work)

    await table.debtor(table.ann, "Ann")
    app, awaited, start = table.bot.app, [], table.env.now() + timedelta(hours=1)
    announce = app.publisher.announce
    monkeypatch.setattr(app.publisher, "announce", announce_and_look)
    table.guild.create_scheduled_event(
        "Session",
        start_time=start.isoformat(),
        end_time=(start + timedelta(hours=1)).isoformat(),
        entity_type=3,
        location="The pub",
    )
    assert "starts" in await table.wait(HOUR + 10)
    assert "ends" in await table.wait(HOUR)
    assert set(awaited) == {True}
