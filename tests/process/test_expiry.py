"""Interactions, tokens and links that have run out."""

import pytest

from benchmarks import admission, payloads
from benchmarks.answer import text_of
from tests.host.files import sql
from tests.process.rig import ANN, DAY, GM, HOUR, looting
from tests.process.waiting import PATIENCE, until


async def replay(rig, interaction):
    """The member types it while the connection is down, and again when it has gone unanswered."""
    (shard,) = rig.discord.gateway.shards
    await shard.go_down()
    expired = await rig.discord.send(interaction, age=10)
    retyped = await rig.discord.send(interaction)
    shard.up.set()
    await retyped.until(lambda answer: answer.public)
    assert expired.messages == []


@pytest.mark.parametrize("hours", [0, 5, -5], ids=["true clock", "slow clock", "fast clock"])
async def test_a_resume_replays_a_command_that_has_expired(rig, hours):
    rig.discord.ahead = hours * HOUR
    bot = await rig.start()
    # The very first command comes before the bot could learn how wrong its clock is.
    await replay(rig, payloads.slash(ANN, "character create", name="Ann"))
    await replay(rig, looting())
    await rig.change(ANN, "character ready")
    await bot.stop()
    assert rig.discord.gateway.resumes == 2
    assert [len(rig.times(kind)) for kind in ("created", "looted")] == [1, 1]
    assert rig.discord.posts == []


async def test_a_link_that_expires_between_the_preview_and_import(rig):
    bot = await rig.start()
    await rig.player(ANN, "Ann")
    preview = await rig.preview(["Net"])
    before = sql(rig.database, "SELECT * FROM ledger")
    rig.discord.ahead += admission.LINK_SECONDS + 1
    refused = await rig.discord.ask(payloads.button(GM, preview.message, "Import"))
    await refused.until(lambda answer: "upload it" in answer.text.lower())
    assert (refused.public, sql(rig.database, "SELECT * FROM ledger")) == ([], before)

    again = await rig.press_import(["Net"])
    await again.until(lambda answer: "Imported" in answer.text, PATIENCE)
    await bot.stop()


async def test_a_change_that_outlasts_its_token_is_posted_in_the_channel(rig):
    bot = await rig.start()
    await rig.player(ANN, "Ann")
    with rig.stalled_disk():
        slow = await rig.discord.send(looting())
        await slow.until(lambda answer: answer.messages)  # Deferred.
        rig.skip(admission.TOKEN_SECONDS + 1)
    await until(lambda: rig.posted("Gold idol"))
    await bot.stop()
    assert admission.INVALID_WEBHOOK_TOKEN in rig.discord.refused
    assert (len(rig.times("looted")), len(rig.discord.posts), slow.public) == (1, 1, [])


async def test_a_week_old_prompt_is_redrawn(rig):
    bot = await rig.start()
    await rig.debtor(GM)
    prompt = (await rig.change(GM, "gm session start")).message
    roll = payloads.button(ANN, prompt, "Roll")
    await bot.stop()

    rig.skip(7 * DAY)
    bot = await rig.start()
    await rig.change(GM, "gm session start")
    await until(lambda: any(edit["id"] == prompt["id"] for edit in rig.discord.edits))
    redrawn = prompt | [edit for edit in rig.discord.edits if edit["id"] == prompt["id"]][-1]
    assert text_of(redrawn) != text_of(prompt)
    assert [each for each in payloads.controls(redrawn) if not each.get("disabled")] == []

    stale = await rig.discord.ask(roll)  # From a client that has not caught up.
    await bot.stop()
    assert (stale.public, rig.times("collectors"), rig.discord.refused) == ([], [], [])
