"""Messages that wait on one press: a request for a GM, and a check that a GM called for."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.model.character import Holding
from bot.model.entry import Entry, Kind
from bot.rules.purse import Purse
from bot.services.posts.snapshots import PostSnapshot
from bot.text import fit, plain
from bot.ui.views import sentences, sheets
from bot.ui.views.message import FIELD, MIXED, Action, Button, Message
from bot.ui.views.sentences import lines, mention


def _draft(purse: Purse, items: Sequence[Holding]) -> discord.Embed:
    """All that a GM would be letting in."""
    facts = [
        f"Wealth {purse.wealth}, income {purse.income}, living {purse.lifestyle} their means",
        "In play" if purse.pool is None else f"Shops with creation-Wealth {purse.pool}",
        f"In debt for {plain(purse.debt.item)}" if purse.debt else "",
        f"Strain {purse.strain}" if purse.strain else "",
    ]
    embed = discord.Embed(description=lines(*facts), colour=MIXED)
    if items:
        finds = sum(item.quantity for item in items if item.found)
        dearest = sorted(items, key=lambda item: (not item.found, -item.cost))
        name = f"Items ({len(items):,}; {finds:,} can be sold)"
        embed.add_field(name=name, value=fit(list(map(sheets.holding, dearest)), FIELD))
    return embed


def _verdict(answer: Entry) -> str:
    if answer.kind is Kind.LAPSED:
        return "➖ **Lapsed.**"
    verdict = "❌ **Denied**" if answer.kind is Kind.DENIED else "✅ **Approved**"
    return f"{verdict} by {mention(answer.actor_id)}."


def request(snapshot: PostSnapshot) -> Message:
    entry, campaign, detail = snapshot.entry, snapshot.campaign, snapshot.entry.detail
    asked = lines(f"🙋 {sentences.sentence(entry, snapshot.characters)}", sentences.reason(entry))
    embeds = [_draft(detail.purse, detail.items)] if detail.purse else []
    if snapshot.sequels:
        return Message(lines(asked, _verdict(snapshot.sequels[0])), embeds)
    role = campaign.gm_role_id
    why = f"{f'<@&{role}> ' if role else ''}This needs a GM because {plain(detail.note)}."
    buttons = [
        Button("Approve", Action.APPROVE.on(campaign.id, entry.number), ButtonStyle.success),
        Button("Deny", Action.DENY.on(campaign.id, entry.number), ButtonStyle.danger),
    ]
    return Message(lines(asked, why), embeds, buttons, ping_role=role)


def call(snapshot: PostSnapshot) -> Message:
    entry = snapshot.entry
    status = f"Target: {plain(entry.detail.note)}"
    roll = Action.ROLL_CHECK.on(snapshot.campaign.id, entry.number)
    buttons = [Button("Roll", roll, ButtonStyle.primary, "🎲")]
    if snapshot.sequels:
        status, buttons = "It lapsed." if snapshot.sequels[0].kind is Kind.LAPSED else "Rolled.", []
    said = f"🎲 {sentences.sentence(entry, snapshot.characters)}"
    return Message(lines(said, sentences.reason(entry), sentences.small(status)), controls=buttons)
