"""The one embed that shows every roll."""

import discord
from discord import ButtonStyle

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.kinds import PAYMENTS, Kind
from bot.rules.checks import Outcome, Roll
from bot.rules.house import HouseRule
from bot.services.posts.snapshots import PostSnapshot
from bot.text import clip, plain
from bot.ui.views import sentences
from bot.ui.views.actions import Action
from bot.ui.views.markup import dotted, lines, small, spaced
from bot.ui.views.message import BAD, DESCRIPTION, GOOD, MIXED, Button, Message

GREY = 0x80848E
MUST_MEET = f"Under the house rule `{HouseRule.MUST_MEET_DC}`, this does not pass."
HEADLINES = {
    Kind.BOUGHT: "Bought",
    Kind.NOT_BOUGHT: "No deal",
    Kind.PUSHED: "Got it",
    Kind.SOLD: "Sold",
    Kind.NOT_SOLD: "No sale",
    Kind.COLLECTORS: "Collectors",
    Kind.CLEARED: "Debt cleared",
    Kind.NOT_CLEARED: "Still in debt",
    Kind.ARC_ROLL: "End of the arc",
    Kind.CHECKED: "Wealth check",
}


def payment_buttons(campaign: Campaign, purchase: Entry, buyer: Character | None) -> list[Button]:
    """With no Wealth left, only the debt."""
    both = [
        Button("Pay 1 Wealth", Action.PAY.on(campaign, purchase), ButtonStyle.primary, "💸"),
        Button("Take debt", Action.TAKE_DEBT.on(campaign, purchase), emoji="🧾"),
    ]
    return both[1:] if buyer and not buyer.wealth else both


def forgive_button(campaign: Campaign, offer: Entry, debtor: Character) -> Button:
    label = f"Forgive {clip(debtor.name, 60)}'s debt"
    return Button(label, Action.FORGIVE.on(campaign, offer), emoji="🤝")


def story_button(campaign: Campaign, rise: Entry, label: str = "Tell how") -> Button:
    return Button(label, Action.OPEN_STORY.on(campaign, rise), emoji="📖")


def _look(entry: Entry, roll: Roll | None) -> tuple[str, int]:
    """The title and colour."""
    headline = HEADLINES.get(entry.kind, "Check")
    if entry.undone_by:
        return dotted("↩️ Undone", roll.outcome if roll else ""), GREY
    if roll is None:
        return f"💰 {headline}", GOOD
    icon, colour = ("✅", GOOD) if roll.passed else ("❌", BAD)
    if roll.outcome is Outcome.SUCCESS_BUT:
        icon, colour = "⚠️", MIXED if roll.passed else BAD
    anyway = " anyway" if entry.kind in (Kind.BOUGHT, Kind.PUSHED) and not roll.passed else ""
    return f"{icon} {roll.outcome} · {headline}{anyway}", colour


def _is_offer(entry: Entry) -> bool:
    roll = entry.detail.roll
    return (
        entry.kind is Kind.COLLECTORS and roll is not None and roll.outcome is Outcome.SUCCESS_BUT
    )


def _sequel(snapshot: PostSnapshot) -> tuple[str, Entry, list[Button]]:
    """What came of a roll or is awaited: a line, the entry that gives Wealth, and buttons."""
    entry, campaign = snapshot.entry, snapshot.campaign
    character = snapshot.characters.get(entry.character_id or 0)
    standing = {sequel.kind: sequel for sequel in snapshot.sequels if not sequel.undone_by}
    if entry.undone_by:
        return "↩️ **A GM undid this.**", entry, []
    if payment := next((standing[kind] for kind in PAYMENTS if kind in standing), None):
        said = "💸 **Paid 1 Wealth.**" if payment.kind is Kind.PAID else "🧾 **Took debt.**"
        if payment.kind is Kind.TOOK_DEBT and character and character.debt:
            said = "🧾 **Now in debt.**" if character.debt.entry == entry.number else said
        return spaced(said, plain(payment.detail.note)), payment, []
    if entry.detail.choice:
        return "**Choose how to pay.**", entry, payment_buttons(campaign, entry, character)
    if story := standing.get(Kind.STORY):
        told = "The story was told elsewhere." if story.detail.aside else plain(story.detail.note)
        return f"📖 {told}", entry, []
    if character is None or character.retired:
        return "", entry, []
    if entry.kind is Kind.ARC_ROLL and sentences.wealth_moved(entry):
        return "", entry, [story_button(campaign, entry)]
    if _is_offer(entry) and campaign.offer_stands(entry, character):
        return "", entry, [forgive_button(campaign, entry, character)]
    return ("🤝 The offer no longer stands." if _is_offer(entry) else ""), entry, []


def draw(snapshot: PostSnapshot) -> Message:
    entry, characters = snapshot.entry, snapshot.characters
    detail, roll = entry.detail, entry.detail.roll
    sequel, settled, buttons = _sequel(snapshot)
    told = spaced(
        sentences.sentence(entry, characters),
        plain(detail.note),
        sentences.for_others(entry, characters),
    )
    fell_short = roll and roll.outcome is Outcome.SUCCESS_BUT and not roll.passed
    story = lines(
        f"~~{told}~~" if entry.undone_by else told,
        sentences.reason(entry),
        MUST_MEET if fell_short and entry.kind is not Kind.COLLECTORS else "",
        sequel,
    )
    title, colour = _look(entry, roll)
    embed = discord.Embed(title=title, description=clip(story, DESCRIPTION), colour=colour)
    if roll:
        embed.add_field(name="Dice", value=sentences.dice(roll))
    if not detail.resource:
        embed.add_field(name="Wealth", value=sentences.before_and_after(settled.wealth))
    for side in detail.side_rolls:
        embed.add_field(name=plain(side.label), value=sentences.dice(side))
    if roll:
        embed.add_field(name="Target", value=plain(roll.target), inline=False)
    if detail.resource:
        embed.add_field(name=plain(detail.name), value=sentences.before_and_after(detail.resource))
    embed.set_footer(text=f"Ledger entry #{entry.number}")
    acted = sentences.acted_for(entry, characters)
    if (
        settled is not entry
        and not settled.detail.note
        and (chose := sentences.acted_for(settled, characters))
    ):
        acted = dotted(acted, f"Payment: {chose}")
    # An offer, a story or a debt that is over can come back with an undo.
    untold = entry.kind is Kind.ARC_ROLL and sentences.wealth_moved(entry) and not sequel
    may_change = _is_offer(entry) or untold or settled.kind is Kind.TOOK_DEBT
    return Message(small(acted), [embed], buttons, may_change=may_change)
