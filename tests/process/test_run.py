import asyncio
import re
import shutil
import signal
import socket
import sqlite3
import ssl
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from aiohttp import web

from benchmarks import payloads
from benchmarks.gateway import IDENTIFY
from benchmarks.payloads import Member
from bot.services.ledger import audit
from tests.host.files import sql
from tests.process.rig import ANN, GM, GUILD, looting
from tests.process.waiting import until

IN_SERVERS = 0


@pytest.fixture
def frames(monkeypatch):
    """All that the bot sends to the gateway."""
    frames, receive = [], web.WebSocketResponse.receive

    async def overhear(socket, *arguments):
        frames.append(await receive(socket, *arguments))
        return frames[-1]

    monkeypatch.setattr(web.WebSocketResponse, "receive", overhear)
    return frames


async def test_it_logs_in_syncs_and_answers(rig, frames):
    bot = await rig.start()
    (identify,) = [frame.json()["d"] for frame in frames if frame.json()["op"] == IDENTIFY]
    assert identify["intents"] == discord.Intents(guilds=True, guild_scheduled_events=True).value
    assert {"buy", "sell", "gm", "help"} <= {command["name"] for command in rig.discord.commands}
    assert {tuple(command["contexts"]) for command in rig.discord.commands} == {(IN_SERVERS,)}

    invite = parse_qs(urlsplit(re.search(r"https://\S+", bot.output)[0]).query)
    assert invite["client_id"] == [str(payloads.BOT_ID)]
    assert invite["scope"] == ["bot applications.commands"]
    asked = {name for name, on in discord.Permissions(int(invite["permissions"][0])) if on}
    assert asked == {"read_messages", "send_messages", "send_messages_in_threads", "embed_links"}

    await rig.player(ANN, "Ann")
    assert "Smartphone" in (await rig.say(ANN, "buy", item="Smartphone")).text
    await bot.stop()
    assert len(bot.output.splitlines()) == 2
    assert not rig.database.with_name("tabkeeper.db-wal").exists()


def in_a_dm(interaction):
    kept = {key: value for key, value in interaction.items() if not key.startswith("guild")}
    user, channel = kept.pop("member")["user"], {"id": kept["channel_id"], "type": 1}
    return kept | {"user": user, "channel": channel, "context": 1}


async def test_a_command_that_reaches_it_from_a_dm_all_the_same(rig):
    await rig.start()
    answer = await rig.discord.ask(in_a_dm(payloads.slash(ANN, "character create", name="Ann")))
    assert ("in a server" in answer.text, answer.public) == (True, [])
    typing = await rig.discord.ask(in_a_dm(payloads.autocomplete(ANN, "buy", "item", "")))
    assert typing.choices == []
    assert sql(rig.database, "SELECT * FROM campaigns") == []


async def refuse(socket, request):
    raise web.HTTPBadGateway


async def test_it_survives_a_dropped_connection_and_an_outage(rig, monkeypatch):
    bot, gateway = await rig.start(), rig.discord.gateway
    await rig.player(ANN, "Ann")
    await gateway.drop()
    assert (await rig.loot()).public

    with monkeypatch.context() as outage:
        outage.setattr(web.WebSocketResponse, "prepare", refuse)
        await gateway.drop()
        await until(lambda: "Attempting a reconnect" in bot.output)
    await until(gateway.connected.is_set)
    assert (await rig.loot()).public
    assert (gateway.identifies, gateway.resumes) == (2, 1)
    await bot.stop()


async def test_a_rejected_token(rig):
    assert "Reset Token" in await rig.refusal(DISCORD_TOKEN="not-the-token")


@pytest.mark.parametrize(("code", "words"), [(4004, "Reset Token"), (4011, "code 4011")])
async def test_discord_closing_the_connection_for_good(rig, code, words):
    bot = await rig.start()
    await rig.discord.gateway.drop(code)
    assert await bot.ended() == 1
    assert words in bot.output


