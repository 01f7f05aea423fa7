"""The ledger's pages, under a chart."""

from collections.abc import Awaitable, Callable

import discord

from bot.model.entry import ASKS, Entry, Kind
from bot.services.reports import LedgerPage
from bot.services.scene import Scene
from bot.text import clip, plain
from bot.ui import chart, sentences
from bot.ui.message import NEUTRAL, Button, Message
from bot.ui.sentences import lines, mention
from bot.ui.turn import Turn

Reader = Callable[[Scene, str | None, int | None], Awaitable[LedgerPage]]

CHART = "wealth.png"
LINE = 270  # With the line below each, ten of these fit an embed.


def _line(entry: Entry, page: LedgerPage) -> str:
    detail = entry.detail
    said = sentences.sentence(entry, page.characters)
    extra = "" if detail.roll or entry.kind in (*ASKS, Kind.BOUGHT, Kind.SOLD) else detail.note
    text = " ".join(filter(None, [said, plain(extra), sentences.reason(entry)]))
    facts = [
        f"<t:{entry.at}:f>",
        mention(entry.actor_id) if entry.actor_id else "",
        f"{sentences.dice(detail.roll)}, {detail.roll.outcome}" if detail.roll else "",
        f"Wealth {sentences.wealth(entry)}" * sentences.wealth_moved(entry),
        f"undone by #{entry.undone_by}" * bool(entry.undone_by),
    ]
    return lines(
        f"`#{entry.number}` {clip(text, LINE)}", "↳ " + clip(" · ".join(filter(None, facts)), 120)
    )


async def show(
    turn: Turn, read: Reader, character: str | None, trail: tuple[int | None, ...] = (None,)
) -> None:
    """`trail` holds where each page so far began, so that the last is the one to show."""
    page = await read(await turn.scene(), character, trail[-1])
    subject = page.character or page.campaign
    embed = discord.Embed(
        title=f"📒 {plain(subject.name)}",
        description=lines(*(_line(e, page) for e in page.entries)) or "Nothing has happened yet.",
        colour=NEUTRAL,
    )
    files = []
    if len(trail) == 1 and page.entries:
        keeper = turn.app.keeper
        character_id = page.character.id if page.character else None
        if image := await keeper.workers.run(
            chart.draw, keeper.store.path, page.campaign, character_id
        ):
            embed.set_image(url=f"attachment://{CHART}")
            files = [(CHART, image)]
    name = page.character.name if page.character else None
    newer, older = trail[:-1], (*trail, page.entries[-1].number if page.entries else None)
    buttons = [
        Button("Newer", lambda t: show(t, read, name, newer), once=False, disabled=not newer),
        Button(
            "Older", lambda t: show(t, read, name, older), once=False, disabled=not page.has_older
        ),
    ]
    await turn.show(
        Message(embeds=[embed], controls=buttons if newer or page.has_older else (), files=files)
    )
