"""The handlers behind private controls. Unlike public buttons, they live only in memory."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from cachetools import LRUCache

from bot.errors import Refusal
from bot.ui.views.message import Button, Control, Form, Handler

PREFIX = "menu"
KEPT = 5_000  # Messages. The least recently used is forgotten first.


class Menus:
    def __init__(self) -> None:
        self._open: LRUCache[str, tuple[int | None, dict[str, tuple[Handler, bool]]]]
        self._open = LRUCache(KEPT)

    def custom_ids(self, controls: Sequence[Control | Form], user_id: int | None) -> list[str]:
        handlers = {
            str(n): (control.does, isinstance(control, Button) and control.once)
            for n, control in enumerate(controls)
            if not isinstance(control.does, str)
        }
        token = secrets.token_hex(8) if handlers else ""
        if handlers:
            self._open[token] = user_id, handlers
        return [
            control.does if isinstance(control.does, str) else f"{PREFIX}:{token}:{n}"
            for n, control in enumerate(controls)
        ]

    @contextmanager
    def use(
        self, token: str, position: str, user_id: int, worked: Callable[[], bool]
    ) -> Iterator[Handler]:
        """A button that acts once is spent, unless its handler fails before anything `worked`."""
        owner_id, handlers = self._open.get(token, (None, {}))
        if owner_id != user_id:
            raise Refusal("That menu has closed. Run the command again for a fresh one.")
        if position not in handlers:
            raise Refusal("You have already answered that. Run the command again for another go.")
        handler, once = handlers[position]
        if once:  # Its rivals go too, or a yes and a Cancel could both be taken.
            self._open[token] = owner_id, {n: h for n, h in handlers.items() if not h[1]}
        try:
            yield handler
        except Exception:
            if once and not worked():
                self._open[token] = owner_id, handlers
            raise
