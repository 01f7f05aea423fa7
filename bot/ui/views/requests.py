"""Messages that wait on one press: a request, and a check that a GM called for."""

import discord
from discord import ButtonStyle

from bot.model.entry import Detail, Entry
from bot.model.kinds import Kind
from bot.rules import adjusting
from bot.rules.ruleset import RuleSet
from bot.services.posts.snapshots import PostSnapshot
from bot.text import clip, fit, plain
from bot.ui.views import items, sentences
from bot.ui.views.actions import Action
from bot.ui.views.markup import lines, mention, small, spaced
from bot.ui.views.message import FIELD, MIXED, Button, Message


def _draft(rules: RuleSet, detail: Detail) -> list[discord.Embed]:
    """All that a GM would be letting in."""
    if detail.purse is None:
        return []
    facts = [*map(plain, adjusting.summary(rules, detail.purse)), "🧊 Frozen" * detail.frozen]
    embed = discord.Embed(description=clip(lines(*facts), 4_000), colour=MIXED)
    if detail.items:
        finds = sum(item.quantity for item in detail.items if item.found)
        dearest = sorted(detail.items, key=lambda item: (not item.found, -item.cost))
        name = f"Items ({len(dearest):,}; {finds:,} can be sold)"
        embed.add_field(name=name, value=fit(list(map(items.line, dearest)), FIELD))
    return [embed]


def fate(request: Entry, answer: Entry) -> str:
    """In a word."""
    if request.kind is Kind.CHECK_CALLED and answer.kind is not Kind.LAPSED:
        return "Rolled" if answer.kind is Kind.CHECKED else "Withdrawn"
    if answer.kind in (Kind.DENIED, Kind.DECLINED, Kind.WITHDRAWN, Kind.LAPSED):
        return answer.kind.title()
    return "Helped" if request.kind is Kind.ASKED_FOR_HELP else "Approved"


def _verdict(request: Entry, answer: Entry) -> str:
    word = fate(request, answer)
    if answer.kind is Kind.LAPSED:
        return spaced(f"➖ **{word}.**", plain(answer.detail.note))
    icon = {Kind.DENIED: "❌", Kind.DECLINED: "❌", Kind.WITHDRAWN: "➖"}.get(answer.kind, "✅")
    return f"{icon} **{word}** by {mention(answer.actor_id)}."


def request(snapshot: PostSnapshot) -> Message:
    entry, campaign = snapshot.entry, snapshot.campaign
    asked = lines(f"🙋 {sentences.sentence(entry, snapshot.characters)}", sentences.reason(entry))
    if snapshot.sequels:
        return Message(lines(asked, _verdict(entry, snapshot.sequels[0])))
    withdraw = Button("Withdraw", Action.WITHDRAW.on(campaign, entry))
    helper = snapshot.characters.get(entry.other_id or 0)
    if helper and entry.kind is Kind.ASKED_FOR_HELP:
        buttons = [
            Button("Help", Action.HELP.on(campaign, entry), ButtonStyle.success),
            Button("Decline", Action.DECLINE.on(campaign, entry), ButtonStyle.danger),
        ]
        stakes = f"{mention(helper.owner_id)} If your help buys it, you lose up to 1 Wealth."
        return Message(lines(asked, stakes), [], [*buttons, withdraw], ping_users=[helper.owner_id])
    role = campaign.gm_role_id
    why = f"{f'<@&{role}> ' if role else ''}This needs a GM because {plain(entry.detail.note)}."
    buttons = [
        Button("Approve", Action.APPROVE.on(campaign, entry), ButtonStyle.success),
        Button("Deny", Action.DENY.on(campaign, entry), ButtonStyle.danger),
    ]
    embeds = _draft(campaign.rule_set, entry.detail)
    return Message(lines(asked, why), embeds, [*buttons, withdraw], ping_role=role)


def called_check(snapshot: PostSnapshot) -> Message:
    entry = snapshot.entry
    said = lines(f"🎲 {sentences.sentence(entry, snapshot.characters)}", sentences.reason(entry))
    if answers := [
        sequel
        for sequel in snapshot.sequels
        if sequel.kind is not Kind.UNDONE or not sequel.undone_by
    ]:
        return Message(lines(said, small(f"{fate(entry, answers[-1])}.")))
    roll = Button("Roll", Action.ROLL_CHECK.on(snapshot.campaign, entry), ButtonStyle.primary, "🎲")
    return Message(lines(said, small(f"Target: {plain(entry.detail.note)}")), controls=[roll])
