"""Lasting things that a player puts on their sheet: a Resource, a tag or a Profession."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail, Entry
from bot.model.kinds import Kind
from bot.rules.procedure import Feature, Trait
from bot.services.core import asking
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade.pushing import resource_named
from bot.text import bold, checked, fold

TAG_LENGTH = 50
HELP = "`/help` explains this campaign's rules."


async def set_resource(work: UnitOfWork, name: str, level: int, character: str | None) -> None:
    trait = Trait(Feature.RESOURCES, resource_named(work, name, "name"), (level,))
    await _set(work, await work.character(character), trait)


async def set_tag(work: UnitOfWork, name: str, steps: int, character: str | None) -> None:
    work.rules.require(Feature.TAGS, HELP)
    owner, name = await work.character(character), checked(name, "tag", TAG_LENGTH, required=True)
    name = next((tag for tag in owner.tags if fold(tag) == fold(name)), name)
    await _set(work, owner, Trait(Feature.TAGS, name, (steps,)))


async def set_profession(
    work: UnitOfWork, ranks: int, modifier: int, character: str | None
) -> None:
    work.rules.require(Feature.PROFESSION, HELP)
    await _set(
        work, await work.character(character), Trait(Feature.PROFESSION, "", (ranks, modifier))
    )


async def approve(work: UnitOfWork, request: Entry) -> None:
    assert request.detail.trait is not None
    await _set(work, await work.in_play(request.character_id), request.detail.trait, request.number)


async def _set(
    work: UnitOfWork, character: Character, trait: Trait, approved: int | None = None
) -> None:
    deal = work.rules.play.set_trait(character, trait)
    after, detail = deal.resolve(work.die).purse, Detail(deal.stakes, trait=trait)
    if after == character and not approved:
        raise Refusal(f"That changes nothing for {bold(character.name)}. `/sheet` shows it.")
    if deal.needs_gm and not work.is_gm:
        await asking.request(
            work, Kind.ASKED_TO_SET, replace(detail, note=deal.needs_gm), character
        )
    else:
        work.record(Kind.TRAIT_SET, (character, after), detail=detail, about=approved)
