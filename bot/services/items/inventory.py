"""A character's own items: giving, dropping, noting and reading them."""

from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace

from bot import limits
from bot.catalog import bundled
from bot.catalog.item import Item, ItemDetail
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.holdings import Holding, ItemInfo, spelled_as_in
from bot.model.kinds import Kind
from bot.model.shop import CatalogName
from bot.rules.scale import Scale
from bot.services.core import guards
from bot.services.core.context import Context
from bot.services.core.guards import CLEAR
from bot.services.core.names import held, not_held, pick, which
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import shelves
from bot.text import bold, checked, fold


def receive(character: Character, holdings: list[Holding]) -> Character:
    return character.with_items(*(spelled_as_in(character.items, each) for each in holdings))


def part_with(
    character: Character, typed: str, quantity: int
) -> tuple[Character, list[Holding], Detail]:
    """The character without that many of an item, what they gave up, and the words for it."""
    picked = pick(character.name, character.items, typed, quantity)
    detail = Detail(picked[0].name, quantity=quantity, note=which(character.items, picked))
    return character.with_items(*(-holding for holding in picked)), picked, detail


async def give(work: UnitOfWork, item: str, to: str, quantity: int, character: str | None) -> None:
    giver = await work.character(character)
    receiver = await work.anyone(to, "to")
    if receiver.id == giver.id:
        raise Refusal(f"{bold(giver.name)} already has it. Name another character in `to`.")
    guards.require_free_to_trade(work, giver)
    guards.require_unfrozen(work, receiver)
    for party in (giver, receiver):
        guards.require_in_play(work, party)
    after, gifts, detail = part_with(giver, item, quantity)
    work.record(Kind.GAVE, (giver, after), (receiver, receive(receiver, gifts)), detail=detail)


async def drop(work: UnitOfWork, item: str, quantity: int, character: str | None) -> None:
    owner = await work.character(character)
    guards.require_unfrozen(work, owner)
    after, _, detail = part_with(owner, item, quantity)
    work.record(Kind.DROPPED, (owner, after), detail=detail)


async def note(work: UnitOfWork, item: str, text: str, character: str | None) -> str:
    """A note is private, and is on every one of the item that the character has."""
    owner = await work.character(character)
    text = "" if text == CLEAR else checked(text, "note", limits.DESCRIPTION_LENGTH)
    if not (stacks := held(owner.items, item)):
        raise not_held(owner.name, owner.items, item)
    name = stacks[0].name
    if all(stack.note == text for stack in stacks):
        raise Refusal(f"That changes nothing about {bold(name)}. `/item show` has its note.")
    after = owner.with_items(
        *(-each for each in stacks), *(replace(each, note=text) for each in stacks)
    )
    work.record(Kind.NOTED, (owner, after), detail=Detail(name), public=False)
    return f"The note on {bold(name)} is {'saved' if text else 'gone'}. `/item show` has the rest."


@dataclass(frozen=True)
class Described:
    holding: Holding
    info: ItemInfo
    for_gms: tuple[ItemDetail, ...]


def _from_a_bundle(context: Context, key: str) -> Item | None:
    names = [*(shop.catalog for shop in context.campaign.shops), *get_args(CatalogName)]
    found = (bundled.items(name, context.rules.scale).get(key) for name in names)
    return next(filter(None, found), None)


async def show(context: Context, item: str, character: str | None) -> tuple[Scale, list[Described]]:
    """Each stack of an item. One that came with no words of its own takes those on show."""
    owner = await context.character(character, retired=True)
    if not (stacks := held(owner.items, item)):
        raise not_held(owner.name, owner.items, item)
    key, is_gm = fold(stacks[0].name), context.is_gm
    shops = context.campaign.shops if is_gm else shelves.shops_here(context)
    offers = (await shelves.find(context, shops, [key], hidden=is_gm, whole=is_gm)).get(key)
    listed = offers[0].item if offers else None
    for_gms = tuple(d for d in listed.details if d.gm_only) if listed and is_gm else ()
    is_edited = bool(offers and offers[0].listing and offers[0].listing.edits)
    described = []
    for stack in stacks:
        info = stack.info or ItemInfo()
        source = listed
        if not stack.info and (is_edited or not listed):  # They got it as it was bundled.
            source = _from_a_bundle(context, key)
        if source and not (info.description or info.details):
            details = tuple(detail for detail in source.details if not detail.gm_only)
            price = info.price or (source.price if source.cost == stack.cost else None)
            info = ItemInfo(source.description, details, price)
        described.append(Described(stack, info, for_gms))
    return context.rules.scale, described
