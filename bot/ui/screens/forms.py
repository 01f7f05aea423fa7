"""Forms that ask for one piece of text."""

from bot import limits
from bot.catalog.files.reading import Hints
from bot.model.entry import NOTE_LENGTH
from bot.services.characters import characters
from bot.services.items import loot
from bot.services.sessions import arcs
from bot.services.shops import shelves
from bot.ui.interaction.invocation import Invocation
from bot.ui.screens.importing import Importer
from bot.ui.views.actions import Action
from bot.ui.views.message import text_form

LONGEST = 4_000  # Discord's limit for a box.
LIST_HINT = "One to a line, or with semicolons: 2 × Ruby (cost 3); Torn map (cost 1)"


async def new_character(call: Invocation) -> None:
    async def create(call: Invocation) -> None:
        await call.commit(characters.create, characters.NewCharacter(call.values[0]))

    hint = "To give their Wealth too, use /character create instead."
    await call.responder.open_form(
        text_form("Create a character", create, "name", "Name", limits.NAME_LENGTH, hint)
    )


async def story(call: Invocation, number: int) -> None:
    context = await call.context()
    await arcs.untold_rise(context, number)
    rise = await context.records.entry(number)
    assert rise is not None
    tell = Action.TELL_STORY.on(context.campaign, rise)
    await call.responder.open_form(
        text_form("Tell the table", tell, "story", "How did your Wealth rise?", NOTE_LENGTH)
    )


async def pile(call: Invocation) -> None:
    async def post(call: Invocation) -> None:
        items = call.values[0]
        await call.restart_with(lambda again: again.commit(loot.make_pile, items))

    await call.gm_context()
    await call.responder.open_form(
        text_form("A pile of loot", post, "items", "Items", LONGEST, LIST_HINT)
    )


async def paste_catalog(call: Invocation, shop: str | None) -> None:
    async def preview(call: Invocation) -> None:
        await Importer(call.values[0], Hints(), False, shop).preview(call)

    shelves.shop_named(await call.gm_context(), shop)
    await call.responder.open_form(
        text_form("Paste a list", preview, "items", "Items", LONGEST, LIST_HINT)
    )
