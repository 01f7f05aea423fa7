"""Paging through the party, and posting what waits again."""

from bot.services.characters import sheets
from bot.services.gm import requests
from bot.ui.interaction.invocation import Invocation
from bot.ui.views import party as views
from bot.ui.views.message import OPTIONS, Control, Message, Select, option, page_buttons

OFFERS_PER_PAGE = 10


async def _post_again(call: Invocation) -> None:
    number = int(call.values[0])
    await call.restart_with(lambda again: again.commit(requests.show_again, number))


async def show(call: Invocation, page: int = 0) -> None:
    party = await sheets.party(await call.context())
    texts, offers = views.pages(party), views.offers(party)
    options = [
        option(f"#{e.number} {e.detail.name or 'Wealth check'}", e.number) for e in party.waiting
    ]
    options += [option(f"#{pile.number} A pile of loot", pile.number) for pile in party.piles]
    pages = max(len(texts), -(-len(offers) // OFFERS_PER_PAGE), -(-len(options) // OPTIONS))
    page %= pages
    controls: list[Control] = []
    if some := options[page * OPTIONS : (page + 1) * OPTIONS] or options[:OPTIONS]:
        controls.append(Select("Post a request or pile again", some, _post_again))
    controls += offers[page * OFFERS_PER_PAGE : (page + 1) * OFFERS_PER_PAGE]
    controls += page_buttons(page, pages, show)
    await call.show(Message(texts[min(page, len(texts) - 1)], controls=controls))
