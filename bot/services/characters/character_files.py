"""A character as a file: exporting one, and bringing one in."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bot import limits
from bot.catalog.files.guards import decode_text
from bot.catalog.item import KitItem
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.holdings import Holding, Holdings, ItemInfo, changed, merge
from bot.rules import debt
from bot.rules.procedure import Feature
from bot.rules.purse import Calendar, Debt, Level, Lifestyle, Moment, Purse, Resource, Words
from bot.rules.rulesets import highest_wealth
from bot.services.characters import characters, creator_files
from bot.services.characters.traits import TAG_LENGTH
from bot.services.core import documents, guards
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import kits
from bot.text import checked, checked_name

VERSION = 2
WHAT = "character file"
MOST_TRAITS = 25


class Owed(Struct, omit_defaults=True):
    item: Words
    since: Moment
    earned: bool = False
    generous: bool = False
    favour: bool = False


class CharacterFile(Struct):
    """Version 1 ends at `items`."""

    format: str
    version: int
    name: str
    wealth: Level
    income: Level
    default_wealth: bool = False
    lifestyle: Lifestyle = "at"
    creation_wealth: Level | None = None
    debt: Owed | None = None
    strain: Level = 0
    items: Holdings = ()
    scale: str = "levels"
    unpaid: Owed | None = None
    frozen: bool = False
    income_set: bool = False
    destitute: bool = False
    kit: str = ""
    resources: Annotated[dict[str, Resource], Meta(max_length=MOST_TRAITS)] = {}
    tags: Annotated[dict[str, Annotated[int, Meta(ge=-4, le=4)]], Meta(max_length=MOST_TRAITS)] = {}
    own: Annotated[
        dict[str, Annotated[int, Meta(ge=-999, le=999)]], Meta(max_length=MOST_TRAITS)
    ] = {}


class Draft(Struct, frozen=True):
    detail: Detail  # As a request to create them.
    scale: str
    kit_contents: tuple[KitItem, ...] = ()  # Still to be unpacked from this campaign's shops.


def _debt(owed: Owed | None) -> Debt | None:
    if owed is None:
        return None
    item = checked(owed.item, "name of the debt", limits.REASON_LENGTH)
    return Debt(item, owed.since, 0, 0, 0, owed.earned, owed.generous, owed.favour)


def _owed(debt: Debt | None) -> Owed | None:
    if debt is None:
        return None
    return Owed(
        debt.item[: limits.REASON_LENGTH], debt.since, debt.earned, debt.generous, debt.favour
    )


def _purse(file: CharacterFile) -> Purse:
    if file.unpaid and (file.debt or file.creation_wealth is not None):
        raise Refusal("In that file an open payment goes with a debt or with creation. It cannot.")
    return Purse(
        file.wealth,
        file.income,
        file.lifestyle,
        file.default_wealth,
        pool=file.creation_wealth,
        debt=_debt(file.debt),
        unpaid=_debt(file.unpaid),
        strain=file.strain,
        income_set=file.income_set,
        destitute=file.destitute,
        kit=checked(file.kit, "kit's name", limits.NAME_LENGTH),
        resources={_label(name): replace(r, strain_month=0) for name, r in file.resources.items()},
        tags={_label(name): steps for name, steps in file.tags.items() if steps},
        own={_label(name): value for name, value in file.own.items()},
    )


def _label(name: str) -> str:
    return checked(name, "name of a tag or Resource", TAG_LENGTH, required=True)


def _tidied(item: Holding) -> Holding:
    if item.quantity < 1:
        raise Refusal("Each item in the file needs a quantity of 1 or more.")
    info, longest = item.info, limits.DESCRIPTION_LENGTH
    if info:
        details = tuple(replace(d, label=checked_name(d.label, "detail")) for d in info.details)
        info = ItemInfo(checked(info.description, "description", longest), details, info.price)
    name, note = checked_name(item.name, "item name"), checked(item.note, "note", longest)
    return replace(item, name=name, info=info, note=note)


def parse(data: bytes) -> Draft:
    text = decode_text(data)
    if documents.version_of(text, documents.CHARACTER_FORMAT, VERSION, WHAT):
        file = documents.decode(text, CharacterFile, WHAT)
        draft = Draft(
            Detail(file.name, purse=_purse(file), items=file.items, frozen=file.frozen), file.scale
        )
    else:
        detail, kit_contents = creator_files.read(text)
        draft = Draft(detail, creator_files.SCALE, kit_contents)
    name = checked_name(draft.detail.name)
    items = changed((), merge(map(_tidied, draft.detail.items)), name)  # Refuses past a limit.
    return replace(draft, detail=replace(draft.detail, name=name, items=items))


async def bring_in(work: UnitOfWork, draft: Draft, name: str | None) -> None:
    rules, detail = work.rules, draft.detail
    assert detail.purse is not None
    if draft.scale != rules.scale.name:
        raise Refusal(
            f"That character is from a game whose Wealth is on another scale than `{rules.name}`. "
            "Make a new one here, or have a GM create a campaign for that game with "
            "`/gm campaign create`."
        )
    top, purse = highest_wealth(rules), detail.purse
    if max(purse.wealth, purse.income, purse.strain, purse.pool or 0) > top:
        raise Refusal(f"In that file a value is past the top of the scale, which is {top}.")
    if any(item.cost not in rules.scale.costs for item in detail.items):
        raise Refusal(f"In that file an item costs more than {rules.scale.costs[-1]}, the most.")
    if purse.unpaid and not rules.has(Feature.DEBT):
        purse = debt.take_debt(purse)
    name = checked_name(name or detail.name)
    items = changed(detail.items, await kits.unpack(work, draft.kit_contents, by_gm=False), name)
    detail = replace(detail, name=name, purse=rules.adopt(purse, Calendar()), items=items)
    await characters.propose(work, detail, "it comes from a file")


def to_file(campaign: Campaign, character: Character) -> bytes:
    who = character.carried(campaign.calendar, Calendar())
    file = CharacterFile(
        documents.CHARACTER_FORMAT,
        VERSION,
        who.name,
        who.wealth,
        who.income,
        who.default_wealth,
        who.lifestyle,
        who.pool,
        _owed(who.debt),
        who.strain,
        merge(who.items),
        campaign.rule_set.scale.name,
        _owed(who.unpaid),
        who.frozen,
        who.income_set,
        who.destitute,
        who.kit,
        who.resources,
        who.tags,
        who.own,
    )
    return msgspec.json.format(msgspec.json.encode(file))


async def export(context: Context, character: str | None) -> tuple[str, bytes]:
    """The character's name, and their file."""
    who = await context.character(character, retired=True)
    guards.require_paid_up(who)
    return who.name, to_file(context.campaign, who)
