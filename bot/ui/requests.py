"""Messages that wait on one press: a request for a GM, and a check that a GM called for."""

import discord
from discord import ButtonStyle

from bot.model.entry import Detail, Kind
from bot.services.news import News
from bot.text import fit, plain
from bot.ui import sentences, sheets
from bot.ui.message import BAD, FIELD, GOOD, MIXED, Action, Button, Message
from bot.ui.sentences import lines, mention


def _draft(embed: discord.Embed, detail: Detail) -> None:
    """All that a GM would be letting in."""
    if purse := detail.purse:
        facts = [
            f"Wealth {purse.wealth}, income {purse.income}, living {purse.lifestyle} their means",
            "In play" if purse.pool is None else f"Shops with creation-Wealth {purse.pool}",
            f"In debt for {plain(purse.debt.item)}" if purse.debt else "",
            f"Strain {purse.strain}" if purse.strain else "",
        ]
        embed.add_field(name="Character", value=lines(*facts), inline=False)
        if detail.items:
            finds = sum(item.quantity for item in detail.items if item.found)
            items = sorted(detail.items, key=lambda item: (not item.found, -item.cost))
            name = f"Items ({len(items):,}; {finds:,} can be sold)"
            embed.add_field(name=name, value=fit(list(map(sheets.holding, items)), FIELD))


def request(news: News) -> Message:
    entry, campaign = news.entry, news.campaign
    title, colour, status = (
        "Waiting for a GM",
        MIXED,
        f"A GM decides, as {plain(entry.detail.note)}.",
    )
    buttons = [
        Button("Approve", Action.APPROVE.on(campaign.id, entry.number), ButtonStyle.success),
        Button("Deny", Action.DENY.on(campaign.id, entry.number), ButtonStyle.danger),
    ]
    if answer := next(iter(news.sequels), None):
        title = {Kind.DENIED: "Denied", Kind.LAPSED: "Lapsed"}.get(answer.kind, "Approved")
        colour, buttons = GOOD if title == "Approved" else BAD, []
        status = f"{title} by {mention(answer.actor_id)}." * (answer.kind is not Kind.LAPSED)
    text = lines(sentences.sentence(entry, news.characters), sentences.reason(entry), status)
    embed = discord.Embed(title=f"🙋 {title}", description=text, colour=colour)
    _draft(embed, entry.detail)
    role = campaign.gm_role_id if buttons else None
    return Message(f"<@&{role}>" if role else "", [embed], buttons, ping_role=role)


def call(news: News) -> Message:
    entry = news.entry
    status = f"Target: {plain(entry.detail.note)}"
    roll = Action.ROLL_CHECK.on(news.campaign.id, entry.number)
    buttons = [Button("Roll", roll, ButtonStyle.primary, "🎲")]
    if news.sequels:
        status, buttons = "It lapsed." if news.sequels[0].kind is Kind.LAPSED else "Rolled.", []
    said = f"🎲 {sentences.sentence(entry, news.characters)}"
    return Message(lines(said, sentences.reason(entry), sentences.small(status)), controls=buttons)
