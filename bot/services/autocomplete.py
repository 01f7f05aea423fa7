"""What autocomplete offers, as pairs of label and value."""

from collections.abc import Iterable
from itertools import islice

from bot.catalog.catalog import find_names
from bot.model.character import Character
from bot.services.core.context import Context, label, stack_label
from bot.services.sessions.time_zones import find_zones
from bot.services.shops import browsing
from bot.text import fold

MOST = 25
LABEL_LENGTH = 100

Choices = list[tuple[str, str]]


def _names(names: Iterable[str]) -> Choices:
    return [(name, name) for name in islice(names, MOST)]


def _labelled(name: str, text: str) -> tuple[str, str]:
    """A label is never cut short, so that it still names the item if it is sent as text."""
    return text if len(text) <= LABEL_LENGTH else name, name


async def _subject(context: Context, character: str | None) -> Character | None:
    named = await context.records.character_named(fold(character)) if character else context.active
    return named if named and context.controls(named) else None


async def for_sale(context: Context, typed: str, character: str | None) -> Choices:
    found = islice((await context.searchable_catalog()).search(typed, hidden=context.is_gm), MOST)
    lines = await browsing.quoted(context, await _subject(context, character), found)
    return [
        _labelled(i.name, label(i.name, i.cost, quote.label if quote else "")) for i, quote in lines
    ]


async def listed(context: Context, typed: str, character: str | None) -> Choices:
    found = islice((await context.searchable_catalog()).search(typed, hidden=context.is_gm), MOST)
    return [_labelled(i.name, label(i.name, i.cost, "hidden" if i.hidden else "")) for i in found]


async def owned(context: Context, typed: str, character: str | None) -> Choices:
    owner = await _subject(context, character)
    if owner is None:
        return []
    finds_first = sorted(owner.items, key=lambda holding: not holding.found)
    names = (
        find_names(typed, (h.name for h in finds_first)) if typed else [h.name for h in finds_first]
    )
    choices = {}
    for name in islice(dict.fromkeys(names), MOST):
        stacks = [holding for holding in finds_first if holding.name == name]
        for text, _ in (_labelled(name, stack_label(stack)) for stack in stacks):
            choices[text] = text if len(stacks) > 1 else name  # Only the label tells them apart.
    return list(choices.items())[:MOST]


async def categories(context: Context, typed: str, character: str | None) -> Choices:
    names = (await context.searchable_catalog()).categories(hidden=context.is_gm).values()
    return _names(find_names(typed, names))


async def characters(context: Context, typed: str, character: str | None) -> Choices:
    return _names(
        find_names(typed, await context.records.names(None if context.is_gm else context.user_id))
    )


async def own_characters(context: Context, typed: str, character: str | None) -> Choices:
    return _names(find_names(typed, await context.records.names(context.user_id)))


async def characters_or_retired(context: Context, typed: str, character: str | None) -> Choices:
    owner_id = None if context.is_gm else context.user_id
    return _names(find_names(typed, await context.records.names(owner_id, retired=True)))


async def receivers(context: Context, typed: str, character: str | None) -> Choices:
    giver = await _subject(context, character)
    others = (name for name in await context.records.names(None) if not giver or name != giver.name)
    return _names(find_names(typed, others))


async def time_zones(context: Context, typed: str, character: str | None) -> Choices:
    return _names(find_zones(typed))
