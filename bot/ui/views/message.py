"""A message as a plain value, and its controls."""

import io
import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle

from bot.text import clip

# What a private control does. It is given the press's Invocation, which drawing knows nothing of.
Handler = Callable[[Any], Awaitable[None]]

# Discord's limits.
CONTENT = 2_000
DESCRIPTION = 4_096
FIELD = 1_024
EMBEDS = 10
EMBED_TOTAL = 6_000
OPTIONS = 25

GOOD, MIXED, BAD, NEUTRAL = 0x2DA44E, 0xE3A008, 0xD93F3F, 0x5865F2


@dataclass(slots=True)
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
    does: str | Handler
    most: int = 1

    def item(self, custom_id: str) -> discord.ui.Item[Any]:
        return discord.ui.Select(
            custom_id=custom_id,
            placeholder=self.placeholder,
            options=list(self.options),
            max_values=self.most,
        )


@dataclass(frozen=True, slots=True)
class Picker:
    """A select menu of the server's roles or channels."""

    placeholder: str
    does: Handler
    channel_types: Sequence[discord.ChannelType] = ()  # With none, it lists roles.

    def item(self, custom_id: str) -> discord.ui.Item[Any]:
        if not self.channel_types:
            return discord.ui.RoleSelect(custom_id=custom_id, placeholder=self.placeholder)
        return discord.ui.ChannelSelect(
            custom_id=custom_id,
            placeholder=self.placeholder,
            channel_types=list(self.channel_types),
        )


Control = Button | Select | Picker


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    does: str | Handler
    inputs: Sequence[discord.ui.Label[Any]]


@dataclass(slots=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    controls: Sequence[Control] = ()
    files: Sequence[tuple[str, bytes]] = ()
    ping_users: Sequence[int] = ()
    ping_role: int | None = None
    may_change: bool = False  # Even with no buttons, it has to be watched for a redraw.

    @property
    def is_live(self) -> bool:
        return self.may_change or bool(self.controls)

    @property
    def digest(self) -> int:
        """Tells whether a redraw would change anything."""
        controls = [
            (c.does, getattr(c, "label", None) or getattr(c, "options", 0)) for c in self.controls
        ]
        look = self.content, [embed.to_dict() for embed in self.embeds], controls
        return zlib.crc32(repr(look).encode(errors="replace"))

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
    page: int, pages: int, turn_to: Callable[[Any, int], Awaitable[None]]
) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button("Previous", lambda call: turn_to(call, page - 1), once=False, disabled=page == 0),
        Button(
            "Next", lambda call: turn_to(call, page + 1), once=False, disabled=page == pages - 1
        ),
    ]


def text_form(
    title: str,
    does: str | Handler,
    field: str,
    question: str,
    longest: int,
    hint: str | None = None,
) -> Form:
    """A form with one box."""
    style = discord.TextStyle.paragraph if longest > 100 else discord.TextStyle.short
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=field, style=style, max_length=longest
    )
    return Form(title, does, [discord.ui.Label(text=question, description=hint, component=box)])
