"""Seeded games through the real bot. `script.play` checks each property as the game goes."""

import pytest

from bot.model.kinds import Kind
from bot.rules.rulesets import RULE_SETS
from tests.random_play.play.registry import MOVES
from tests.random_play.script import play, script


def share_that_worked(tally):
    return sum(times for (_, worked), times in tally.items() if worked) / tally.total()


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("rules", RULE_SETS)
async def test_every_property_holds_in_a_game_of_every_move(rules, seed):
    tally, kinds = await play(rules, script(f"{rules} {seed}", 180), check_every=4)
    assert share_that_worked(tally) > 0.7
    assert len(kinds) > 15


async def test_under_d20_modern_players_raise_no_bonus_by_themselves():
    gifts = [("close_an_arc", 0), *script(0, 20, ["loot", "pile", "create_a_shop"])]
    gifts.append(("start_a_session", 0))
    by_players = script(0, 150, [name for name, move in MOVES.items() if not move.by_gm])
    trades = script(0, 40, ["buy", "sell"])
    _, kinds = await play("d20-modern", gifts + trades + by_players, check_every=50)
    assert kinds >= {Kind.BOUGHT, Kind.SOLD, Kind.GAVE, Kind.STASHED, Kind.CLAIMED, Kind.ARC_ROLL}
