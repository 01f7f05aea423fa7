"""Taking back a character's latest action, and putting it back again. Each is a new entry."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.entry import Detail, Entry
from bot.model.holdings import merge
from bot.model.kinds import ACTIONS, PAYMENTS, Kind
from bot.rules.procedure import Feature
from bot.services.characters import membership
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops import shelves
from bot.text import bold, count, fold

SEARCHED = 1_000  # How far back to look for the entry that stands in the way.
REDOABLE = 25  # How many undos in a row can be put back.
ELSE = "`/gm adjust` sets things right by hand."


async def undo(work: UnitOfWork, character: str) -> None:
    work.require_gm()
    target = await work.character(character, retired=True)
    entries = await _latest_action(work, target)
    first = entries[0]
    for effect in first.effects:
        if effect.character_id != target.id:
            await _require_independent(work, first, effect)
            await _ask_before_naming(work, effect.character_id)
    if first.kind is Kind.REDACTED and any(item.quantity < 0 for item in first.effects[0].items):
        work.ask(
            f"Entry #{first.number} is a gift to a character who has since been erased, and who "
            f"may have passed it on. Give it back to {bold(target.name)} all the same?",
            "Undo it",
        )
    purchases = sum(entry.kind not in PAYMENTS for entry in entries)
    detail = Detail(
        count(purchases, "item") if purchases > 1 else first.detail.name,
        quantity=first.detail.quantity,
        undid=first.kind,
    )
    if not work.may_repeat(first):
        detail = Detail(undid=first.kind)
    earlier = dict(work.campaign.redoable)
    try:
        done = await _reverse(work, Kind.UNDONE, entries, detail)
    except Refusal as cause:
        raise Refusal(f"Entry #{first.number} cannot be undone. {cause} {ELSE}") from None
    await _mark(work, entries, done.number)
    if first.kind is Kind.CHECK_CALLED:
        work.stop_waiting(first.number)
    stacks = {i: (*earlier.get(i, ()), done.number)[-REDOABLE:] for i in done.character_ids}
    work.save(replace(work.campaign, redoable=work.campaign.redoable | stacks))


async def redo(work: UnitOfWork, number: int) -> None:
    work.require_gm("redo that")
    undone = await work.records.entry(number)
    if not (undone and undone.effects and work.campaign.can_redo(number, undone.character_ids)):
        raise Refusal(f"Something has happened to that character since the undo. {ELSE}")
    entries, earlier = await work.records.undone_by(undone), dict(work.campaign.redoable)
    detail = Detail(undone.detail.name, quantity=undone.detail.quantity, undid=undone.detail.undid)
    done = await _reverse(work, Kind.REDONE, [undone], detail)
    work.writes.entry(work.campaign.id, replace(undone, undone_by=done.number))
    await _mark(work, entries, None)
    if entries[0].kind is Kind.CHECK_CALLED:
        work.wait_on(entries[0].number, work.characters[done.character_ids[0]].owner_id)
    stacks = {i: earlier[i][:-1] for i in done.character_ids if earlier[i][:-1]}
    work.save(replace(work.campaign, redoable=work.campaign.redoable | stacks))


async def _latest_action(work: UnitOfWork, target: Character) -> list[Entry]:
    """Oldest first. A payment goes with its purchase, and a purchase with its whole check-out."""
    calls = [e for e in await work.records.waiting() if e.kind is Kind.CHECK_CALLED]
    candidates = [call for call in calls if call.character_id == target.id]
    candidates += await work.records.latest(target.id, 1, standing=ACTIONS)
    if not candidates:
        raise Refusal(
            f"{bold(target.name)} has nothing left to undo. `/character retire` removes them."
        )
    latest = max(candidates, key=lambda entry: entry.number)
    paid_for = await work.records.entry(latest.about) if latest.kind in PAYMENTS else None
    last = paid_for if paid_for and paid_for.kind is Kind.BOUGHT else latest
    entries = [last]
    if first := last.detail.part_of:
        bought = await work.records.entries_numbered(range(first, last.number + 1))
        entries = [each for each in bought if each.detail.part_of == first and not each.undone_by]
    if last is latest:
        return entries
    taken_back = (-item for entry in entries for item in entry.effects[0].items)
    still_held = all(left.quantity > 0 for left in merge([*target.items, *taken_back]))
    return [*entries, latest] if still_held else [latest]


async def _reverse(work: UnitOfWork, kind: Kind, entries: Sequence[Entry], detail: Detail) -> Entry:
    """Record the opposite of these entries, for characters, containers and failed sales."""
    ids = list(dict.fromkeys(i for entry in entries for i in entry.character_ids))
    before = await work.records.characters(ids)
    after, transfers, failed_sales = dict(before), [], Counter[str]()
    since = work.campaign.session.entry if work.campaign.session else 0
    for entry in reversed(entries):
        for effect in entry.effects:
            now = after[effect.character_id]
            spent = effect.after.get("pool") is not None
            after[now.id] = work.rules.reverse(
                now, effect.reversed().apply(now), spent, work.campaign.calendar
            )
        for transfer in entry.detail.transfers:
            container = await work.records.container(transfer.container_id)
            transfers.append(work.transfer(container, (-transfer).items))
        if entry.number > since:  # A new session has forgotten the rest.
            failed_sales.subtract(entry.detail.failed_sales)
    switches = []
    for new in after.values():
        if new.unpaid and not (work.campaign.can_hold(new) and work.rules.has(Feature.DEBT)):
            raise Refusal("That would reopen a payment choice, which they cannot now have.")
        switches.append(await membership.make_way(work, before[new.id], new))
    note = " ".join(filter(None, switches))
    detail = replace(detail, note=note, transfers=tuple(transfers), failed_sales=dict(failed_sales))
    steps = [(before[i], after[i]) for i in ids]
    return work.record(kind, *steps, detail=detail, about=entries[0].number)


async def _mark(work: UnitOfWork, entries: Sequence[Entry], undone_by: int | None) -> None:
    """Mark entries as undone or standing, with their stock and each message that shows them."""
    for entry in entries:
        work.writes.entry(work.campaign.id, replace(entry, undone_by=undone_by))
        if entry.detail.from_stock:
            await _move_stock(work, entry, entry.detail.quantity * (1 if undone_by else -1))
        recap = await work.records.session_start(entry.session, entry.number)
        work.outdated.topics.update(filter(None, [entry.number, entry.about, recap]))


async def _move_stock(work: UnitOfWork, purchase: Entry, change: int) -> None:
    detail = purchase.detail
    if (shop := work.campaign.shop(detail.shop_id)) is None:
        return
    listing = await work.records.listing_with(detail.serial)
    if not detail.serial:  # Format 1 stored only the name.
        offers = await shelves.find(work, [shop], [fold(detail.name)], hidden=True, whole=True)
        listing = next((each[0].listing for each in offers.values()), None)
    if listing is None or (stock := listing.item(shop, work.rules.scale).stock) is None:
        return
    if shop.restocked > purchase.number and listing.full is not None:
        return  # A restock has already replaced what it took.
    if stock + change < 0:
        raise Refusal(f"{bold(listing.name)} has sold out since. {ELSE}")
    work.move_stock(listing, min(limits.QUANTITY, stock + change))


async def _ask_before_naming(work: UnitOfWork, character_id: int) -> None:
    other = await work.records.character(character_id)
    if other and not await work.known_to(work.audience, [other]):
        work.ask(
            f"That undo names {bold(other.name)}, whom not everyone here has met.", "Undo it here"
        )


async def _require_independent(work: UnitOfWork, shared: Entry, effect: Effect) -> None:
    """Refuse if the other character has since done something that rests on a gift or on help."""
    other = await work.records.character(effect.character_id)
    assert other is not None
    without = Counter({holding.stack: holding.quantity for holding in other.items})
    without.subtract({holding.stack: holding.quantity for holding in effect.items})
    for entry in await work.records.latest(other.id, SEARCHED, standing=ACTIONS):
        if entry.number <= shared.number:
            return
        for later in (each for each in entry.effects if each.character_id == other.id):
            gone = [item for item in later.items if item.quantity < 0 and without[item.stack] < 0]
            if gone or later.after.keys() & effect.after.keys():
                what = f"parted with {bold(gone[0].name)}" if gone else "has another Wealth since"
                raise Refusal(
                    f"Entry #{shared.number} cannot be undone, because entry #{entry.number} "
                    f"depends on it: {bold(other.name)} {what}. Undo theirs first."
                )
            without.subtract({item.stack: item.quantity for item in later.items})
