"""A count of every item, kept only from what the table was told."""

from collections import Counter, defaultdict

from bot.model.kinds import PAYMENTS, Kind
from tests.random_play.desk_moves import PILE, STOCK

SHARED = "the stash and piles"
GAINS = {Kind.BOUGHT: 1, Kind.LOOTED: 1, Kind.UNSTASHED: 1}
GAINS |= {Kind.SOLD: -1, Kind.DROPPED: -1, Kind.GAVE: -1, Kind.STASHED: -1}


class Reckoning:
    def __init__(self):
        self.items = Counter()
        self.wealth = defaultdict(lambda: 3)
        self.stock = dict(STOCK)
        self.rosters = {}  # The open sign-up sessions, by number.
        self._restocked = 0  # A restock has replaced what earlier purchases took.
        self._heard = set()
        self._standing = {}
        self._undone = {}  # What each undo took back.

    def hear(self, entry):
        assert entry.number not in self._heard
        self._heard.add(entry.number)
        if entry.kind is Kind.UNDONE:
            self._undo(entry)
        elif entry.kind is Kind.REDONE:
            for each in self._undone.pop(entry.about):
                self._count(each, 1)
        else:
            self._count(entry, 1)

    def _undo(self, undo):
        first = self._standing[undo.about]
        cart = first.detail.part_of or -1
        taken = [e for e in self._standing.values() if e is first or e.detail.part_of == cart]
        bought = [each.number for each in taken]
        taken += [e for e in self._standing.values() if e.kind in PAYMENTS and e.about in bought]
        for each in taken:
            self._count(each, -1)
        self._undone[undo.number] = taken

    def _count(self, entry, sign):
        kind, who, name = entry.kind, entry.character_id, entry.detail.name
        if sign > 0:
            self._standing[entry.number] = entry
        else:
            del self._standing[entry.number]
        self.items[who, name] += sign * GAINS.get(kind, 0) * entry.detail.quantity
        if kind is Kind.GAVE:
            self.items[entry.other_id, name] += sign
        elif kind in (Kind.STASHED, Kind.UNSTASHED):
            self.items[SHARED, name] -= sign * GAINS[kind]
        elif kind is Kind.PILE:
            self.items.update({(SHARED, item): quantity for item, quantity in PILE.items()})
        elif kind is Kind.CLAIMED:
            for holding in entry.effects[0].items:
                self.items[who, holding.name] += sign * holding.quantity
                self.items[SHARED, holding.name] -= sign * holding.quantity
        elif kind is Kind.BOUGHT and name in STOCK and entry.number > self._restocked:
            self.stock[name] -= sign
            assert 0 <= self.stock[name] <= STOCK[name]
        elif kind is Kind.CAMPAIGN and entry.detail.note == "Main shop is restocked.":
            self.stock, self._restocked = dict(STOCK), entry.number
        elif kind is Kind.PAID:
            self.wealth[who] -= sign
        elif kind is Kind.SOLD and entry.wealth[0] < 6:
            self.wealth[who] += sign
        elif kind is Kind.JOINED:
            assert all(who not in roster for roster in self.rosters.values())
            self.rosters.setdefault(entry.session, []).append(who)
        elif kind is Kind.SESSION_ENDED:
            self.rosters.pop(entry.session, None)
