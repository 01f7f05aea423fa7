"""A message as a plain value, and its controls."""

import io
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any

import discord
from discord import ButtonStyle

from bot.text import clip

if TYPE_CHECKING:
    from bot.ui.interaction.invocation import Invocation

Handler = Callable[["Invocation"], Awaitable[None]]

# Discord's limits.
CONTENT = 2_000
DESCRIPTION = 4_096
FIELD = 1_024
EMBEDS = 10
EMBED_TOTAL = 6_000
OPTIONS = 25

GOOD, MIXED, BAD, NEUTRAL = 0x2DA44E, 0xE3A008, 0xD93F3F, 0x5865F2


@dataclass(frozen=True)
class Continuation:
    """What a turn set out to do. A yes, or a picked name, starts it again with that added."""

    handler: Handler
    campaign_id: int | None = None
    answered: frozenset[str] = frozenset()
    corrections: dict[str, str] = field(default_factory=dict)


class Action(StrEnum):
    """What a lasting button does. These names are in posted messages, so they never change."""

    PAY = auto()
    TAKE_DEBT = auto()
    ROLL_MINE = auto()
    ROLL_REST = auto()
    ROLL_FOR = auto()
    FORGIVE = auto()
    APPROVE = auto()
    DENY = auto()
    ROLL_CHECK = auto()
    ROLL_ARC = auto()
    ROLL_ARC_REST = auto()
    OPEN_STORY = auto()
    TELL_STORY = auto()

    def on(self, campaign_id: int, number: int) -> str:
        """The custom id, which is all that a lasting control carries."""
        return f"{self}:{campaign_id}:{number}"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    does: str | Handler  # An action's custom id lasts for ever; a handler is for private menus.
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    once: bool = True
    disabled: bool = False

    def item(self, custom_id: str) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=self.label,
            custom_id=custom_id,
            style=self.style,
            emoji=self.emoji,
            disabled=self.disabled,
        )


@dataclass(frozen=True, slots=True)
class Select:
    placeholder: str
    options: Sequence[discord.SelectOption]
    does: Handler
    most: int = 1

    def item(self, custom_id: str) -> discord.ui.Item[Any]:
        return discord.ui.Select(
            custom_id=custom_id,
            placeholder=self.placeholder,
            options=list(self.options),
            max_values=self.most,
        )


Control = Button | Select


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    does: str | Handler
    inputs: Sequence[discord.ui.Label[Any]]


@dataclass(frozen=True, slots=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    controls: Sequence[Control] = ()
    files: Sequence[tuple[str, bytes]] = ()
    ping_users: Sequence[int] = ()
    ping_role: int | None = None
    characters: frozenset[int] | None = None  # Set on one page of several: whom it lists.

    @property
    def lasting_ids(self) -> list[str]:
        """The custom ids of a public message, whose controls are all lasting ones."""
        return [str(control.does) for control in self.controls]

    def _parts(self, custom_ids: Sequence[str]) -> dict[str, Any]:
        parts: dict[str, Any] = {
            "content": clip(self.content, CONTENT) or None,
            "embeds": self.embeds,
        }
        if self.controls:
            view = parts["view"] = discord.ui.View(timeout=None)
            for control, custom_id in zip(self.controls, custom_ids, strict=True):
                view.add_item(control.item(custom_id))
            view.stop()  # discord.py does not keep a stopped view; presses go to our router.
        return parts

    def _attachments(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.files]

    def to_send(self, custom_ids: Sequence[str]) -> dict[str, Any]:
        parts = self._parts(custom_ids)
        if self.files:
            parts["files"] = self._attachments()
        if self.ping_users or self.ping_role:
            parts["allowed_mentions"] = discord.AllowedMentions(
                everyone=False,
                users=[discord.Object(user_id) for user_id in self.ping_users],
                roles=[discord.Object(self.ping_role)] if self.ping_role else False,
            )
        return parts

    def to_edit(self, custom_ids: Sequence[str]) -> dict[str, Any]:
        return {"view": None, "attachments": self._attachments(), **self._parts(custom_ids)}


def option(
    label: str, value: object, *, chosen: bool = False, hint: str = ""
) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100),
        value=str(value),
        description=clip(hint, 100) or None,
        default=chosen,
    )


def page_buttons(
    page: int, pages: int, turn_to: Callable[["Invocation", int], Awaitable[None]]
) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button("Previous", lambda call: turn_to(call, page - 1), once=False, disabled=page == 0),
        Button(
            "Next", lambda call: turn_to(call, page + 1), once=False, disabled=page == pages - 1
        ),
    ]
