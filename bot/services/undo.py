"""Taking back a character's latest action, as a new ledger entry."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.campaign import Member
from bot.model.character import Character
from bot.model.entry import ACTIONS, PAYMENTS, Detail, Entry, Kind
from bot.services import characters
from bot.services.change import Change
from bot.text import bold, fold

SEARCHED = 1_000  # How far back to look for the entry that stands in the way.


async def undo(change: Change, character: str) -> None:
    change.require_gm()
    target = await change.character(character, retired=True)
    latest = await change.records.latest(target.id, 1, standing=ACTIONS)
    if not latest:
        raise Refusal(
            f"{bold(target.name)} has nothing left to undo. `/character retire` removes them."
        )
    entries = await _whole_action(change, target, latest[0])
    action = entries[-1]
    before = await change.records.characters(effect.character_id for effect in action.effects)
    after = dict(before)
    for entry in entries:
        for effect in entry.effects:
            try:
                after[effect.character_id] = effect.reversed().apply(after[effect.character_id])
            except Refusal as refusal:
                raise await _blocked(change, action, effect.character_id, refusal) from None
        change.writes.entry(change.campaign.id, replace(entry, undone_by=change.next_number))

    rules, calendar = change.campaign.rule_set, change.campaign.calendar
    steps = [
        (before[effect.character_id], rules.adopt(after[effect.character_id], calendar))
        for effect in action.effects
    ]
    await _make_way(change, *steps[0])
    await _restock(change, action)
    retries = action.detail.failed_sales if action.session == calendar.session else {}
    detail = Detail(
        action.detail.name,
        quantity=action.detail.quantity,
        undid=action.kind,
        failed_sales={key: -moved for key, moved in retries.items()},
    )
    change.record(Kind.UNDONE, *steps, detail=detail, about=action.number)
    change.redraws.update(filter(None, [action.about]))


async def _whole_action(change: Change, target: Character, latest: Entry) -> list[Entry]:
    """A payment goes with its purchase, unless the item has left the sheet since."""
    purchase = await change.records.entry(latest.about) if latest.kind in PAYMENTS else None
    stacks = {holding.stack for holding in target.items}
    if purchase and all(item.stack in stacks for e in purchase.effects for item in e.items):
        return [latest, purchase]
    return [latest]


async def _blocked(change: Change, action: Entry, character_id: int, cause: Refusal) -> Refusal:
    later = await change.records.latest(character_id, SEARCHED, standing=[*ACTIONS, Kind.REDACTED])
    key = fold(action.detail.name)
    for entry in later:
        moved = (i for e in entry.effects if e.character_id == character_id for i in e.items)
        if entry.number > action.number and any(fold(item.name) == key for item in moved):
            return Refusal(
                f"Entry #{action.number} cannot be undone, because entry #{entry.number} depends "
                f"on it. {cause} Undo #{entry.number} first, or use `/gm adjust`."
            )
    return Refusal(f"Entry #{action.number} cannot be undone. {cause}")


async def _make_way(change: Change, old: Character, new: Character) -> None:
    """An old name, or a return from retirement, must fit in with what has happened since."""
    if old.retired and not new.retired:
        await characters.require_room(change, new.owner_id)
        change.writes.member(change.campaign.id, Member(new.owner_id, new.id))
    if (old.name, old.retired) != (new.name, new.retired):
        await characters.require_free_name(change, new.name, but=new.id)


async def _restock(change: Change, action: Entry) -> None:
    key = fold(action.detail.name)
    item = await change.records.item(key) if action.detail.from_stock else None
    if item and item.stock is not None:
        stock = min(limits.QUANTITY, item.stock + action.detail.quantity)
        change.writes.item(change.campaign.id, key, replace(item, stock=stock))
