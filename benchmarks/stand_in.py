"""A stand-in for Discord on a loopback port, for a bot in another process.

    async with StandIn([guild_id]) as discord:
        ...  # Start a process that calls `redirect(discord.port)` and logs in with TOKEN.
        await discord.gateway.connected.wait()
        answer = await discord.ask(payloads.slash(Member(guild_id, 7), "buy", item="Rope"))

discord.py raises `on_ready` two seconds after the last server arrives, but answers before then.
"""

from collections.abc import Sequence
from ssl import SSLContext
from typing import Any, Self
from weakref import WeakValueDictionary

import msgspec
from aiohttp import web

from benchmarks import payloads
from benchmarks.admission import LINK_SECONDS, TOKEN, Admission, json_response
from benchmarks.answer import Answer
from benchmarks.gateway import Gateway
from benchmarks.payloads import Json

__all__ = ["TOKEN", "StandIn"]

SEND, THINK, REDRAW, CHOICES, FORM = 4, 5, 7, 8, 9


class StandIn(Admission):
    def __init__(self, guild_ids: Sequence[int], shard_count: int = 1) -> None:
        super().__init__()
        self.port = 0
        self.gateway = Gateway(guild_ids, shard_count)
        self.commands: list[Json] = []  # As last synced.
        self.posts: list[Json] = []  # Sent to a channel, not in answer. A repeated nonce is not.
        self.edits: list[Json] = []  # Made through a channel, each with the message's id.
        self.files: dict[str, bytes] = {}  # By attachment id, whoever uploaded them.
        self.names_first_responses = True  # Discord may leave out their ids, and the messages.
        self._answers: WeakValueDictionary[str, Answer] = WeakValueDictionary()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=100 * 1024 * 1024, middlewares=[self.admit])
        webhook, channel = "/api/webhooks/{app}/{token}", "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._follow_up),
                web.get(webhook + "/messages/@original", self._original),
                web.patch(webhook + "/messages/@original", self._edit_original),
                web.delete(webhook + "/messages/@original", self._delete_original),
                web.post(channel, self._post),
                web.patch(channel + "/{id}", self._edit),
                web.get("/api/users/@me", self._user),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._shards),
                web.put("/api/applications/{app}/commands", self._sync),
                web.get("/attachments/{id}", self._download),
                web.get("/gateway", self.gateway.serve),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await self.listen()
        return self

    async def listen(self, tls: SSLContext | None = None) -> None:
        """Open a new port, which becomes `port`."""
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=tls, backlog=1024).start()
        self.port = self._runner.addresses[-1][1]

    async def __aexit__(self, *error: object) -> None:
        await self.gateway.drop()
        await self._runner.cleanup()

    async def send(self, interaction: Json, *, age: float = 0) -> Answer:
        """Dispatch an interaction made `age` seconds ago, without waiting for the bot."""
        number = payloads.snowflake(self.now() - age)
        interaction = {"id": number, "token": f"token{number}", **interaction}
        answer = self._answers[interaction["token"]] = Answer(interaction)
        await self.gateway.dispatch("INTERACTION_CREATE", interaction)
        return answer

    async def ask(self, interaction: Json) -> Answer:
        """Dispatch an interaction, and wait for its first message, form or suggestions."""
        return await (await self.send(interaction)).until(Answer.has_come)

    def upload(self, filename: str, data: bytes) -> Json:
        """An attachment, to give as a command's option."""
        number, expiry = payloads.snowflake(self.now()), int(self.now()) + LINK_SECONDS
        self.files[number] = data
        url = f"http://127.0.0.1:{self.port}/attachments/{number}?ex={expiry:x}"
        return {"id": number, "filename": filename, "size": len(data), "url": url, "proxy_url": url}

    async def _body(self, request: web.Request) -> Json:
        if request.content_type == "application/json":
            return msgspec.json.decode(await request.read(), type=Json)
        parts: Any = await request.post()
        body = msgspec.json.decode(parts["payload_json"], type=Json)
        files = [part for part in parts.values() if isinstance(part, web.FileField)]
        body.get("data", body)["attachments"] = [
            self.upload(part.filename, part.file.read()) for part in files
        ]
        return body

    def _answer(self, request: web.Request) -> Answer:
        """Touched now, so whoever waits on it wakes once this request has been handled."""
        answer = self._answers.get(request.match_info["token"]) or Answer({"channel_id": "1"})
        answer.touch()
        return answer

    def _add(self, answer: Answer, parts: Json) -> Json:
        blank = payloads.message(answer.interaction["channel_id"], self.now())
        answer.messages.append(blank | parts)
        return answer.message

    def _redraw(self, answer: Answer, parts: Json) -> Json:
        if not answer.messages:
            self._add(answer, answer.interaction.get("message", {}))
        answer.messages[0].update(parts)
        return answer.messages[0]

    async def _callback(self, request: web.Request) -> web.Response:
        body = await self._body(request)
        answer, kind, data = self._answer(request), body["type"], body.get("data", {})
        about, resource = {"id": request.match_info["id"]}, {"type": kind}
        if kind == CHOICES:
            answer.choices = data["choices"]
        elif kind == FORM:
            answer.form = data
        elif kind in (SEND, THINK, REDRAW):
            message = (self._redraw if kind == REDRAW else self._add)(answer, data)
            if self.names_first_responses:
                about["response_message_id"], resource["message"] = message["id"], message
        return json_response({"interaction": about, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        body = await self._body(request)
        return json_response(self._add(self._answer(request), body))

    async def _original(self, request: web.Request) -> web.Response:
        return json_response(self._redraw(self._answer(request), {}))

    async def _edit_original(self, request: web.Request) -> web.Response:
        body = await self._body(request)
        return json_response(self._redraw(self._answer(request), body))

    async def _delete_original(self, request: web.Request) -> web.Response:
        del self._answer(request).messages[:1]
        return web.Response(status=204)

    async def _post(self, request: web.Request) -> web.Response:
        post = payloads.message(request.match_info["channel"], self.now()) | await self._body(
            request
        )
        for earlier in self.posts:
            if post.get("enforce_nonce") and earlier.get("nonce") == post["nonce"]:
                return json_response(earlier)
        self.posts.append(post)
        return json_response(post)

    async def _edit(self, request: web.Request) -> web.Response:
        edit = await self._body(request) | {"id": request.match_info["id"]}
        self.edits.append(edit)
        return json_response(payloads.message(request.match_info["channel"]) | edit)

    async def _user(self, request: web.Request) -> web.Response:
        return json_response(payloads.user(payloads.BOT_ID))

    async def _application(self, request: web.Request) -> web.Response:
        return json_response(payloads.application())

    async def _shards(self, request: web.Request) -> web.Response:
        limit = {"total": 1_000, "remaining": 1_000, "reset_after": 0, "max_concurrency": 1}
        address = {"url": f"ws://{request.host}/gateway", "shards": len(self.gateway.shards)}
        return json_response({**address, "session_start_limit": limit})

    async def _sync(self, request: web.Request) -> web.Response:
        self.commands = await request.json()
        owner = {"application_id": str(payloads.BOT_ID)}
        return json_response(
            [{"id": payloads.snowflake(self.now()), **owner, **each} for each in self.commands]
        )

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.files[request.match_info["id"]])
