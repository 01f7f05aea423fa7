"""The stand-in's websockets, for one bot at a time."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from benchmarks import payloads
from benchmarks.payloads import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


class Shard:
    """One connection, and the session that outlives it."""

    def __init__(self) -> None:
        self.socket: web.WebSocketResponse | None = None
        self.session_id: str | None = None  # Clear it, and the bot must identify again.
        self.up = asyncio.Event()  # While it is clear, the bot's IDENTIFY or RESUME waits.
        self.up.set()
        self._sequence = 0
        self._recent: deque[tuple[int, bytes]] = deque(maxlen=1_000)

    async def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        frame = msgspec.json.encode({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_frame(frame, WSMsgType.TEXT)

    async def replay(self, socket: web.WebSocketResponse, seen: int) -> None:
        while missed := [(number, frame) for number, frame in self._recent if number > seen]:
            seen, frame = missed[0]
            await socket.send_frame(frame, WSMsgType.TEXT)

    async def drop(self, code: int = 4000) -> None:
        socket, self.socket = self.socket, None
        if socket is not None:
            await socket.close(code=code)

    async def go_down(self) -> None:
        """Keep the bot off this shard until `up.set()`."""
        self.up.clear()
        await self.drop()


class Gateway:
    def __init__(self, guild_ids: Sequence[int], shard_count: int) -> None:
        self.guild_ids = list(guild_ids)
        self.shards = [Shard() for _ in range(shard_count)]
        self.connected = asyncio.Event()  # Every shard is. Clear it before you start another bot.
        self.identifies = 0
        self.resumes = 0

    def shard_of(self, guild_id: int) -> Shard:
        return self.shards[(guild_id >> 22) % len(self.shards)]

    async def dispatch(self, event: str, data: Json) -> None:
        """Send any event in a server. One that the bot misses is sent again if it resumes."""
        await self.shard_of(int(data.get("guild_id") or data["id"])).dispatch(event, data)

    async def drop(self, code: int = 4000) -> None:
        """Close every connection. After 4000 the bot resumes; 4004 means a revoked token."""
        self.connected.clear()
        for shard in self.shards:
            await shard.drop(code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                said: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if said["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif said["op"] == IDENTIFY:
                    await self._identify(socket, said["d"], f"ws://{request.host}{request.path}")
                elif said["op"] == RESUME:
                    await self._resume(socket, said["d"])
        for shard in self.shards:
            if shard.socket is socket:
                shard.socket = None
        self._note_connections()
        return socket

    def _note_connections(self) -> None:
        if all(shard.socket is not None for shard in self.shards):
            self.connected.set()
        else:
            self.connected.clear()

    async def _identify(self, socket: web.WebSocketResponse, said: Json, address: str) -> None:
        number, count = said.get("shard", (0, 1))
        shard = self.shards[number]
        await shard.up.wait()
        shard.socket, shard.session_id = socket, payloads.snowflake()
        self.identifies += 1
        guild_ids = [each for each in self.guild_ids if self.shard_of(each) is shard]
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(each), "unavailable": True} for each in guild_ids],
            "shard": [number, count],
            "session_id": shard.session_id,
            "resume_gateway_url": address,
        }
        await shard.dispatch("READY", ready)
        for guild_id in guild_ids:
            await shard.dispatch("GUILD_CREATE", payloads.guild(guild_id))
        self._note_connections()

    async def _resume(self, socket: web.WebSocketResponse, said: Json) -> None:
        shard = next((s for s in self.shards if s.session_id == said["session_id"]), None)
        if shard:
            await shard.up.wait()
        if shard is None or shard.session_id is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        await shard.replay(socket, said["seq"])
        shard.socket = socket
        self.resumes += 1
        await shard.dispatch("RESUMED", {})
        self._note_connections()
