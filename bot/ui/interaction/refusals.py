"""A refusal as a private message, with a button for the next step where there is one."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from discord import ButtonStyle, Embed
from discord.ui import Label, TextInput

from bot import limits
from bot.errors import NoCharacter, Question, Refusal, Unclear
from bot.services.characters import characters
from bot.text import clip
from bot.ui.views.message import DESCRIPTION, MIXED, Button, Continuation, Form, Message

if TYPE_CHECKING:
    from bot.ui.interaction.invocation import Invocation


def refusal(error: Refusal, continuation: Continuation | None) -> Message:
    if isinstance(error, Question) and continuation:
        said_yes = replace(continuation, answered=continuation.answered | {str(error)})
        yes = Button(error.label, lambda call: call.resume(said_yes), ButtonStyle.primary)
        question = Embed(description=clip(str(error), DESCRIPTION), colour=MIXED)
        return Message(embeds=[question], controls=[yes, CANCEL])
    buttons = []
    if isinstance(error, Unclear) and continuation:
        buttons = [_suggestion(continuation, error.option, name) for name in error.suggestions]
    elif isinstance(error, NoCharacter):
        buttons = [Button("Create a character", _open_form, ButtonStyle.primary, once=False)]
    return Message(str(error), controls=buttons)


def _suggestion(continuation: Continuation, option_name: str, name: str) -> Button:
    corrected = replace(continuation, corrections=continuation.corrections | {option_name: name})
    return Button(clip(name, 80), lambda call: call.resume(corrected))


async def _cancel(call: "Invocation") -> None:
    await call.show(Message("Cancelled. Nothing was changed."))


CANCEL = Button("Cancel", _cancel)


async def _open_form(call: "Invocation") -> None:
    name: TextInput[Any] = TextInput(custom_id="name", max_length=limits.NAME_LENGTH)
    hint = "To choose Wealth or lifestyle too, use /character create instead."
    await call.responder.open_form(
        Form("Create a character", _create, [Label(text="Name", description=hint, component=name)])
    )


async def _create(call: "Invocation") -> None:
    await call.commit(characters.create, call.values[0], None, "at")
