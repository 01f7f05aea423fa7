"""Taking a starting kit."""

from msgspec.structs import replace

from bot.catalog.item import Kit
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.kinds import Kind
from bot.services.core import guards
from bot.services.core.context import Context
from bot.services.core.names import PICK_ONE
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.items.inventory import receive
from bot.services.shops import kits
from bot.text import bold


async def choices(context: Context, character: Character) -> list[Kit]:
    """The kits that a character may take, or the refusal that says why there are none."""
    if reachable := await kits.within_reach(context.campaign, context.records, character):
        return reachable
    who, levels = bold(character.name), context.rules.kit_levels(character)
    if character.kit:
        raise Refusal(f"{who} has already taken {bold(character.kit)}, and each gets one kit.")
    if levels and not any(
        k.level in levels for k in await kits.every(context.campaign, context.records)
    ):
        raise Refusal(f"No kit is within {who}'s reach. A GM adds one with `/gm kit add`.")
    when = "in creation" if context.rules.creation else "before a first purchase or sale"
    raise Refusal(f"It is too late for {who}: a kit is taken {when}. `/shop` has the rest.")


async def take(work: UnitOfWork, name: str, character: str | None) -> None:
    await take_for(work, (await work.character(character)).id, name)


async def take_for(work: UnitOfWork, character_id: int, name: str) -> None:
    taker = await work.in_play(character_id)
    guards.require_unfrozen(work, taker)
    reachable, kit = await choices(work, taker), await kits.named(work, name)
    if kit not in reachable:
        top = reachable[0].level
        why = (
            "is for the Destitute"
            if kit.level < top
            else f"is out of reach: theirs go up to level {top}"
        )
        raise Refusal(f"{bold(kit.name)}, at level {kit.level}, {why}. {PICK_ONE}")
    kitted = replace(taker, kit=kit.name)
    for holding in await kits.unpack(
        work, kit.items, by_gm=not kits.is_bundled(work.campaign, kit)
    ):
        kitted = receive(kitted, [holding])
    work.record(Kind.TOOK_KIT, (taker, kitted), detail=Detail(kit.name))
