"""Which requests the stand-in refuses, as Discord would: late, too fast or unauthorised."""

import time
from collections import Counter
from typing import Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from benchmarks import payloads

TOKEN = "stand-in-token"
TOKEN_SECONDS = 15 * 60
LINK_SECONDS = 24 * 60 * 60
UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION, INVALID_WEBHOOK_TOKEN = 10015, 10062, 50027


def json_response(body: Any, status: int = 200) -> web.Response:
    # discord.py does not parse a body whose type names a charset.
    data = msgspec.json.encode(body)
    return web.Response(body=data, status=status, content_type="application/json")


class Admission:
    def __init__(self) -> None:
        self.ahead = 0.0  # Seconds by which Discord's clock leads this machine's. Add to skip time.
        self.first_response_seconds = 3.0
        self.outage: int | None = None  # Set a status, such as 403, to refuse every request.
        self.rate_limited: Counter[str] = Counter()  # How many 429s a path with this word gets.
        self.retry_after = 0.05
        self.refused: list[int] = []  # The error code of each refusal, or else its status.
        self._void_tokens: set[str] = set()

    def now(self) -> float:
        return time.time() + self.ahead

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        for check in (self._unauthorised, self._turned_away, self._expired):
            if (refusal := check(request)) is not None:
                return refusal
        return await handler(request)

    def _refuse(self, status: int, message: str, code: int = 0, **more: Any) -> web.Response:
        self.refused.append(code or status)
        return json_response({"message": message, "code": code, **more}, status)

    def _unauthorised(self, request: web.Request) -> web.Response | None:
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return self._refuse(401, "401: Unauthorized")
        return None

    def _turned_away(self, request: web.Request) -> web.Response | None:
        if self.outage and request.path.startswith("/api/"):
            return self._refuse(self.outage, "Outage")
        for word, left in self.rate_limited.items():
            if left and word in request.path:
                self.rate_limited[word] -= 1
                refusal = self._refuse(429, "Too fast", retry_after=self.retry_after)
                refusal.headers["Via"] = "1.1 stand-in"  # Without it, discord.py assumes a ban.
                return refusal
        return None

    def _expired(self, request: web.Request) -> web.Response | None:
        if token := request.match_info.get("token"):
            age = self.now() - payloads.time_of(token.removeprefix("token"))
            if request.path.endswith("/callback") and age > self.first_response_seconds:
                self._void_tokens.add(token)
                return self._refuse(404, "Unknown interaction", UNKNOWN_INTERACTION)
            if token in self._void_tokens:
                return self._refuse(404, "Unknown Webhook", UNKNOWN_WEBHOOK)
            if age > TOKEN_SECONDS:
                return self._refuse(401, "Invalid Webhook Token", INVALID_WEBHOOK_TOKEN)
        elif "ex" in request.query and self.now() > int(request.query["ex"], 16):
            return self._refuse(404, "This link has expired")
        return None
