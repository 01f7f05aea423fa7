"""A character as a file: our own export, and that of 20 Below's character creator."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bot import limits
from bot.catalog.files.guards import decode_text
from bot.catalog.item import Cost
from bot.errors import Refusal
from bot.model.character import Character, Holding, merge
from bot.model.entry import Detail
from bot.rules.purse import Debt, Level, Lifestyle, Moment, Purse, Tally
from bot.rules.twenty_below.creation import DEFAULT_POOL
from bot.services.characters import characters
from bot.services.core import documents
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.trade import orders
from bot.text import checked_name, fold, tidy

VERSION = 1
WHAT = "character file"


class Owed(Struct):
    item: Annotated[str, Meta(max_length=limits.REASON_LENGTH)]
    since: Moment


class CharacterFile(Struct):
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
    items: tuple[Holding, ...] = ()


class Gear(Struct):
    name: str
    wealth: Cost


class Kit(Struct):
    name: str
    level: Cost


class Flaw(Struct):
    name: str = ""


class Resources(Struct, rename="pascal"):
    wealth: Level = 0


class Created(Struct, rename="camel"):
    """The keys that we read from the character creator's export."""

    name: str
    resources: Resources
    resource_penalties: Resources | None = None
    resource_zeroed: dict[str, Any] = {}
    flaws: list[Flaw | str] = []
    gear_purchases: list[Gear] = []
    creation_wealth_loss: Tally = 0
    everyman_gear_package: Kit | None = None


def _from_creator(made: Created) -> CharacterFile:
    wealth = made.resources.wealth
    flaws = {fold(flaw if isinstance(flaw, str) else flaw.name) for flaw in made.flaws}
    destitute = "destitute" in flaws
    pool = 0 if destitute else wealth or DEFAULT_POOL  # Wealth 0 means that none was bought.
    penalty = made.resource_penalties.wealth if made.resource_penalties else 0
    gear = [Holding(item.name, item.wealth, found=False) for item in made.gear_purchases]
    if kit := made.everyman_gear_package:
        gear.append(Holding(kit.name, kit.level, found=False))
    return CharacterFile(
        documents.CHARACTER_FORMAT,
        VERSION,
        made.name,
        wealth,
        income=wealth,
        default_wealth=not wealth and not destitute,
        creation_wealth=max(0, pool - made.creation_wealth_loss),
        strain=wealth if made.resource_zeroed.get("Wealth") else penalty,
        items=tuple(gear),
    )


def parse(data: bytes) -> Detail:
    """The character that a file describes, as a request to create them."""
    text = decode_text(data)
    if documents.is_format(text, documents.CHARACTER_FORMAT, VERSION, WHAT):
        sheet = documents.decode(text, CharacterFile, WHAT)
    else:
        sheet = _from_creator(documents.decode(text, Created, "Tabkeeper or 20 Below character"))
    name = checked_name(sheet.name)
    if any(item.quantity < 1 for item in sheet.items):
        raise Refusal("Each item in the file needs a quantity of 1 or more.")
    items = merge(replace(item, name=checked_name(item.name, "item name")) for item in sheet.items)
    Character(0, 0, id=0, owner_id=0, name=name).with_items(*items)  # Refuses past a limit.
    purse = Purse(
        sheet.wealth,
        sheet.income,
        sheet.lifestyle,
        sheet.default_wealth,
        pool=sheet.creation_wealth,
        debt=Debt(tidy(sheet.debt.item), sheet.debt.since, 0, 0) if sheet.debt else None,
        strain=sheet.strain,
    )
    return Detail(name, purse=purse, items=items)


async def bring_in(work: UnitOfWork, draft: Detail, name: str | None) -> None:
    assert draft.purse is not None
    rules = work.campaign.rule_set
    purse = rules.adopt(draft.purse, work.campaign.calendar)
    rules.allow(purse.wealth)
    draft = replace(draft, name=checked_name(name or draft.name), purse=purse)
    await characters.propose(work, draft, "it comes from a file")


async def export(context: Context, character: str | None) -> tuple[str, bytes]:
    """The character's name, and their file."""
    who = await context.character(character, retired=True)
    orders.require_paid_up(who)
    sheet = CharacterFile(
        documents.CHARACTER_FORMAT,
        VERSION,
        who.name,
        who.wealth,
        who.income,
        who.default_wealth,
        who.lifestyle,
        who.pool,
        Owed(who.debt.item, who.debt.since) if who.debt else None,
        who.strain_now(context.campaign.calendar),
        who.items,
    )
    return who.name, msgspec.json.format(msgspec.json.encode(sheet))
