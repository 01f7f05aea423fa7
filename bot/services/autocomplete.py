"""What autocomplete offers, as pairs of label and value."""

from collections.abc import Iterable
from itertools import islice

from bot.catalog.catalog import find_names
from bot.model.character import Character
from bot.services.core.context import Scene, label, stack_label
from bot.services.sessions import scheduling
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


async def _subject(scene: Scene, character: str | None) -> Character | None:
    named = await scene.records.character_named(fold(character)) if character else scene.active
    return named if named and scene.controls(named) else None


async def for_sale(scene: Scene, typed: str, character: str | None) -> Choices:
    found = islice((await scene.searchable_catalog()).search(typed, hidden=scene.is_gm), MOST)
    lines = await browsing.quoted(scene, await _subject(scene, character), found)
    return [
        _labelled(i.name, label(i.name, i.cost, quote.label if quote else "")) for i, quote in lines
    ]


async def listed(scene: Scene, typed: str, character: str | None) -> Choices:
    found = islice((await scene.searchable_catalog()).search(typed, hidden=scene.is_gm), MOST)
    return [_labelled(i.name, label(i.name, i.cost, "hidden" if i.hidden else "")) for i in found]


async def owned(scene: Scene, typed: str, character: str | None) -> Choices:
    owner = await _subject(scene, character)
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


async def categories(scene: Scene, typed: str, character: str | None) -> Choices:
    names = (await scene.searchable_catalog()).categories(hidden=scene.is_gm).values()
    return _names(find_names(typed, names))


async def characters(scene: Scene, typed: str, character: str | None) -> Choices:
    return _names(
        find_names(typed, await scene.records.names(None if scene.is_gm else scene.user_id))
    )


async def own_characters(scene: Scene, typed: str, character: str | None) -> Choices:
    return _names(find_names(typed, await scene.records.names(scene.user_id)))


async def characters_or_retired(scene: Scene, typed: str, character: str | None) -> Choices:
    owner_id = None if scene.is_gm else scene.user_id
    return _names(find_names(typed, await scene.records.names(owner_id, retired=True)))


async def receivers(scene: Scene, typed: str, character: str | None) -> Choices:
    giver = await _subject(scene, character)
    others = (name for name in await scene.records.names(None) if not giver or name != giver.name)
    return _names(find_names(typed, others))


async def time_zones(scene: Scene, typed: str, character: str | None) -> Choices:
    return _names(scheduling.find_zones(typed))