async def test_discord_refusing_every_request(rig):
    rig.discord.outage = 403
    assert "Discord refused to start the bot (403" in await rig.refusal()


async def test_no_network(rig):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        rig.discord.port = deaf.getsockname()[1]
        assert "Could not reach Discord" in await rig.refusal()


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes the certificate.")
async def test_an_untrusted_certificate_and_its_cure(rig):
    openssl = await asyncio.create_subprocess_shell(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem "
        "-subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1",
        cwd=rig.folder,
    )
    assert await openssl.wait() == 0
    tls, certificate = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), rig.folder / "certificate.pem"
    tls.load_cert_chain(certificate, rig.folder / "key.pem")
    await rig.discord.listen(tls)

    said = await rig.refusal(OVER_TLS="yes")
    assert re.match(r"Python does not trust Discord's certificate \(self.signed", said)
    assert "Install Certificates.command" in said
    assert "SSL_CERT_FILE" in said
    bot = rig.launch(OVER_TLS="yes", SSL_CERT_FILE=str(certificate))
    await until(lambda: bot.output)
    assert bot.output.startswith("Invite the bot")


async def test_a_gateway_that_cannot_be_reached(rig, monkeypatch):
    monkeypatch.setattr(web.WebSocketResponse, "prepare", refuse)
    assert "Could not reach Discord's gateway" in await rig.refusal()


async def test_ctrl_c_while_discord_does_not_answer_the_login(rig):
    callers = []
    async with await asyncio.start_server(lambda _, to: callers.append(to), "127.0.0.1") as silent:
        rig.discord.port = silent.sockets[0].getsockname()[1]
        bot = rig.launch()
        await until(lambda: callers)
        bot.signal_group(signal.SIGINT)
        assert await bot.ended() == 0
        callers[0].close()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
async def test_a_signal_to_the_whole_group_lets_work_in_flight_finish(rig, number):
    bot = await rig.start()
    await rig.player(ANN, "Ann")
    with closing(sqlite3.connect(rig.database)) as slow_disk:
        importing = await rig.press_import(f"Net {n}" for n in range(3_000))
        slow_disk.execute("BEGIN IMMEDIATE")
        loot = await rig.discord.send(looting())
        await rig.say(ANN, "help")  # Answered, so the loot before it has been taken in.
        assert len(bot.group()) > 1
        bot.signal_group(number)
        while "restarting" not in (await rig.say(ANN, "help")).text:
            pass
        bot.signal_group(number)  # An impatient host.
    assert await bot.ended() == 0
    assert "Imported" in importing.text
    assert loot.public
    assert sql(rig.database, "SELECT count(*) FROM listings") == [(3_000,)]
    assert sql(rig.database, "SELECT * FROM posts WHERE retry_at IS NOT NULL") == []
    assert len(bot.output.splitlines()) == 2, bot.output


async def test_ctrl_c_while_a_worker_is_starting(rig):
    bot = await rig.start()
    await rig.player(ANN, "Ann")
    export = await rig.discord.send(payloads.slash(GM, "gm campaign export"))
    await until(lambda: any("--pipe" in child.cmdline() for child in bot.process.children()))
    bot.signal_group(signal.SIGINT)
    assert await bot.ended() == 0
    assert export.message["attachments"]


async def test_stopping_under_load_tells_the_table_of_every_change(rig):
    bot = await rig.start()
    answers = []
    while not bot.has_exited():
        who = Member(GUILD, 100 + len(answers))
        create = payloads.slash(who, "character create", name=f"Extra {who.user_id}")
        answers.append(await rig.discord.send(create))
        await rig.discord.send(payloads.autocomplete(who, "buy", "item", "sm"))
        if len(answers) == 100:
            await answers[0].until(lambda answer: answer.public)
            bot.process.terminate()
        await asyncio.sleep(0.002)
    assert await bot.ended() == 0
    told = sum(bool(answer.public) for answer in answers)
    assert sql(rig.database, "SELECT count(*) FROM characters") == [(told,)]
    assert await asyncio.to_thread(audit.check, rig.database) == []
