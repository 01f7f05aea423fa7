"""All that the bot has said to one interaction."""

import asyncio
import time
from collections.abc import Callable

from benchmarks.payloads import EPHEMERAL, Json


def text_of(message: Json) -> str:
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title"), embed.get("description")]
        parts += [f"{field['name']}: {field['value']}" for field in embed.get("fields", ())]
        parts += [embed.get("footer", {}).get("text")]
    parts += [file["filename"] for file in message["attachments"]]
    return "\n".join(filter(None, parts))


class Answer:
    """It goes on filling in for as long as somebody holds it."""

    def __init__(self, interaction: Json) -> None:
        self.interaction = interaction
        self.messages: list[Json] = []  # Sent or redrawn, each as it now stands.
        self.form: Json | None = None
        self.choices: list[Json] | None = None
        self.seconds = 0.0  # From the interaction to the bot's latest request about it.
        self._began = time.perf_counter()
        self._changed = asyncio.Event()

    def __repr__(self) -> str:
        return f"<Answer to {self.interaction['data']}: {self.form or self.choices or self.text!r}>"

    @property
    def text(self) -> str:
        return "\n".join(map(text_of, self.messages))

    @property
    def message(self) -> Json:
        return self.messages[-1]

    @property
    def public(self) -> list[Json]:
        return [message for message in self.messages if not message["flags"] & EPHEMERAL]

    def has_come(self) -> bool:
        """Whether there is more to see than that the bot is thinking."""
        return self.form is not None or self.choices is not None or bool(self.text)

    def touch(self) -> None:
        self.seconds = time.perf_counter() - self._began
        self._changed.set()

    async def until(self, done: Callable[["Answer"], object], seconds: float = 30) -> "Answer":
        """Wait for edits and follow-ups: `await answer.until(lambda a: "Imported" in a.text)`."""
        try:
            async with asyncio.timeout(seconds):
                while not done(self):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"Gave up waiting, with {self}") from None
        return self
