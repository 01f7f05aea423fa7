"""Paging through a character's sheet, or the stash."""

from bot.services.characters import sheets
from bot.services.characters.sheets import Sheet
from bot.services.items import stash
from bot.ui.interaction.invocation import Invocation
from bot.ui.views import loot
from bot.ui.views import sheets as views
from bot.ui.views.message import Message, page_buttons


async def show(call: Invocation, sheet: Sheet, page: int = 0) -> None:
    async def turn_to(call: Invocation, page: int) -> None:
        await show(call, await sheets.sheet_again(await call.context(), character_id), page)

    character_id = sheet.standing.character.id
    embed, pages = views.sheet_page(sheet, page)
    buttons = (
        views.buttons(sheet) + views.kit_button(sheet) + page_buttons(page % pages, pages, turn_to)
    )
    await call.show(Message(embeds=[embed], controls=buttons))


async def show_stash(call: Invocation, page: int = 0) -> None:
    pages = loot.stash_pages(await stash.contents(await call.context()))
    page %= len(pages)
    await call.show(
        Message(embeds=[pages[page]], controls=page_buttons(page, len(pages), show_stash))
    )
