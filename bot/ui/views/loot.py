"""A pile of loot, and the stash."""

from collections import defaultdict

import discord

from bot.model.holdings import Container, Holding
from bot.model.kinds import Kind
from bot.services.items.loot import ALL, contents
from bot.services.posts.snapshots import PostSnapshot
from bot.text import clip, count, fit, paginate
from bot.ui.views import items, sentences
from bot.ui.views.actions import Action
from bot.ui.views.markup import lines
from bot.ui.views.message import (
    FIELD,
    MIXED,
    NEUTRAL,
    OPTIONS,
    Button,
    Control,
    Message,
    Select,
    option,
)


def _gone(snapshot: PostSnapshot) -> dict[str, str]:
    """Fields for what has left the pile."""
    claimed: defaultdict[int | None, list[Holding]] = defaultdict(list)
    swept: list[Holding] = []
    for sequel in snapshot.sequels:
        if sequel.kind is Kind.CLAIMED and not sequel.undone_by:
            claimed[None if sequel.detail.aside else sequel.character_id] += sequel.effects[0].items
        elif sequel.kind is Kind.SWEPT:
            swept += sequel.detail.transfers[1].items
    names = {who: sentences.name_of(who, snapshot.characters) for who in claimed}
    got = {who: sentences.listing(items.merged(holdings)) for who, holdings in claimed.items()}
    claims = [clip(f"{names[who]}: {got[who]}", 300) for who in claimed]
    return {"Claimed": fit(claims, FIELD), "In the stash": sentences.listing(items.merged(swept))}


def pile(snapshot: PostSnapshot) -> Message:
    campaign, entry = snapshot.campaign, snapshot.entry
    held = {holding.stack: holding for holding in snapshot.pile.items} if snapshot.pile else {}
    left = {
        place: held[each.stack] for place, each in enumerate(contents(entry)) if each.stack in held
    }
    rows = [items.line(holding, mark_finds=False) for holding in left.values()]
    embed = discord.Embed(
        title="💎 A pile of loot",
        description=fit(rows, 3_800) or "Nothing is left.",
        colour=MIXED if left else NEUTRAL,
    )
    for name, value in _gone(snapshot).items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    embed.set_footer(text=f"Ledger entry #{entry.number}")
    options = []
    for place, holding in left.items():
        options.append(option(holding.name, place, hint=f"Cost {holding.cost}"))
        if holding.quantity > 1:
            options.append(option(f"All {holding.quantity:,} × {holding.name}", f"{place} {ALL}"))
    controls: list[Control] = [
        Select(
            "Claim for your character" + " (more)" * bool(first),
            some := options[first : first + OPTIONS],
            f"{Action.CLAIM.on(campaign, entry)}:{first // OPTIONS}",
            len(some),
        )
        for first in range(0, len(options), OPTIONS)
    ]
    controls += [Button("To the stash", Action.SWEEP.on(campaign, entry), emoji="📦")] * bool(left)
    return Message(embeds=[embed], controls=controls)


def stash_pages(stash: Container) -> list[discord.Embed]:
    rows = [items.line(holding) for holding in items.merged(stash.items)]
    pages = paginate(rows, 2_000) or ["It is empty."]
    advice = "`/stash put` and `/stash take` are open to every character in play."
    return [
        discord.Embed(
            title="📦 The stash", description=lines(page, "\u200b", advice), colour=NEUTRAL
        ).set_footer(
            text=f"Page {number} of {len(pages)} · {count(len(rows), 'item')}"
            if len(pages) > 1
            else None
        )
        for number, page in enumerate(pages, 1)
    ]
