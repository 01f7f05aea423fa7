"""A refusal as a private message, with a button for the next step where there is one."""

from collections.abc import Callable

from discord import ButtonStyle, Embed

from bot.errors import NoCharacter, Question, Refusal, Unclear
from bot.text import clip
from bot.ui.views.actions import Greeting
from bot.ui.views.message import DESCRIPTION, MIXED, Button, Handler, Message


def question(asked: Question, yes: Handler, cancel: Button) -> Message:
    embed = Embed(description=clip(str(asked), DESCRIPTION), colour=MIXED)
    return Message(embeds=[embed], controls=[Button(asked.label, yes, ButtonStyle.primary), cancel])


def unclear(error: Unclear, pick: Callable[[str], Handler]) -> Message:
    return Message(
        str(error), controls=[Button(clip(name, 80), pick(name)) for name in error.suggestions]
    )


def new_character_button() -> Button:
    return Button("Create a character", Greeting.NEW_CHARACTER, ButtonStyle.primary)


def plain_refusal(error: Refusal) -> Message:
    return Message(str(error), controls=[new_character_button()] * isinstance(error, NoCharacter))
