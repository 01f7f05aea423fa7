"""Prompts that list who must roll and fill in as they do: at a session's edges, and an arc's."""

from collections import defaultdict
from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.model.character import Character
from bot.model.entry import DEBT_ROLLS, Entry, Kind
from bot.rules.debt import DebtRoll
from bot.services.posts.snapshots import PostSnapshot
from bot.text import clip, fit, plain
from bot.ui.views.message import MIXED, NEUTRAL, Action, Button, Message
from bot.ui.views.sentences import lines, mention

# A page is cut by count, not by length, so that a redraw keeps everyone on the same message.
# 40 lines of up to 95 characters leave room for the heading in an embed's 4,096.
PAGE = 40
NAME = 40
RECAP = 1_000
ASIDE = 400  # With the recap and a full page, two of these stay under a message's 6,000.

_DEEDS = {
    "bought": "bought",
    "sold": "sold",
    "into debt": "fell into debt",
    "out of debt": "got out of debt",
}
_RESULTS = {Kind.CLEARED: "debt cleared", Kind.NOT_CLEARED: "debt stands"}


def _short(character: Character) -> str:
    return f"**{clip(plain(character.name), NAME)}**"


def _is_current(snapshot: PostSnapshot) -> bool:
    if snapshot.entry.kind is Kind.ARC_CLOSED:
        return snapshot.campaign.arc_entry == snapshot.entry.number
    return snapshot.campaign.calendar.session == snapshot.entry.session


def _waiting(snapshot: PostSnapshot, character: Character) -> str:
    """The roll that this prompt still waits for from a character."""
    campaign = snapshot.campaign
    if not _is_current(snapshot):
        return ""
    if snapshot.entry.kind is Kind.ARC_CLOSED:
        return "may roll" if campaign.arc_roll_due(character) else ""
    due = campaign.debt_roll_due(character)
    if due is DebtRoll.COLLECTORS:
        return "rolls for collectors"
    for_end_prompt = (
        snapshot.entry.kind is not Kind.SESSION_ENDED and not campaign.calendar.in_session
    )
    return "rolls to clear" if due and not for_end_prompt else ""


def _result(entry: Entry) -> str:
    roll = entry.detail.roll
    if roll is None:
        return "debt forgiven"
    if entry.kind is Kind.COLLECTORS:
        return f"collectors ({roll.outcome})"
    return _RESULTS.get(entry.kind) or f"{roll.outcome}{', Wealth rises' if roll.passed else ''}"


def _line(character: Character, waiting: str, rolls: Sequence[Entry]) -> str:
    states = [*map(_result, rolls[-(1 if waiting else 2) :]), *filter(None, [waiting])]
    icon = "🎲" if waiting else "✔️" if rolls else "➖"
    return f"{icon} {_short(character)} · {' · '.join(states) or 'no roll due'}"


def _names(snapshot: PostSnapshot, ids: Sequence[int]) -> str:
    return fit(
        [_short(snapshot.characters[i]) for i in ids if i in snapshot.characters], ASIDE, ", "
    )


def _recap(snapshot: PostSnapshot) -> str:
    done: defaultdict[int, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for character_id, deed, item, quantity in snapshot.deeds:
        items = done[character_id][deed]
        if item:
            items.append(plain(item) + (f" ×{quantity:,}" if quantity > 1 else ""))
    told = [
        f"- {_short(snapshot.characters[character_id])} "
        + "; ".join(f"{_DEEDS[d]} {fit(deeds[d], 230, ', ')}".strip() for d in _DEEDS if d in deeds)
        for character_id, deeds in done.items()
        if character_id in snapshot.characters
    ]
    return fit(told, RECAP)


def _heading(snapshot: PostSnapshot) -> tuple[str, str, str]:
    """The title, what to do, and what to say instead when nobody is listed."""
    entry = snapshot.entry
    if entry.kind is Kind.ARC_CLOSED:
        name = f": {plain(entry.detail.name)}" if entry.detail.name else ""
        return (
            f"🏁 The arc closes{name}",
            "Each of you may press **Roll** once. On a pass, your Wealth rises by 1.",
            "Nobody's Wealth can rise.",
        )
    if entry.kind is Kind.SESSION_ENDED:
        return (
            f"🌙 Session {entry.session} ends",
            "Press **Roll** to try to clear your debt, after the collectors if you missed them.",
            "",
        )
    verb = "starts" if entry.kind is Kind.SESSION_STARTED else "is under way"
    return (
        f"🔔 Session {entry.session} {verb}",
        "Press **Roll** to see whether the collectors come.",
        "Nobody has a roll due.",
    )


def _asides(snapshot: PostSnapshot) -> list[tuple[str, str]]:
    detail = snapshot.entry.detail
    asides = [
        ("No payment was chosen, so these are now in debt", _names(snapshot, detail.defaulted)),
        ("Still in creation, until /character ready", _names(snapshot, detail.in_creation)),
        ("Recap", _recap(snapshot)),
    ]
    return [(name, text) for name, text in asides if text]


def prompt(snapshot: PostSnapshot) -> list[Message]:
    entry, campaign = snapshot.entry, snapshot.campaign
    title, advice, nobody = _heading(snapshot)
    asides = _asides(snapshot)
    if not entry.detail.due:
        # A list shows as one only from the start of a line.
        notes = (name + (":\n" if name == "Recap" else ": ") + text for name, text in asides)
        return [Message(lines(f"**{title}.** {nobody}".strip(), *notes))]

    rolls = defaultdict(list)
    for sequel in snapshot.sequels:
        if sequel.kind in (*DEBT_ROLLS, Kind.FORGIVEN, Kind.ARC_ROLL) and not sequel.undone_by:
            rolls[sequel.character_id].append(sequel)
    is_arc = entry.kind is Kind.ARC_CLOSED
    mine, rest = (
        (Action.ROLL_ARC, Action.ROLL_ARC_REST) if is_arc else (Action.ROLL_MINE, Action.ROLL_REST)
    )
    buttons = [
        Button("Roll", mine.on(campaign.id, entry.number), ButtonStyle.primary, "🎲"),
        Button("Roll the rest", rest.on(campaign.id, entry.number)),
    ]
    pages: list[Message] = []
    pinged: set[int] = set()
    for first in range(0, len(entry.detail.due), PAGE):
        ids = entry.detail.due[first : first + PAGE]
        waiting = {
            (c := snapshot.characters[i]): _waiting(snapshot, c)
            for i in ids
            if i in snapshot.characters
        }
        is_open = any(waiting.values())
        rows = (_line(c, roll, rolls[c.id]) for c, roll in waiting.items())
        embed = discord.Embed(
            title=title + (" (continued)" if pages else ""),
            description=lines(advice if is_open else "", *rows),
            colour=MIXED if is_open else NEUTRAL,
        )
        for name, text in [] if pages else asides:
            embed.add_field(name=name, value=text, inline=False)
        pings = entry.kind in (Kind.SESSION_STARTED, Kind.SESSION_ENDED)
        owners = dict.fromkeys(c.owner_id for c, roll in waiting.items() if roll and pings)
        users = [owner for owner in owners if owner not in pinged]
        pinged.update(users)
        content = " ".join(map(mention, users))
        controls = buttons if is_open else []
        pages.append(
            Message(content, [embed], controls, ping_users=users, characters=frozenset(ids))
        )
    return pages
