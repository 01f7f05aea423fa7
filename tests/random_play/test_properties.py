import asyncio

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.holdings import merge
from bot.model.kinds import ACTIONS as UNDOABLE
from bot.rules.rulesets import RULE_SETS
from bot.services.campaigns import archive, campaigns
from bot.services.ledger import undo
from bot.services.trade import debts
from tests.random_play.desk import GM, open_desk
from tests.random_play.moves import (
    ACTIONS,
    ENDINGS,
    PLAYERS,
    RARE,
    TABLE,
    TRADES,
    moves,
    play,
    set_the_scene,
)

rule_sets = st.sampled_from(list(RULE_SETS))


async def state(desk):
    context = await desk.context()
    party = [
        replace(character, items=merge(character.items))
        for character in await context.records.everyone()
    ]
    return (
        party,
        [(each.name, each.stock) for each in await context.records.every_listing()],
        await context.records.members(),
        context.campaign.failed_sales,
    )


@settings(max_examples=120)
@given(
    st.integers(0, 99),
    rule_sets,
    st.lists(moves(TRADES, ACTIONS, TABLE, RARE), max_size=12),
    st.lists(moves(TRADES, TRADES, ACTIONS, ["retire"]), min_size=8, max_size=8),
)
async def test_any_action_then_undo_restores_the_state_and_the_ledger_keeps_both(
    seed, rules, past, actions
):
    async with open_desk(seed) as desk:
        await set_the_scene(desk, rules)
        for move in past:
            await play(desk, move)
        for action in actions:
            before, done = await state(desk), await play(desk, action)
            entries = (
                []
                if isinstance(done, Refusal)
                else [e for _, e in done.posts if e.kind in UNDOABLE]
            )
            if entries and entries[0].detail.choice and action[3] > 1:
                await desk.choose(action[1], debts.pay if action[3] % 2 else debts.take_debt)
            for entry in reversed(entries):
                undone = await desk.do(GM, undo.undo, PLAYERS[action[1]])
                kept = await (await desk.context()).records.entry(entry.number)
                assert (kept.kind, kept.undone_by) == (entry.kind, undone.last_entry)
            assert await state(desk) == before


@settings(max_examples=40)
@given(
    st.integers(0, 99),
    rule_sets,
    st.lists(moves(TRADES, ACTIONS, TABLE, RARE, ENDINGS), min_size=15, max_size=40),
)
async def test_export_then_restore_into_an_empty_server_gives_an_equal_campaign(seed, rules, past):
    async with open_desk(seed) as desk:
        await set_the_scene(desk, rules)
        for move in past:
            await play(desk, move)
        original = await asyncio.to_thread(
            archive.export, desk.path, (await desk.context()).campaign
        )
        caller = desk.caller(GM, guild=99)
        empty = (await desk.backend.context(caller)).campaign
        here = archive.Destination(empty, None, caller.interaction_id, caller.now, None)
        done = await desk.do(
            caller, campaigns.restore, empty, 0, archive.read_upload(original.data, here)
        )
        copy = await asyncio.to_thread(archive.export, desk.path, done.campaign)

        first, second = (msgspec.to_builtins(archive.parse(each.data)) for each in (original, copy))
        assert "restored" in second["ledger"].pop()["detail"]["note"]
        for document in (first, second):
            document["campaign"] |= {
                "id": 0,
                "guild_id": 0,
                "house": set(document["campaign"]["house"]),
            }
        assert second == first
