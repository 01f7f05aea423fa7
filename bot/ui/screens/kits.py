"""Picking a starting kit."""

from discord import ButtonStyle

from bot.services.characters import characters, starting_kit
from bot.ui.interaction.invocation import Invocation
from bot.ui.views import shop as views
from bot.ui.views.message import Button, Control, Message, Select, option, page_buttons

PAGE_SIZE = 8


async def show(call: Invocation, character_id: int, page: int = 0) -> None:
    context = await call.context()
    taker = await context.in_play(character_id)
    reachable = await starting_kit.choices(context, taker)
    pages = -(-len(reachable) // PAGE_SIZE)
    page %= pages
    kits = reachable[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]

    in_creation = taker.in_creation

    async def take(call: Invocation) -> None:
        await call.commit(starting_kit.take_for, character_id, kits[int(call.values[0])].name)
        if in_creation:
            start = Button(
                "Start play",
                lambda c: c.commit(characters.start_play, character_id),
                ButtonStyle.primary,
            )
            await call.show(
                Message("The kit is yours. `/shop` for more, or start play now.", controls=[start])
            )
        else:
            await call.whisper("The kit is yours. `/sheet` lists it, and `/shop` has more.")

    options = [option(kit.name, n, hint=f"Level {kit.level}") for n, kit in enumerate(kits)]
    controls: list[Control] = [Select("Take a kit", options, take)]
    controls += page_buttons(page, pages, lambda c, n: show(c, character_id, n))
    embed = views.kits_page(taker, kits, f"Page {page + 1} of {pages}" * (pages > 1))
    await call.show(Message(embeds=[embed], controls=controls))
