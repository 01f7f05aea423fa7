"""The list of moves, and the choices that many of them share."""

import re
from dataclasses import dataclass

MOVES = {}
SEARCHES = ["", "", "Relic", "Ware", "Ware", "phone", "car", "kit"]
BARRED = re.compile("out of reach|sold out|in debt")


@dataclass(frozen=True)
class Move:
    make: object
    weight: float
    by_gm: bool  # It may use a GM's rights.
    undoable: bool


def move(weight, *, by_gm=False, undoable=True):
    def register(make):
        MOVES[make.__name__] = Move(make, weight, by_gm, undoable)
        return make

    return register


def gm_move(weight, **more):
    return move(weight, by_gm=True, **more)


def has(game, feature):
    return game.campaign.rule_set.has(feature)


def with_feature(game, feature):
    game.pick([feature] * has(game, feature))


def is_d20(game):
    return game.campaign.rules == "d20-modern"


def a_cost(game):
    return str(game.random.randint(4, 22) if is_d20(game) else game.random.randint(1, 5))


def a_wealth(game):
    return game.random.randint(0, min(20, game.campaign.rule_set.max_wealth))


def a_player(game, fits=lambda character: True):
    """A player, a channel that they can see, and one of their characters."""
    character = game.pick(c for c in game.party if c.owner_id != game.gm.id and fits(c))
    member = game.members[character.owner_id]
    return member, game.somewhere(member), character


def a_subject(game, fits=lambda character: True, among=None):
    """A channel and a character for the GM, who keeps a secret character in the den."""
    character = game.pick(filter(fits, among or game.party))
    return game.den if character.secret else game.somewhere(game.gm), character


def can_trade(character):
    return not character.unpaid and not character.frozen


def can_share(character):
    return can_trade(character) and not character.in_creation


async def within_reach(game, member, where, buyer, searches=SEARCHES):
    """Items that autocomplete offers, and now and then those that it marks as barred."""
    typed = game.pick(searches)
    found = await game.suggestions(member, where, "buy", "item", typed, character=buyer.name)
    return [name for name, label in found.items() if game.chance(0.05) or not BARRED.search(label)]
