"""The one embed that shows every check, and the line that shows a change with no roll."""

import discord
from discord import ButtonStyle

from bot.model.campaign import Campaign
from bot.model.entry import PAYMENTS, Entry, Kind
from bot.rules.checks import Outcome, Roll
from bot.rules.house import HouseRule
from bot.services.posts.snapshots import PostSnapshot
from bot.text import clip, plain
from bot.ui.views import sentences
from bot.ui.views.message import BAD, DESCRIPTION, GOOD, MIXED, Action, Button, Message
from bot.ui.views.sentences import dotted, lines, mention, small

UNDONE = 0x80848E
MUST_MEET = f"Under the house rule `{HouseRule.MUST_MEET_DC}`, this does not pass."

HEADLINES = {
    Kind.BOUGHT: "Bought",
    Kind.NOT_BOUGHT: "No deal",
    Kind.SOLD: "Sold",
    Kind.NOT_SOLD: "No sale",
    Kind.COLLECTORS: "Collectors",
    Kind.CLEARED: "Debt cleared",
    Kind.NOT_CLEARED: "Still in debt",
    Kind.ARC_ROLL: "End of the arc",
    Kind.CHECKED: "Wealth check",
}
ICONS = {
    Kind.CREATED: "🎭",
    Kind.READY: "🎬",
    Kind.BOUGHT: "🛍️",
    Kind.SOLD: "💰",
    Kind.PAID: "💸",
    Kind.TOOK_DEBT: "🧾",
    Kind.GAVE: "🎁",
    Kind.DROPPED: "🗑️",
    Kind.LOOTED: "💎",
    Kind.FORGIVEN: "🤝",
    Kind.UNDONE: "↩️",
    Kind.FROZEN: "🧊",
}
# Notes that only explain why there was no roll are left to /help.
_WORDY = {Kind.BOUGHT, Kind.SOLD}


def payment_buttons(campaign: Campaign, purchase: int) -> list[Button]:
    return [
        Button("Pay 1 Wealth", Action.PAY.on(campaign.id, purchase), ButtonStyle.primary, "💸"),
        Button("Take debt", Action.TAKE_DEBT.on(campaign.id, purchase), emoji="🧾"),
    ]


def _look(roll: Roll) -> tuple[str, int]:
    if roll.outcome is Outcome.SUCCESS_BUT:
        return "⚠️", MIXED if roll.passed else BAD
    return ("✅", GOOD) if roll.passed else ("❌", BAD)


def _sequel(snapshot: PostSnapshot) -> tuple[str, Entry, list[Button]]:
    """What came of a roll or is awaited: a line, the entry that gives Wealth, and buttons."""
    entry, campaign = snapshot.entry, snapshot.campaign
    standing = {sequel.kind: sequel for sequel in snapshot.sequels if not sequel.undone_by}
    if entry.undone_by:
        return "↩️ **A GM undid this.**", entry, []
    if payment := next((standing[kind] for kind in PAYMENTS if kind in standing), None):
        said = "💸 **Paid 1 Wealth.**" if payment.kind is Kind.PAID else "🧾 **Now in debt.**"
        return f"{said} {plain(payment.detail.note)}".strip(), payment, []
    if entry.detail.choice:
        return "**Choose how to pay.**", entry, payment_buttons(campaign, entry.number)
    if story := standing.get(Kind.STORY):
        return f"📖 {plain(story.detail.note)}", entry, []
    if entry.kind is Kind.ARC_ROLL and sentences.wealth_moved(entry):
        tell = Button("Tell how", Action.OPEN_STORY.on(campaign.id, entry.number), emoji="📖")
        return "", entry, [tell]
    roll, character = entry.detail.roll, snapshot.characters.get(entry.character_id or 0)
    if entry.kind is Kind.COLLECTORS and character and roll and roll.outcome is Outcome.SUCCESS_BUT:
        forgive = Action.FORGIVE.on(campaign.id, entry.number)
        return (
            "",
            entry,
            [Button(clip(f"Forgive {character.name}'s debt", 80), forgive, emoji="🤝")],
        )
    return "", entry, []


def check(snapshot: PostSnapshot, roll: Roll) -> Message:
    entry = snapshot.entry
    sequel, settled, buttons = _sequel(snapshot)
    icon, colour = _look(roll)
    fell_short = roll.outcome is Outcome.SUCCESS_BUT and not roll.passed
    story = lines(
        f"{sentences.sentence(entry, snapshot.characters)} {plain(entry.detail.note)}".strip(),
        sentences.reason(entry),
        MUST_MEET if fell_short and entry.kind is not Kind.COLLECTORS else "",
        sequel,
    )
    anyway = " anyway" if entry.kind is Kind.BOUGHT and not roll.passed else ""
    embed = discord.Embed(
        title=f"{icon} {roll.outcome} · {HEADLINES.get(entry.kind, 'Check')}{anyway}",
        description=clip(story, DESCRIPTION),
        colour=UNDONE if entry.undone_by else colour,
    )
    embed.add_field(name="Dice", value=sentences.dice(roll))
    embed.add_field(name="Wealth", value=sentences.wealth(settled))
    embed.add_field(name="Target", value=plain(roll.target), inline=False)
    embed.set_footer(text=f"Ledger entry #{entry.number}")
    acted = sentences.acted_for(entry, snapshot.characters)
    if (
        settled is not entry
        and not settled.detail.note
        and (chose := sentences.acted_for(settled, snapshot.characters))
    ):
        acted = dotted(acted, f"Payment: {chose}")
    return Message(small(acted), [embed], buttons)


def _aftermath(snapshot: PostSnapshot) -> str:
    entry, character = snapshot.entry, snapshot.characters.get(snapshot.entry.character_id or 0)
    if entry.kind is Kind.CREATED and character:
        player = f"Played by {mention(character.owner_id)}, with Wealth {character.wealth}"
        means = f", living {character.lifestyle} their means" if character.lifestyle != "at" else ""
        step = "`/shop` shows what they can buy."
        if character.pool == 0:
            step = "They have no creation-Wealth to shop with: `/character ready` starts play."
        elif character.pool:
            step = (
                f"They shop first, with creation-Wealth {character.pool}: `/shop` to browse, and "
                "`/character ready` to start play."
            )
        return f"{player}{means}. {step}"
    if entry.kind is Kind.READY and entry.wealth:
        return f"Their Wealth is {entry.wealth[1]}."
    if entry.kind is Kind.BOUGHT:
        return "It needs no roll, and Wealth is unchanged."
    moved = sentences.wealth_moved(entry) and entry.kind is not Kind.ADJUSTED
    return f"Wealth {sentences.wealth(entry)}." if moved else ""


def line(snapshot: PostSnapshot) -> Message:
    entry = snapshot.entry
    if entry.kind is Kind.ERASED:
        return Message(
            f"🧹 {mention(snapshot.post.erased_id)} erased their data from this campaign."
        )
    aftermath = _aftermath(snapshot)
    note = "" if entry.kind in _WORDY and aftermath else plain(entry.detail.note)
    parts = [sentences.sentence(entry, snapshot.characters), aftermath, note]
    text = lines(
        " ".join([ICONS.get(entry.kind, "📌"), *filter(None, parts)]),
        sentences.reason(entry),
        small(sentences.acted_for(entry, snapshot.characters)),
    )
    return Message(text)
