"""Starting kits: which a campaign has, a GM's changes to them, and what is inside."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot import limits
from bot.catalog import bundled
from bot.catalog.item import Kit, KitItem
from bot.errors import Refusal
from bot.model.campaign import Campaign, first_shop
from bot.model.character import Character
from bot.model.holdings import Holding, ItemInfo
from bot.model.kinds import TRADES
from bot.services.core.context import Context
from bot.services.core.names import PICK_ONE, one_of
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import item_lists, shelves
from bot.store.records import Records
from bot.text import checked_name, clip, count, fold

_REMARK = re.compile(r"(.+?) \((.+?)\)")
_FLAVOUR = re.compile(r" \(flavou?r\)$", re.IGNORECASE)
_SLASH = re.compile(" ?/ ?")
_ARTICLE = re.compile(r"^(?:an?|the|one) ", re.IGNORECASE)


def _bundled(campaign: Campaign) -> dict[str, Kit]:
    return dict(bundled.kits(campaign.catalog)) if campaign.rule_set.bundled_kits else {}


async def every(campaign: Campaign, records: Records) -> list[Kit]:
    """By level, a GM's first. One replaces a bundled kit of its name, or if empty removes it."""
    own = {fold(kit.name): kit for kit in await records.kits()}
    kits = own | {key: kit for key, kit in _bundled(campaign).items() if key not in own}
    return sorted((kit for kit in kits.values() if kit.items), key=lambda kit: kit.level)


async def within_reach(campaign: Campaign, records: Records, character: Character) -> list[Kit]:
    """The best first. Where there is no creation shopping, the first trade ends the chance."""
    levels = campaign.rule_set.kit_levels(character)
    if character.retired or not levels:
        return []
    # Only the ledger knows of trades from before the rules were these.
    if not character.in_creation and (
        character.traded or await records.latest(character.id, 1, standing=TRADES)
    ):
        return []
    reachable = [kit for kit in await every(campaign, records) if kit.level in levels]
    return sorted(reachable, key=lambda kit: -kit.level)


def after_trading(context: Context, character: Character) -> Character:
    return character if context.rules.creation else replace(character, traded=True)


async def named(context: Context, typed: str) -> Kit:
    kits = {kit.name: kit for kit in await every(context.campaign, context.records)}
    return kits[one_of(typed, kits, "There is no kit called {}.", PICK_ONE, "name")]


def _names(written: str) -> list[str]:
    """What a kit may mean by "a pocketknife (Switchblade)", the likeliest first."""
    remark = _REMARK.match(written)
    names = [written, *(reversed(remark.groups()) if remark else ())]
    keys = [fold(spelling) for name in names for spelling in (name, _ARTICLE.sub("", name))]
    return [*keys, *(_SLASH.sub(spaced, key) for key in keys for spaced in ("/", " / "))]


def is_bundled(campaign: Campaign, kit: Kit) -> bool:
    return _bundled(campaign).get(fold(kit.name)) == kit


async def unpack(context: Context, contents: Sequence[KitItem], *, by_gm: bool) -> list[Holding]:
    """As bought items. One that no shop lists is a keepsake of cost 0.

    Only a kit that a GM made can hold what a player here could not see in a shop.
    """
    keys, campaign = {key for item in contents for key in _names(item.name)}, context.campaign
    shops = (
        campaign.shops if by_gm else (*shelves.shops_here(context), first_shop(campaign.catalog))
    )
    found = await shelves.find(context, shops, keys, hidden=by_gm, whole=True)
    holdings = []
    for item in contents:
        offer = next((found[key][0] for key in _names(item.name) if key in found), None)
        name = clip(item.name[0].upper() + _FLAVOUR.sub("", item.name[1:]), limits.NAME_LENGTH)
        holding = Holding(name, 0, False, item.quantity, ItemInfo())
        if offer:
            holding = offer.holding(item.quantity)
        if item.price:
            written = item.price if item.price.text else None  # Or it only stands for a cost.
            holding = holding.at_cost(context.rules.scale.cost_of(item.price), written)
        holdings.append(holding)
    return holdings


async def put(work: UnitOfWork, kits: Iterable[Kit]) -> None:
    """Add kits, or replace those of the same names."""
    work.save(work.campaign)
    work.outdated.everything()  # A welcome may offer kits.
    for kit in kits:
        work.writes.kit(work.campaign.id, kit.name, kit)
    if (held := sum(bool(kit.items) for kit in await work.records.kits())) > limits.KITS:
        raise Refusal(
            f"That would make {held} kits; the limit is {limits.KITS}. `/gm kit remove` makes room."
        )


async def add(work: UnitOfWork, name: str, items: str, level: int) -> str:
    work.require_gm()
    name, read = checked_name(name), await item_lists.read(work, items)
    contents = tuple(KitItem(each.holding.name, each.holding.quantity, each.price) for each in read)
    known = any(fold(kit.name) == fold(name) for kit in await every(work.campaign, work.records))
    await put(work, [Kit(name, work.rules.allow(level), contents)])
    what = "The starting kit is changed" if known else "A new starting kit"
    work.announce([f"{what}: {name} (level {level}, {count(len(contents), 'item')})."])
    keepsakes = ", ".join(each.holding.name for each in read if not each.has_cost)
    return keepsakes and f"No shop lists these, so each is a keepsake of cost 0: {keepsakes}."


async def remove(work: UnitOfWork, name: str) -> None:
    work.require_gm()
    kit = await named(work, name)
    work.announce([f"The starting kit {kit.name} is no longer offered."])
    work.outdated.everything()
    emptied = Kit(kit.name, 0, ()) if fold(kit.name) in _bundled(work.campaign) else None
    work.writes.kit(work.campaign.id, kit.name, emptied)
