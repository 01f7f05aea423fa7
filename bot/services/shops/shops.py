"""Making, changing, opening and deleting shops."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.entry import Detail
from bot.model.ids import WHOLE_SERVER
from bot.model.kinds import Kind
from bot.model.shop import MAIN_SHOP, CatalogName, Restock, Shop
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import restocking, shelves
from bot.store.writes import Encoded
from bot.text import bold, checked_name, count, fold, plain


@dataclass(frozen=True, kw_only=True)
class ShopSettings:
    """What the GM gave. None leaves a setting as it is."""

    name: str | None = None
    place: tuple[int, str] | None = None  # Its id and name.
    everywhere: bool = False
    catalog: CatalogName | None = None
    markup: int | None = None
    restock: Restock | None = None
    rotate: int | None = None


async def _configure(work: UnitOfWork, old: Shop, wish: ShopSettings) -> Shop:
    place_id = wish.place[0] if wish.place else WHOLE_SERVER if wish.everywhere else old.place_id
    new = replace(
        old,
        name=checked_name(wish.name or old.name),
        place_id=place_id,
        catalog=wish.catalog or old.catalog,
        markup=old.markup if wish.markup is None else wish.markup,
        restock=wish.restock or old.restock,
        rotate=old.rotate if wish.rotate is None else wish.rotate,
    )
    for other in work.campaign.shops:
        if other.id != new.id and fold(other.name) == fold(new.name):
            raise Refusal(f"There is already a shop called {bold(other.name)}. Pick another name.")
    if wish.place:
        there = await work.at(work.caller.channels.places_of(place_id))
        if there.is_saved and there.campaign.id != work.campaign.id:
            raise Refusal(
                f"<#{place_id}> belongs to {bold(there.campaign.name)}, so nobody could shop "
                "there. Pick a `channel` where this campaign is played."
            )
    if new.restock != old.restock:
        timeless = replace(new, restock_at=None)
        due = restocking.next_restock(timeless, work.caller.now, work.campaign.timezone)
        new = replace(new, restock_at=due)
    work.save(work.campaign.with_shop(new := await restocking.draw(work, new, new.offered)))
    if new.catalog != old.catalog:
        await shelves.require_room(work)
    return new


def _describe(shop: Shop, wish: ShopSettings) -> str:
    facts = [
        f"sells in #{wish.place[1]}" if wish.place else "",
        "" if shop.place_id else "sells everywhere",
        "" if shop.catalog == "none" else f"has the {shop.catalog} catalog",
        f"has a markup of {shop.markup:+}" if shop.markup else "",
        {"never": "", "session": "restocks each session"}.get(
            shop.restock, f"restocks {shop.restock}"
        ),
        f"offers {count(shop.rotate, 'item')} at a time" if shop.rotate else "",
    ]
    return " ".join(f"It {fact}." for fact in facts if fact)


def _tell(work: UnitOfWork, shop: Shop, *notes: str) -> str:
    """Returns what to tell the GM in private, if this channel cannot see the shop's."""
    channels = work.caller.channels
    public = channels.includes(channels.audience_of(shop.place_id), work.audience)
    work.announce(filter(None, notes), public=public)
    return "" if public else plain(" ".join(notes))


async def create(work: UnitOfWork, wish: ShopSettings) -> str:
    work.require_gm()
    if len(work.campaign.shops) >= limits.SHOPS:
        raise Refusal(f"The limit is {limits.SHOPS} shops. `/gm shop delete` makes room.")
    shop = await _configure(work, Shop(work.next_number, ""), wish)
    empty = "It is empty until a GM fills it with /gm catalog." if shop.catalog == "none" else ""
    return _tell(work, shop, f"A new shop opens: {shop.name}.", _describe(shop, wish), empty)


async def edit(work: UnitOfWork, name: str, wish: ShopSettings) -> str:
    work.require_gm()
    old = shelves.shop_named(work, name, "name")
    if (new := await _configure(work, old, wish)) == old:
        raise Refusal(f"That changes nothing about {bold(old.name)}. Give a new value to set.")
    renamed = f"is now called {new.name}" if new.name != old.name else "has changed"
    return _tell(work, new, f"{old.name} {renamed}.", _describe(new, wish))


async def set_open(work: UnitOfWork, name: str, is_open: bool) -> str:
    work.require_gm()
    shop, state = shelves.shop_named(work, name, "name"), "open" if is_open else "closed"
    if shop.is_open == is_open:
        raise Refusal(f"{bold(shop.name)} is already {state}. `/gm party` lists the shops.")
    work.save(work.campaign.with_shop(replace(shop, is_open=is_open)))
    return _tell(work, shop, f"{shop.name} is now {state}.")


async def restock(work: UnitOfWork, name: str) -> str:
    work.require_gm()
    shop = shelves.shop_named(work, name, "name")
    public = shop.sells_in(work.caller.places)
    await restocking.restock(work, shop, public=public)
    return "" if public else f"{bold(shop.name)} is restocked."


async def post_front(work: UnitOfWork, name: str) -> None:
    work.require_gm()
    shop = shelves.shop_named(work, name, "name")
    if shop.place_id and shop.place_id not in work.caller.places:
        raise Refusal(f"{bold(shop.name)} sells only in <#{shop.place_id}>. Post its front there.")
    work.record(
        Kind.SHOP_SHOWN, detail=Detail(shop.name, shop_id=shop.id, places=work.caller.places)
    )


async def behind_front(context: Context, number: int) -> str:
    """The name of the shop that a shop front is for."""
    front = await context.records.entry(number)
    shop = context.campaign.shop(front.detail.shop_id) if front else None
    if shop is None:
        raise Refusal("That shop is gone. `/shop` shows what is sold here.")
    return shop.name


async def ask_to_delete(context: Context, name: str) -> Shop:
    context.require_gm()
    shop = shelves.shop_named(context, name, "name")
    if shop.id == MAIN_SHOP:
        raise Refusal(f"A campaign keeps its first shop. `/gm shop close` shuts {bold(shop.name)}.")
    items = count(await shelves.size(context, shop), "item")
    question = f"Delete {bold(shop.name)}, with its {items}? You get an export of them first."
    context.ask(f"{question} Owners keep what they bought.", "Delete")
    return shop


async def delete(work: UnitOfWork, shop: Shop, rows: list[Encoded]) -> str:
    """`rows` delete its listings."""
    work.require_gm()
    if work.campaign.shop(shop.id) != shop:
        raise Refusal("The shop changed while it was being exported, so it was kept. Try again.")
    work.writes.add_bulk(rows)
    for request in await work.records.waiting():
        if request.detail.listed and request.detail.shop_id == shop.id:
            work.lapse(request, "Its shop is gone.")
    others = tuple(other for other in work.campaign.shops if other.id != shop.id)
    work.save(replace(work.campaign, shops=others))
    return _tell(work, shop, f"{shop.name} is gone for good.")
