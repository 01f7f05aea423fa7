"""Prompts that list who must roll and fill in as they do: at a session's edges, and an arc's."""

from collections import defaultdict
from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.model.character import Character
from bot.model.entry import Entry, signed_up
from bot.model.kinds import DEBT_ROLLS, Kind
from bot.rules.debt import DebtRoll
from bot.services.posts.snapshots import PostSnapshot
from bot.text import fit, plain
from bot.ui.views import recap, sentences
from bot.ui.views.actions import Action
from bot.ui.views.markup import lines, mention, spaced
from bot.ui.views.message import MIXED, NEUTRAL, Button, Message

# A page is cut by count, not by length, so that a redraw keeps everyone on the same message.
# 40 lines of up to 95 characters leave room for the heading in an embed's 4,096.
PAGE = 40
ASIDE = 400  # With the recap and a full page, two of these stay under a message's 6,000.

_RESULTS = {Kind.CLEARED: "debt cleared", Kind.NOT_CLEARED: "debt stands"}


def _has_roster(entry: Entry) -> bool:
    return entry.detail.sign_up and entry.kind is not Kind.SESSION_ENDED


def _is_open(snapshot: PostSnapshot) -> bool:
    session = snapshot.campaign.session_numbered(snapshot.entry.session)
    return session is not None and session.is_open


def _is_current(snapshot: PostSnapshot, character: Character) -> bool:
    """Whether a later session, arc or rule set has yet to take this prompt's place."""
    campaign, entry = snapshot.campaign, snapshot.entry
    if entry.kind is Kind.ARC_CLOSED:
        return (arc := campaign.arc_of(character)) is not None and arc.entry == entry.number
    return campaign.session_number(character) == entry.session


def _waiting(snapshot: PostSnapshot, character: Character) -> str:
    """The roll that this prompt still waits for from a character."""
    campaign, kind = snapshot.campaign, snapshot.entry.kind
    if not _is_current(snapshot, character):
        return ""
    if kind is Kind.ARC_CLOSED:
        return "may roll" if campaign.arc_roll_due(character) else ""
    due = campaign.debt_roll_due(character)
    if due is DebtRoll.COLLECTORS:
        return "rolls for collectors"
    return "rolls to clear" if due and (kind is Kind.SESSION_ENDED or _is_open(snapshot)) else ""


def _result(entry: Entry) -> str:
    roll = entry.detail.roll
    if roll is None:
        return "debt forgiven"
    if entry.kind is Kind.COLLECTORS:
        return f"collectors ({roll.outcome})"
    rise = ", Wealth rises" if sentences.wealth_moved(entry) else ""
    return _RESULTS.get(entry.kind) or f"{roll.outcome}{rise}"


def _line(
    snapshot: PostSnapshot, character: Character, waiting: str, rolls: Sequence[Entry]
) -> str:
    states = [*map(_result, rolls[-(1 if waiting else 2) :]), *filter(None, [waiting])]
    if not states and _has_roster(snapshot.entry):
        return f"🪑 {recap.short_name(character)}"
    idle = "no roll due" if _is_current(snapshot, character) else "not rolled; it has lapsed"
    icon = "🎲" if waiting else "✔️" if rolls else "➖"
    return f"{icon} {recap.short_name(character)} · {' · '.join(states) or idle}"


def _heading(snapshot: PostSnapshot) -> tuple[str, str, str]:
    """The title, what to do, and what to say instead when nobody is listed."""
    entry = snapshot.entry
    if entry.kind is Kind.ARC_CLOSED:
        return (
            f"🏁 The arc closes{f': {plain(entry.detail.name)}' if entry.detail.name else ''}",
            f"Each of you may press **Roll** once. {snapshot.campaign.rule_set.play.arc_stakes}",
            "Nobody's Wealth can rise.",
        )
    if entry.kind is Kind.SESSION_ENDED:
        advice = (
            "Press **Roll** to try to clear your debt, after the collectors if you missed them."
        )
        return f"🌙 Session {entry.session} ends", advice, ""
    verb = "starts" if entry.kind is Kind.SESSION_STARTED else "is under way"
    if entry.detail.sign_up and not _is_open(snapshot):
        verb = "has ended"
    advice = "Press **Roll** for what is due beside your name."
    return f"🔔 Session {entry.session} {verb}", advice, "Nobody has a roll due."


