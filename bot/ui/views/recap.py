"""What each character did in a session."""

from collections import defaultdict
from itertools import groupby

from bot.model.character import Character
from bot.services.posts.snapshots import PostSnapshot
from bot.text import clip, fit, plain

NAME = 40
RECAP = 1_000
DEBT_TURNS = 4  # The latest ones are told.
_DEBT = {"into debt": "fell into debt", "out of debt": "got out of debt"}


def short_name(character: Character) -> str:
    return f"**{clip(plain(character.name), NAME)}**"


def draw(snapshot: PostSnapshot) -> str:
    trades: defaultdict[int, dict[str, list[str]]] = defaultdict(lambda: {"bought": [], "sold": []})
    debts: defaultdict[int, list[str]] = defaultdict(list)
    for character_id, deed, item, quantity in snapshot.deeds:
        done = trades[character_id]
        if deed in _DEBT:
            debts[character_id].append(_DEBT[deed])
        else:
            done[deed].append(plain(item) + (f" ×{quantity:,}" if quantity > 1 else ""))
    told = []
    for character_id, done in trades.items():
        parts = [f"{verb} {fit(items, 230, ', ')}" for verb, items in done.items() if items]
        parts += [turn for turn, _ in groupby(debts[character_id])][-DEBT_TURNS:]
        if character := snapshot.characters.get(character_id):
            told.append(f"- {short_name(character)} {'; '.join(parts)}")
    return fit(told, RECAP)
