"""Paging through the ledger, under a chart."""

from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.services.ledger import history
from bot.services.ledger.history import LedgerPage
from bot.text import bold
from bot.ui.interaction.invocation import Invocation
from bot.ui.views import chart
from bot.ui.views import ledger as views
from bot.ui.views.markup import lines
from bot.ui.views.message import CONTENT, Button, Message

Trail = tuple[int | None, ...]  # Where each page so far began.


async def _chart(call: Invocation, page: LedgerPage) -> list[tuple[str, bytes]]:
    character_id = page.character.id if page.character else None
    image = b""
    with suppress(Refusal):  # The entries matter more than their picture.
        image = await call.app.backend.in_worker(chart.draw, page.campaign, character_id)
    return [("wealth.png", image)] if image else []


async def _turn_page(character_id: int | None, trail: Trail, call: Invocation) -> None:
    await show(call, await history.turn_page(await call.context(), character_id, trail[-1]), trail)


async def show(call: Invocation, page: LedgerPage, trail: Trail = (None,)) -> None:
    rows = [f"📒 {bold((page.character or page.campaign).name)}"]
    rows += [views.line(entry, page) for entry in page.entries] or ["Nothing has happened yet."]
    while len(lines(*rows)) > CONTENT:
        rows.pop()
    shown = page.entries[: len(rows) - 1]
    has_older = page.has_older or len(shown) < len(page.entries)
    buttons = []
    if len(trail) > 1 or has_older:
        go = partial(_turn_page, page.character.id if page.character else None)
        newer, older = trail[:-1], (*trail, shown[-1].number)
        buttons = [
            Button("Newer", partial(go, newer), once=False, disabled=not newer),
            Button("Older", partial(go, older), once=False, disabled=not has_older),
        ]
    files = await _chart(call, page) if len(trail) == 1 and shown else []
    await call.show(Message(lines(*rows), controls=buttons, files=files))
