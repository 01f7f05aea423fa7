"""A game as a list of moves, each with its own seed, so that any can be left out."""

import logging
import random
from collections import Counter
from contextlib import asynccontextmanager, contextmanager, nullcontext
from logging.handlers import BufferingHandler

from tests.helpers import HOUR
from tests.random_play import check_messages, check_state
from tests.random_play.game import NothingToDo
from tests.random_play.opening import open_game
from tests.random_play.play import gm, next_door, players, presses, prying, shops  # noqa: F401
from tests.random_play.play.registry import MOVES, a_cost, is_d20

NO_OUTAGE = {"press_late", "undo_far_and_redo", "wait", "restart", "play_next_door"}
# They may rightly leave the ledger as it is, so they are not counted.
LOOKING = {"pry", "browse", "oversee", "export", "switch", "press_on_their_sheet"}
LOOKING |= {"press_an_old_menu", "archive_or_reopen_the_thread", *NO_OUTAGE}


def script(seed, length, names=MOVES):
    """Each seed favours its own few moves, which then meet often."""
    dice, names = random.Random(seed), sorted(names)
    weights = [MOVES[name].weight * dice.choice([1, 1, 1, 4]) for name in names]
    return [(name, dice.getrandbits(30)) for name in dice.choices(names, weights, k=length)]


async def set_the_scene(game, rules):
    game.random.seed(0)
    await game.do(game.gm, game.channel, "gm setup", rules=rules, name="Play")
    await game.do(game.gm, game.channel, "gm catalog add", name="Relic", cost=a_cost(game), stock=3)
    for member in game.players:
        await game.do(member, game.channel, "character create", name=game.word("Hero"))
    await game.do(game.gm, game.den, "character create", name=game.word("Spy", game.den))
    for character in game.party[:2]:
        if character.in_creation:
            await game.do(game.gm, game.channel, "character ready", character=character.name)
    await next_door.move_in(game)
    game.log.clear()


@contextmanager
def logged_errors():
    handler = BufferingHandler(1_000)
    handler.setLevel(logging.ERROR)
    logging.root.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.root.removeHandler(handler)


@asynccontextmanager
async def outage(game):
    """Discord takes answers, but no posts or edits in a channel. The bot catches up afterwards."""
    game.log.append("an outage starts")
    game.env.inject_error("*", "/channels/*/messages*", times=None)
    try:
        yield
    finally:
        game.log.append("the outage ends")
        game.env.backend.faults.clear()
        await game.env.advance_time(2 * HOUR)
        await game.look()


async def _step(game, name, tally, kinds):
    move, last, campaign_id = MOVES[name], game.last_entry, game.campaign.id
    before, is_calm = await check_state.state(game), name in NO_OUTAGE or game.chance(0.96)
    try:
        async with nullcontext() if is_calm else outage(game):
            await move.make(game)
    except NothingToDo:
        return
    entries = [entry async for entry in game.records.entries(last)]
    kinds.update(entry.kind for entry in entries)
    if name not in LOOKING:
        tally[name, bool(entries) or game.campaign.id != campaign_id] += 1
    check_state.require_bought_within_reach(game, entries)
    if is_d20(game) and not move.by_gm:
        check_state.require_no_free_wealth(before, await check_state.state(game), entries)
    if move.undoable and is_calm and game.chance(0.3):
        await check_state.undo_and_redo(game, entries, before)


async def play(rules, moves, check_every=1):
    """Returns how often each move changed something or did not, and the kinds of entry made."""
    tally, kinds = Counter(), set()
    with logged_errors() as errors:
        async with open_game() as game:
            await set_the_scene(game, rules)
            try:
                loft = next_door.state(game)
                for number, (name, seed) in enumerate(moves, 1):
                    game.random.seed(seed)
                    await _step(game, name, tally, kinds)
                    assert not errors, logging.Formatter().format(errors[0])
                    was, loft = loft, next_door.state(game)
                    assert loft == was or name == "play_next_door", "the game changed the loft"
                    if number % check_every == 0 or number == len(moves):
                        await check_messages.require_fresh(game)
                        await check_messages.require_no_dead_buttons(game)
                await check_state.require_sound(game)
                await check_state.export_and_restore(game)
                assert next_door.state(game) == loft, "a restore changed the loft"
                await check_state.require_sound(game)
                await prying.read_whole_histories(game)
            except Exception as error:
                error.add_note("\n".join(game.log))
                raise
    assert not errors, logging.Formatter().format(errors[0])
    return tally, kinds
