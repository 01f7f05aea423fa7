"""Which drawing each post gets, and how several share a message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.model.entry import ASKS, PAYMENTS, PROMPTS, Kind
from bot.services.posts.snapshots import PostSnapshot
from bot.ui.views import prompts, requests, results
from bot.ui.views.message import EMBED_TOTAL, EMBEDS, Message

# When the button's own message is redrawn, these need no message of their own.
SHOWN_ON_THEIR_TOPIC = PAYMENTS | {Kind.STORY, Kind.DENIED}


def draw(snapshot: PostSnapshot) -> list[Message]:
    entry = snapshot.entry
    if entry.kind in PROMPTS:
        return prompts.prompt(snapshot)
    if entry.kind in ASKS:
        return [requests.request(snapshot)]
    if entry.kind is Kind.CHECK_CALLED:
        return [requests.call(snapshot)]
    return [
        results.check(snapshot, entry.detail.roll) if entry.detail.roll else results.line(snapshot)
    ]


def _can_share(snapshot: PostSnapshot) -> bool:
    return snapshot.entry.detail.roll is not None and snapshot.post.topic is None


def pack(
    drawings: Sequence[tuple[PostSnapshot, list[Message]]],
) -> Iterator[tuple[list[PostSnapshot], list[Message]]]:
    """Posts with their messages. Rolls that are never redrawn go together, as many as fit."""
    told: list[PostSnapshot] = []
    pages: list[Message] = []
    for each, drawn in drawings:
        if told and _can_share(told[0]) and _can_share(each):
            embeds = [*pages[0].embeds, *drawn[0].embeds]
            fits = len(embeds) <= EMBEDS and sum(map(len, embeds)) <= EMBED_TOTAL
            alike = (each.post.channel_id, drawn[0].content) == (
                told[0].post.channel_id,
                pages[0].content,
            )
            if fits and alike:
                controls = [*pages[0].controls, *drawn[0].controls]
                told, pages = [*told, each], [replace(pages[0], embeds=embeds, controls=controls)]
                continue
        if told:
            yield told, pages
        told, pages = [each], drawn
    if told:
        yield told, pages
