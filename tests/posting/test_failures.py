"""Whatever goes wrong, the member gets one answer and the table is told exactly once."""

import asyncio

import discord
import pytest

from bot import limits
from bot.services.core.backend import Backend
from bot.services.trade import buying
from bot.ui.responding import responder
from bot.ui.views import checks
from tests.table import text_of

CALLBACK, POST = ("POST", "/interactions/*/*/callback"), ("POST", "/channels/*/messages")

pytestmark = pytest.mark.usefixtures("ann_in_play")


def rolls_shown(table):
    return sum("d20: 12" in text_of(message) for message in table.channel.history())


async def buy_unanswered(table):
    table.dice.append(12)
    await table.ann.slash(table.channel, "buy", item="Laptop")


async def test_an_unknown_item_and_a_wrong_option(table):
    await table.refuses(table.say(table.ann, "buy", item="Qwxz"), "has no **Qwxz**", "/shop")
    await table.refuses(table.say(table.ann, "buy", item="Moon", cost="lots"), "lots")
    await table.refuses(table.say(table.ann, "buy", item="Moon", cost="7"), "0 to 6")
    await table.refuses(table.say(table.ann, "help", topic="xyzzy"), "no topic")


async def test_an_unexpected_exception_changes_nothing(table, monkeypatch, caplog):
    async def record_then_crash(work, order, confirm):
        await buy(work, order)
        raise RuntimeError("secret detail")

    buy = buying.buy
    monkeypatch.setattr(buying, "buy", record_then_crash)
    told = await table.refuses(table.say(table.ann, "buy", item="Pistol"), "Nothing was changed")
    assert "secret detail" not in told
    assert "secret detail" in caplog.text
    caplog.clear()


async def test_a_roll_that_cannot_be_drawn_is_kept_until_it_can(table, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(checks, "draw", None)
        assert "as soon as" in await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.wait(120)
    assert rolls_shown(table) == 1
    caplog.clear()


async def test_an_unknown_button_and_a_menu_from_before_a_restart(table):
    await table.refuses(table.press_id(table.ann, "from-the-future"), "not know")
    shop = await table.say(table.ann, "shop")
    await table.restart()
    await table.refuses(shop.press("Next"), "Run the command again")


@pytest.mark.parametrize(
    ("status", "code"), [(500, 0), (429, 0), (404, 10062), (401, 50027), (403, 50013)]
)
async def test_a_refused_answer_goes_to_the_channel(table, status, code):
    table.env.inject_error(*CALLBACK, status=status, code=code, times=2)
    await buy_unanswered(table)
    assert rolls_shown(table) == 1
    await table.ann.click(table.channel.last_message, label="Pay 1 Wealth")
    assert "3 → 2" in text_of(table.channel.last_message)
    await table.restart(down_for=3600)
    assert rolls_shown(table) == 1


@pytest.mark.parametrize("restart", [False, True])
async def test_through_an_outage_the_roll_is_kept_and_never_rolled_again(table, restart):
    table.env.inject_error(*CALLBACK, times=2)
    table.env.inject_error(*POST, times=3)
    await buy_unanswered(table)
    if restart:
        await table.restart()
    assert rolls_shown(table) == 0
    await table.wait(3600)
    assert rolls_shown(table) == 1


async def test_a_choice_whose_message_cannot_be_edited_is_posted(table):
    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    table.env.inject_error(*CALLBACK)
    table.env.inject_error("PATCH", "/channels/*/messages/*")
    assert "pays 1 Wealth" in await roll.press("Pay 1 Wealth")


async def test_a_choice_outlives_its_deleted_message(table):
    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    await table.gm.delete(roll.message)
    assert "goes into debt" in await (await table.say(table.ann, "debt")).press("Take debt")


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(403, 50013, "permission"), (404, 10003, "deleted"), (503, 0, "outage")],
)
async def test_a_refused_prompt_backs_off_and_the_gm_hears_why(table, status, code, cause):
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    await table.say(table.gm, "gm session schedule", weekday="Thursday", time="1am", length=8.0)
    table.env.inject_error(*POST, status=status, code=code, times=8)
    await table.wait(3600 + 1800)
    assert table.sql("SELECT attempts FROM posts WHERE retry_at") == [(6,)]
    assert cause not in await table.say(table.ann, "sheet")
    assert cause in await table.say(table.gm, "gm party")
    assert cause not in await table.say(table.gm, "gm party")
    assert "Session 1 starts" in await table.wait(3 * 3600)


