"""The stand-in's websocket, for one bot at a time."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from benchmarks import payloads
from benchmarks.payloads import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, guild_ids: Sequence[int]) -> None:
        self.guild_ids = guild_ids
        self.connected = asyncio.Event()  # Clear it yourself before you start another bot.
        self.identifies = 0
        self.resumes = 0
        self._socket: web.WebSocketResponse | None = None
        self._sequence = 0
        self._recent: deque[tuple[int, bytes]] = deque(maxlen=1_000)

    async def dispatch(self, event: str, data: Json) -> None:
        """Send any event. One that the bot misses is sent again if it resumes."""
        self._sequence += 1
        frame = msgspec.json.encode({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_frame(frame, WSMsgType.TEXT)

    async def drop(self, code: int = 4000) -> None:
        """Close the connection. After 4000 the bot resumes; 4004 means a revoked token."""
        socket, self._socket = self._socket, None
        self.connected.clear()
        if socket is not None:
            await socket.close(code=code)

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
                    await self._identify(socket, f"ws://{request.host}{request.path}")
                elif said["op"] == RESUME:
                    await self._resume(socket, said["d"]["seq"])
        if self._socket is socket:
            self._socket = None
            self.connected.clear()
        return socket

    async def _identify(self, socket: web.WebSocketResponse, address: str) -> None:
        self._socket = socket
        self.identifies += 1
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(each), "unavailable": True} for each in self.guild_ids],
            "session_id": payloads.snowflake(),
            "resume_gateway_url": address,
        }
        await self.dispatch("READY", ready)
        for guild_id in self.guild_ids:
            await self.dispatch("GUILD_CREATE", payloads.guild(guild_id))
        self.connected.set()

    async def _resume(self, socket: web.WebSocketResponse, seen: int) -> None:
        while missed := [(number, frame) for number, frame in self._recent if number > seen]:
            seen, frame = missed[0]
            await socket.send_frame(frame, WSMsgType.TEXT)
        self._socket = socket
        self.resumes += 1
        await self.dispatch("RESUMED", {})
        self.connected.set()
