"""The handlers behind private controls. Unlike public buttons, they live only in memory."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from bot.errors import Refusal
from bot.ui.views.message import Button, Control, Form, Handler

PREFIX = "menu"
KEPT = 5_000  # Messages. The least recently used is forgotten first.


class _Menu(NamedTuple):
    """A message's handlers, by position. Thousands are kept, so this is small."""

    user_id: int | None
    handlers: tuple[Handler | None, ...]
    reusable: tuple[Handler | None, ...]  # Without those of the buttons that act once.


def _handler(control: Control | Form) -> Handler | None:
    return None if isinstance(control.does, str) else control.does


class Menus:
    def __init__(self) -> None:
        self._open: LRUCache[str, _Menu] = LRUCache(KEPT)

    def custom_ids(self, controls: Sequence[Control | Form], user_id: int | None) -> list[str]:
        handlers, token = tuple(map(_handler, controls)), ""
        if any(handlers):
            reusable = (None if isinstance(c, Button) and c.once else _handler(c) for c in controls)
            self._open[token := secrets.token_hex(8)] = _Menu(user_id, handlers, tuple(reusable))
        return [
            control.does if isinstance(control.does, str) else f"{PREFIX}:{token}:{n}"
            for n, control in enumerate(controls)
        ]

    @contextmanager
    def use(
        self, token: str, position: int, user_id: int, worked: Callable[[], bool]
    ) -> Iterator[Handler]:
        """A button that acts once is spent, unless its handler fails before anything `worked`."""
        menu = self._open.get(token)
        if menu is None or menu.user_id != user_id:
            raise Refusal("That menu has closed. Run the command again for a fresh one.")
        if not (handler := dict(enumerate(menu.handlers)).get(position)):
            raise Refusal("You have already answered that. Run the command again for another go.")
        if once := not menu.reusable[position]:
            # Its rivals go too, or a yes and a Cancel could both be taken.
            self._open[token] = menu._replace(handlers=menu.reusable)
        try:
            yield handler
        except Exception:
            if once and not worked():
                self._open[token] = menu
            raise