def _asides(snapshot: PostSnapshot) -> list[tuple[str, str]]:
    def names(ids: Sequence[int]) -> str:
        known = (snapshot.characters[i] for i in ids if i in snapshot.characters)
        return fit(list(map(recap.short_name, known)), ASIDE, ", ")

    detail = snapshot.entry.detail
    asides = [
        ("No payment was chosen, so these are now in debt", names(detail.defaulted)),
        ("Still in creation, until /character ready", names(detail.in_creation)),
        ("Recap", recap.draw(snapshot)),
    ]
    return [(name, text) for name, text in asides if text]


def _buttons(snapshot: PostSnapshot, rolls_due: bool) -> list[Button]:
    campaign, entry, buttons = snapshot.campaign, snapshot.entry, []
    is_arc = entry.kind is Kind.ARC_CLOSED
    mine = Action.ROLL_ARC if is_arc else Action.ROLL_MINE
    rest = Action.ROLL_ARC_REST if is_arc else Action.ROLL_REST
    takes_names = _has_roster(entry) and _is_open(snapshot)
    if takes_names:
        buttons.append(Button("Join", Action.JOIN.on(campaign, entry), ButtonStyle.success))
    if rolls_due:
        buttons.append(Button("Roll", mine.on(campaign, entry), ButtonStyle.primary, "🎲"))
        buttons.append(Button("Roll the rest", rest.on(campaign, entry)))
    if takes_names:
        buttons.append(Button("Roster", Action.EDIT_ROSTER.on(campaign, entry)))
    return buttons


def draw(snapshot: PostSnapshot) -> list[Message]:
    entry, characters = snapshot.entry, snapshot.characters
    (title, advice, nobody), asides = _heading(snapshot), _asides(snapshot)
    listed = signed_up(snapshot.sequels) if _has_roster(entry) else entry.detail.due
    if not listed and not _has_roster(entry):
        # A list shows as one only from the start of a line.
        notes = (name + (":\n" if name == "Recap" else ": ") + text for name, text in asides)
        return [Message(lines(spaced(f"**{title}.**", nobody), *notes))]

    rolls = defaultdict(list)
    for sequel in snapshot.sequels:
        if sequel.kind in (*DEBT_ROLLS, Kind.FORGIVEN, Kind.ARC_ROLL) and not sequel.undone_by:
            rolls[sequel.character_id].append(sequel)
    invitation = "Press **Join** if you are playing." * (_has_roster(entry) and _is_open(snapshot))
    pings = entry.kind is not Kind.SESSION_SHOWN and not _has_roster(entry)
    pages: list[Message] = []
    pinged: set[int] = set()
    for first in range(0, max(1, len(listed)), PAGE):
        page = [characters[i] for i in listed[first : first + PAGE] if i in characters]
        waiting = [_waiting(snapshot, character) for character in page]
        rows = (
            _line(snapshot, c, roll, rolls[c.id]) for c, roll in zip(page, waiting, strict=True)
        )
        embed = discord.Embed(
            title=title + (" (continued)" if pages else ""),
            description=lines(spaced(invitation, advice * any(waiting)), *rows) or None,
            colour=MIXED if any(waiting) else NEUTRAL,
        )
        for name, text in [] if pages else asides:
            embed.add_field(name=name, value=text, inline=False)
        owners = dict.fromkeys(
            c.owner_id for c, roll in zip(page, waiting, strict=True) if roll and pings
        )
        users = [owner for owner in owners if owner not in pinged]
        pinged.update(users)
        unrolled = any(not rolls[c.id] and _is_current(snapshot, c) for c in page)
        buttons = _buttons(snapshot, any(waiting))
        pages.append(
            Message(
                spaced(*map(mention, users)),
                [embed],
                buttons,
                ping_users=users,
                may_change=unrolled,
            )
        )
    return pages
