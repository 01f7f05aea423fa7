"""What was written reads back, undo and Redo restore it, and no player makes their own Wealth."""

import asyncio
import gzip
import json
from collections import Counter

from msgspec.structs import asdict

from bot.model.holdings import merge
from bot.model.kinds import ACTIONS, PAYMENTS, Kind
from bot.services.ledger import audit
from bot.store import tables
from bot.text import fold
from bot.ui.views.actions import Action
from tests.random_play.play.presses import lasting_controls
from tests.random_play.play.registry import a_subject, gm_move


async def state(game):
    """All that an undo has to put back, as one flat mapping."""
    records, campaign = game.records, game.campaign
    found = {"failed sales": campaign.failed_sales}
    for character in game.everyone:
        fields = asdict(character) | {"items": merge(character.items)}
        found |= {(character.id, name): value for name, value in fields.items()}
    for container in await records.containers():
        found["container", container.id] = merge(container.items)
    for listing in await records.every_listing():
        item = listing.item(campaign.shop(listing.shop_id), campaign.rule_set.scale)
        found["stock", listing.shop_id, listing.edits, listing.name] = item.stock
    return found


def _require_equal(got, wanted, what):
    keys = {*got, *wanted}
    wrong = {k: (got.get(k), wanted.get(k)) for k in keys if got.get(k) != wanted.get(k)}
    assert not wrong, f"{what}: (got, wanted) {wrong}"


async def undo_and_redo(game, entries, before):
    """Take back what one move did to one character, and put it back."""
    actions = [entry for entry in entries if entry.kind in ACTIONS]
    is_one = len({entry.detail.part_of or entry.number for entry in actions}) == 1
    if not is_one or any(entry.kind is Kind.JOINED for entry in entries):
        return
    after, (first, *_) = await state(game), actions
    subject = next(each for each in game.everyone if each.id == first.character_id)
    where = game.den if subject.secret else game.somewhere(game.gm)
    await game.do(game.gm, where, "gm undo", character=subject.name)
    undone = (await game.records.entry(first.number)).undone_by
    assert undone, f"no undo of {first.kind}"
    if first.kind not in PAYMENTS:  # A payment takes its purchase with it.
        _require_equal(await state(game), before, f"undo of {first.kind}")
    await _redo(game, undone)
    _require_equal(await state(game), after, f"Redo of {first.kind}")


async def _redo(game, undo):
    buttons = [
        e for e in lasting_controls(game) if (e[2].action, e[2].number) == (Action.REDO, undo)
    ]
    assert buttons, f"no Redo: #{undo}"
    await game.agree(game.gm, await game.press(game.gm, *buttons[0][:2]))


@gm_move(1.5, undoable=False)
async def undo_far_and_redo(game):
    """Not for the retired: bringing one back fits them to the present rules, for good."""
    where, subject = a_subject(game)
    before, last = await state(game), game.last_entry
    for _ in range(game.random.randint(2, 5)):
        name = (await game.records.character(subject.id)).name
        await game.do(game.gm, where, "gm undo", character=name)
    undos = [e.number async for e in game.records.entries(last) if e.kind is Kind.UNDONE]
    for number in reversed(undos):
        await _redo(game, number)
    _require_equal(await state(game), before, "Redo of several")


def require_bought_within_reach(game, entries):
    for entry in entries:
        if entry.kind is Kind.BOUGHT and entry.detail.listed:
            shop = game.campaign.shop(entry.detail.shop_id)
            here = shop.sells_in(game.places_of(entry.channel_id))
            offered = here and shop.offers(fold(entry.detail.name))
            assert offered, f"bought out of reach: {entry}"


def _finds(state):
    """How many found items there are at each cost, wherever they lie."""
    finds = Counter()
    for key, held in state.items():
        for holding in held if key[0] == "container" or key[1] == "items" else ():
            finds[holding.cost] += holding.quantity * holding.found
    return finds


def require_no_free_wealth(before, after, entries):
    """For a player's move: a bonus rises only by an arc's roll, or by using up a GM's loot."""
    had, has = _finds(before), _finds(after)
    assert not has - had, f"a player made a find: {has - had}"
    arcs = {entry.character_id for entry in entries if entry.kind is Kind.ARC_ROLL}
    for (who, field, *_), now in after.items():
        if field == "wealth" and now > before.get((who, field), now):
            rolled = who in arcs and after[who, "arc_rolled"] > before[who, "arc_rolled"]
            assert rolled or had - has, f"a player raised a bonus: {entries}"


async def require_sound(game):
    """Every row decodes, the ledger replays, and each member plays a character of their own."""
    assert await asyncio.to_thread(audit.check, game.path) == []
    for table in vars(tables).values():
        if isinstance(table, tables.TableMap) and table is not tables.RECEIPTS:
            for (row,) in await game.fetch(f"SELECT {table.json} FROM {table.name}", []):
                table.decode(row)
    for member in await game.records.members():
        own = [each.id for each in game.party if each.owner_id == member.user_id]
        assert member.active_id in (own or [None]), f"no character is active: {member}, {own}"


async def _export(game):
    await game.type(game.gm, game.channel, "gm campaign export")
    file = await game.file()
    document = json.loads(gzip.decompress(file[1]))
    campaign = document.pop("campaign")
    return file, document | campaign | {"id": 0, "house": set(campaign["house"])}


async def export_and_restore(game):
    old_id, (file, original) = game.campaign.id, await _export(game)
    await game.do(game.gm, game.channel, "gm campaign restore", file=file)
    assert game.campaign.id != old_id, "the export was not restored"
    _, copy = await _export(game)
    assert "restored" in copy["ledger"].pop()["detail"]["note"]
    _require_equal(copy, original, "restore")
