"""A refusal as a private message, with a button for the next step where there is one."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from discord import ButtonStyle, Embed
from discord.ui import Label, TextInput

from bot import limits
from bot.errors import NoCharacter, Question, Refusal, Unclear
from bot.services.characters import characters
from bot.text import clip
from bot.ui.views.message import DESCRIPTION, MIXED, Button, Errand, Form, Message

if TYPE_CHECKING:
    from bot.ui.interaction.invocation import Turn


def refusal(error: Refusal, errand: Errand | None) -> Message:
    if isinstance(error, Question) and errand:
        said_yes = replace(errand, answered=errand.answered | {str(error)})
        yes = Button(error.label, lambda turn: turn.pursue(said_yes), ButtonStyle.primary)
        question = Embed(description=clip(str(error), DESCRIPTION), colour=MIXED)
        return Message(embeds=[question], controls=[yes, CANCEL])
    buttons = []
    if isinstance(error, Unclear) and errand:
        buttons = [_suggestion(errand, error.option, name) for name in error.suggestions]
    elif isinstance(error, NoCharacter):
        buttons = [Button("Create a character", _open_form, ButtonStyle.primary, once=False)]
    return Message(str(error), controls=buttons)


def _suggestion(errand: Errand, option_name: str, name: str) -> Button:
    corrected = replace(errand, corrections=errand.corrections | {option_name: name})
    return Button(clip(name, 80), lambda turn: turn.pursue(corrected))


async def _cancel(turn: "Turn") -> None:
    await turn.show(Message("Cancelled. Nothing was changed."))


CANCEL = Button("Cancel", _cancel)


async def _open_form(turn: "Turn") -> None:
    name: TextInput[Any] = TextInput(custom_id="name", max_length=limits.NAME_LENGTH)
    hint = "To choose Wealth or lifestyle too, use /character create instead."
    await turn.exchange.open_form(
        Form("Create a character", _create, [Label(text="Name", description=hint, component=name)])
    )


async def _create(turn: "Turn") -> None:
    await turn.change(characters.create, turn.values[0], None, "at")
