"""Taking back a character's latest action, as a new ledger entry."""

from collections import Counter

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.campaign import Member
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.entry import ACTIONS, PAYMENTS, Detail, Entry, Kind
from bot.services.characters import characters
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold, fold

SEARCHED = 1_000  # How far back to look for the entry that stands in the way.
ELSE = "`/gm adjust` sets things right by hand."


async def undo(work: UnitOfWork, character: str) -> None:
    work.require_gm()
    target = await work.character(character, retired=True)
    latest = await work.records.latest(target.id, 1, standing=ACTIONS)
    if not latest:
        raise Refusal(
            f"{bold(target.name)} has nothing left to undo. `/character retire` removes them."
        )
    entries = await _whole_action(work, target, latest[0])
    action = entries[-1]
    before = await work.records.characters(effect.character_id for effect in action.effects)
    after = dict(before)
    for effect in action.effects:
        if effect.character_id != target.id:
            await _require_independent(work, action, effect, before[effect.character_id])
    for entry in entries:
        for effect in entry.effects:
            try:
                after[effect.character_id] = _taken_back(work, effect, after[effect.character_id])
            except Refusal as cause:
                raise Refusal(f"Entry #{entry.number} cannot be undone. {cause} {ELSE}") from None
        work.writes.entry(work.campaign.id, replace(entry, undone_by=work.next_number))

    steps = [(before[effect.character_id], after[effect.character_id]) for effect in action.effects]
    await _make_way(work, *steps[0])
    await _restock(work, action)
    retries = action.detail.failed_sales if action.session == work.campaign.calendar.session else {}
    detail = Detail(
        action.detail.name,
        quantity=action.detail.quantity,
        undid=action.kind,
        failed_sales={key: -moved for key, moved in retries.items()},
    )
    work.record(Kind.UNDONE, *steps, detail=detail, about=action.number)
    work.redraws.update(filter(None, [action.about]))


async def _whole_action(work: UnitOfWork, target: Character, latest: Entry) -> list[Entry]:
    """A payment goes with its purchase, unless the item has left the sheet since."""
    purchase = await work.records.entry(latest.about) if latest.kind in PAYMENTS else None
    stacks = {holding.stack for holding in target.items}
    if purchase and all(item.stack in stacks for e in purchase.effects for item in e.items):
        return [latest, purchase]
    return [latest]


def _taken_back(work: UnitOfWork, effect: Effect, character: Character) -> Character:
    """The rules may have changed since, and an undo does not reverse that."""
    earlier = effect.reversed().apply(character)
    if character.pool is None and effect.after.get("pool") is not None:
        earlier = replace(earlier, pool=None)
    return work.campaign.rule_set.adopt(earlier, work.campaign.calendar)


async def _require_independent(
    work: UnitOfWork, gift: Entry, effect: Effect, other: Character
) -> None:
    """Refuse if the other character has since done what they could not have without the gift."""
    without = Counter({holding.stack: holding.quantity for holding in other.items})
    without.subtract({holding.stack: holding.quantity for holding in effect.items})
    for entry in await work.records.latest(other.id, SEARCHED, standing=ACTIONS):
        if entry.number <= gift.number:
            return
        for moved in (i for e in entry.effects if e.character_id == other.id for i in e.items):
            if moved.quantity < 0 and without[moved.stack] < 0:
                raise Refusal(
                    f"Entry #{gift.number} cannot be undone, because entry #{entry.number} depends "
                    f"on it: {bold(other.name)} parted with {bold(moved.name)}. Undo theirs first."
                )
            without[moved.stack] -= moved.quantity


async def _make_way(work: UnitOfWork, old: Character, new: Character) -> None:
    """What comes back must fit in with what has happened since."""
    if new.unpaid and not work.campaign.rule_set.play.has_debt:
        raise Refusal(f"That would reopen a payment choice, which these rules lack. {ELSE}")
    if old.retired and not new.retired:
        await characters.require_room(work, new.owner_id)
        work.writes.member(work.campaign.id, Member(new.owner_id, new.id))
    if (old.name, old.retired) != (new.name, new.retired):
        await characters.require_free_name(work, new.name, but=new.id)


async def _restock(work: UnitOfWork, action: Entry) -> None:
    key = fold(action.detail.name)
    item = await work.records.item(key) if action.detail.from_stock else None
    if item and item.stock is not None:
        stock = min(limits.QUANTITY, item.stock + action.detail.quantity)
        work.writes.item(work.campaign.id, key, replace(item, stock=stock))
