"""The line that shows a change with no roll."""

from discord import ButtonStyle

from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.kinds import Kind
from bot.rules.procedure import Feature
from bot.services.posts.snapshots import PostSnapshot
from bot.text import plain
from bot.ui.views import sentences
from bot.ui.views.actions import Action
from bot.ui.views.markup import dotted, lines, mention, small, spaced
from bot.ui.views.message import Button, Message

ICONS = {
    Kind.CREATED: "🎭",
    Kind.READY: "🎬",
    Kind.TOOK_KIT: "🎒",
    Kind.BOUGHT: "🛍️",
    Kind.SOLD: "💰",
    Kind.PAID: "💸",
    Kind.TOOK_DEBT: "🧾",
    Kind.GAVE: "🎁",
    Kind.DROPPED: "🗑️",
    Kind.LOOTED: "💎",
    Kind.CLAIMED: "💎",
    Kind.SWEPT: "📦",
    Kind.STASHED: "📦",
    Kind.UNSTASHED: "📦",
    Kind.FORGIVEN: "🤝",
    Kind.UNDONE: "↩️",
    Kind.REDONE: "↪️",
    Kind.FROZEN: "🧊",
    Kind.DENIED: "❌",
    Kind.DECLINED: "❌",
    Kind.JOINED: "🔔",
}


def _may_offer_kits(welcome: Entry, now: Character | None) -> bool:
    """Until they have one, trade, or leave the stage of play that they joined in."""
    if now is None or now.kit or now.traded or now.retired:
        return False
    return now.in_creation == welcome.effects[0].apply(None).in_creation


def _next_steps(snapshot: PostSnapshot, made: Character, now: Character | None) -> str:
    entry, steps = snapshot.entry, []
    if snapshot.offers_kits and _may_offer_kits(entry, now):
        steps.append(
            f"A starting kit is free until {'play starts' if made.in_creation else 'they trade'}."
        )
    if not made.in_creation:
        steps.append("`/shop` shows what they can buy.")
    elif now and now.in_creation and not now.retired and entry.wealth:
        if snapshot.campaign.rule_set.has(Feature.RESOURCES):
            steps.append("`/character resource` records their other Resources.")
        steps.append(
            f"They shop first, with creation-Wealth {entry.wealth[1]}: `/shop` to browse, and "
            "`/character ready` to start play."
            if entry.wealth[1] and now.pool
            else "They have no creation-Wealth to shop with: `/character ready` starts play."
        )
    if entry.detail.further:
        steps.append(
            "Their player's commands stay with the character that they had, until `Play as`."
        )
    return lines(*steps)


def _welcome(snapshot: PostSnapshot, now: Character | None) -> str:
    made = snapshot.entry.effects[0].apply(None)
    player = (
        f"{'Destitute, and played' if made.destitute else 'Played'} by {mention(made.owner_id)}"
    )
    wealth = f"Wealth {made.wealth}{' in play' * made.in_creation}"
    rolled = "".join(f" ({sentences.dice(roll)})" for roll in snapshot.entry.detail.side_rolls)
    means = f", living {made.lifestyle} their means" if made.lifestyle != "at" else ""
    return lines(f"{player}, with {wealth}{rolled}{means}.", _next_steps(snapshot, made, now))


def _aftermath(snapshot: PostSnapshot, character: Character | None) -> str:
    entry = snapshot.entry
    if entry.kind is Kind.CREATED:
        return _welcome(snapshot, character)
    if entry.kind is Kind.READY and entry.wealth:
        return f"Their Wealth is {entry.wealth[1]}."
    if entry.kind is Kind.JOINED:
        return spaced(
            "No payment was chosen, so they are now in debt." if entry.detail.defaulted else "",
            "They have a debt roll due: `Roll` is on the session's prompt."
            if entry.detail.due
            else "",
        )
    says_itself = entry.kind in (Kind.ADJUSTED, Kind.RULES_APPLIED)
    if not says_itself and (moved := sentences.wealth_change(entry)):
        no_roll = "It needs no roll, but is dear enough to cost Wealth." * (
            entry.kind is Kind.BOUGHT
        )
        return spaced(no_roll, f"{moved[0].upper()}{moved[1:]}.")
    unchanged = entry.kind is Kind.BOUGHT and not entry.detail.part_of
    return "It needs no roll, and Wealth is unchanged." if unchanged else ""


def _buttons(snapshot: PostSnapshot, character: Character | None) -> list[Button]:
    entry, campaign = snapshot.entry, snapshot.campaign
    if entry.kind is Kind.UNDONE and campaign.can_redo(entry.number, entry.character_ids):
        return [Button("Redo", Action.REDO.on(campaign, entry), emoji="↪️")]
    if entry.kind is not Kind.CREATED or character is None or character.retired:
        return []
    offered = {
        ("Play as", Action.PLAY_AS): entry.detail.further,
        ("Take a kit", Action.PICK_KIT): snapshot.offers_kits and _may_offer_kits(entry, character),
        ("Shop", Action.OPEN_SHOP): bool(character.pool) and not entry.detail.further,
        ("Start play", Action.START_PLAY): character.in_creation,
    }
    buttons = [
        Button(label, action.on(campaign, entry))
        for (label, action), shown in offered.items()
        if shown
    ]
    for first in buttons[:1]:
        first.style = ButtonStyle.primary
    return buttons


def draw(snapshot: PostSnapshot) -> Message:
    entry, characters = snapshot.entry, snapshot.characters
    if entry.kind is Kind.ERASED:
        return Message(
            f"🧹 {mention(snapshot.post.erased_id)} erased their data from this campaign."
        )
    character = characters.get(entry.character_id or 0)
    # A purchase's note only says why there was no roll, which is left to /help.
    note = "" if entry.kind is Kind.BOUGHT else plain(entry.detail.note)
    told = spaced(
        sentences.sentence(entry, characters),
        _aftermath(snapshot, character),
        f"{note}." if entry.kind is Kind.ADJUSTED and note and not note.endswith(".") else note,
        sentences.for_others(entry, characters),
    )
    if entry.undone_by:
        told = f"~~{told}~~ {'Redone' if entry.kind is Kind.UNDONE else 'Undone'}."
    number, acted = f"Ledger entry #{entry.number}", sentences.acted_for(entry, characters)
    if entry.detail.part_of:  # It shares its message with others.
        told, number = f"{told} `#{entry.number}`", ""
    text = lines(
        f"{ICONS.get(entry.kind, '📌')} {told}",
        sentences.reason(entry),
        sentences.next_start(entry.detail),
        small(dotted(number, acted)),
    )
    may_change = entry.kind is Kind.CREATED and _may_offer_kits(entry, character)
    return Message(text, controls=_buttons(snapshot, character), may_change=may_change)
