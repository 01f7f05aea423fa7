"""An item: as a line in a list, and as a page with its description and details."""

from collections import Counter
from collections.abc import Iterable, Sequence

import discord

from bot.catalog.item import ItemDetail
from bot.model.holdings import Holding
from bot.rules.scale import Price, Scale
from bot.services.items.inventory import Described
from bot.text import clip, fold, plain
from bot.ui.views.markup import dotted
from bot.ui.views.message import EMBED_TOTAL, FIELD, NEUTRAL, Message

KINDS_SHOWN = 3
MOST_FIELDS = 25


def merged(holdings: Iterable[Holding]) -> list[Holding]:
    """By name, with stacks that differ only in their words counted as one."""
    totals = Counter[tuple[str, int, bool]]()
    for holding in holdings:
        totals[holding.name, holding.cost, holding.found] += holding.quantity
    ordered = sorted(totals, key=lambda key: (fold(key[0]), key))
    return [Holding(*key, totals[key]) for key in ordered]


def line(item: Holding, *, mark_finds: bool = True) -> str:
    many = f" ×{item.quantity:,}" if item.quantity > 1 else ""
    found = "💎 found" if item.found and mark_finds else ""
    return dotted(f"{plain(item.name)}{many}", f"cost {item.cost}", found)


def price(given: Price | None) -> str:
    return plain(given.text) if given else ""


def page(
    name: str, description: str, scale: Scale, cost: int, given: Price | None
) -> discord.Embed:
    embed = discord.Embed(title=plain(name), description=plain(description), colour=NEUTRAL)
    return embed.add_field(name="Cost", value=dotted(scale.describe(cost), price(given)))


def add_details(
    embed: discord.Embed, details: Sequence[ItemDetail], room: int = EMBED_TOTAL
) -> None:
    """Short ones whole, and the long ones cut to an equal share of the room that is left."""
    details = [detail for detail in details if detail.text][: MOST_FIELDS - len(embed.fields)]
    labels = [clip(plain(d.label), 60) + " 🔒" * d.gm_only for d in details]
    texts = [plain(detail.text) for detail in details]
    room -= len(embed) + sum(map(len, labels))
    longest = FIELD
    while longest > 1 and sum(min(longest, len(text)) for text in texts) > room:
        longest -= max(1, longest // 10)
    for label, text in zip(labels, texts, strict=True):
        if room >= len(texts):
            embed.add_field(name=label, value=clip(text, longest), inline=len(text) <= 40)


def owned(scale: Scale, stacks: Sequence[Described]) -> Message:
    embeds, shown = [], stacks[-KINDS_SHOWN:]
    room = EMBED_TOTAL // len(shown)
    for each in shown:
        holding, info = each.holding, each.info
        embed = page(holding.name, info.description, scale, holding.cost, info.price)
        embed.description = clip(embed.description or "", room // 3)
        embed.add_field(
            name="Held", value=f"{holding.quantity:,}, {'found' if holding.found else 'bought'}"
        )
        if holding.note:
            embed.add_field(
                name="Note", value=clip(plain(holding.note), min(FIELD, room // 4)), inline=False
            )
        add_details(embed, [*info.details, *each.for_gms], room)
        embeds.append(embed)
    others = len(stacks) - len(shown)
    return Message(f"And {others:,} more of that name, with other words." * bool(others), embeds)