async def test_naming_a_new_channel_frees_a_held_prompt(table):
    doomed = table.guild.create_text_channel("doomed")
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    await table.say(table.gm, "gm setup", channel=doomed)
    await table.say(table.gm, "gm session schedule", weekday="Thursday", time="1am")
    table.env.backend.delete_channel(doomed.id)
    await table.wait(3700)
    assert "Session 1 starts" in await table.say(table.gm, "gm setup", channel=table.channel)


@pytest.fixture
def slow_disk(monkeypatch):
    change = Backend.commit

    async def slowly(*arguments):
        await asyncio.sleep(0.1)
        return await change(*arguments)

    monkeypatch.setattr(responder, "PATIENCE", 0.01)
    monkeypatch.setattr(Backend, "commit", slowly)


async def test_on_a_slow_disk_a_refusal_stays_private_and_a_roll_public(table, slow_disk):
    refused = await table.refuses(table.say(table.ann, "buy", item="Qwxz"), "has no")
    assert refused.result.ephemeral
    roll = await table.say(table.ann, "buy", item="Laptop", dice=[12])
    assert (len(roll.public), roll.private) == (1, [])
    await table.refuses(roll.press("Take debt", by=table.bob), "Ann")
    assert (await roll.press("Pay 1 Wealth")).fields["Wealth"] == "3 → 2"
    kinds = [r.json["type"] for r in table.env.http_requests if r.path.endswith("callback")]
    assert kinds[-4:] == [5, 5, 6, 6]  # Each was deferred.


async def test_the_rate_limit_spares_autocomplete_and_others(table):
    await table.wait(60)
    for _ in range(limits.COMMANDS_PER_MINUTE):
        await table.ann.slash(table.channel, "debt")
    await table.refuses(table.say(table.ann, "buy", item="Pistol"), "120 commands a minute")
    assert await table.suggest(table.ann, "buy", "item", "pis")
    assert "Shop" in await table.say(table.bob, "shop")
    await table.wait(61)
    assert (await table.say(table.ann, "buy", item="Pistol")).public


async def test_an_answer_that_arrived_though_its_reply_was_lost_shows_once(table, monkeypatch):
    send = discord.InteractionResponse.send_message

    async def lose_the_reply(response, *args, **kwargs):
        await send(discord.InteractionResponse(response._parent), *args, **kwargs)
        raise ConnectionResetError

    monkeypatch.setattr(discord.InteractionResponse, "send_message", lose_the_reply)
    await buy_unanswered(table)
    await table.wait(3600)
    assert rolls_shown(table) == 1


async def test_a_resend_that_holds_more_rolls_has_another_nonce(table):
    await table.player(table.bob, "Bob")
    table.env.inject_error(*CALLBACK, times=4)
    table.env.inject_error(*POST, times=2)
    table.dice.extend([1, 1])
    for player in (table.ann, table.bob):
        await player.slash(table.channel, "buy", item="Laptop")
    assert len((await table.wait(60)).message.embeds) == 2
    nonces = [r.json["nonce"] for r in table.env.http_requests if r.path.endswith("/messages")]
    assert len(set(nonces)) == len(nonces) == 3


async def test_a_deletion_reaches_the_table_when_the_answer_is_refused(table, monkeypatch):
    send = responder.Responder.send

    async def only_in_private(self, message, *, private):
        if not private:
            raise ConnectionResetError
        return await send(self, message, private=True)

    monkeypatch.setattr(responder.Responder, "send", only_in_private)
    deleted = await (await table.say(table.gm, "gm campaign delete")).press("Delete")
    assert "deleted the campaign" in deleted.public[0].content
