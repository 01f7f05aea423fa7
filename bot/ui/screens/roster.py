"""A GM's menu for adding characters to a sign-up session, and dropping them."""

from collections.abc import Awaitable, Callable, Sequence

from bot.services.core.unit_of_work import UnitOfWork
from bot.services.sessions import rosters
from bot.text import count
from bot.ui.interaction.invocation import Invocation
from bot.ui.views.message import OPTIONS, Control, Message, Select, option, page_buttons

Service = Callable[[UnitOfWork, int, Sequence[int]], Awaitable[None]]


async def show(call: Invocation, entry: int, page: int = 0) -> None:
    seated, others = await rosters.choices(await call.context(), entry)
    pages = max(1, -(-len(others) // OPTIONS))
    page %= pages

    def menu(placeholder: str, names: Sequence[tuple[int, str]], service: Service) -> list[Control]:
        async def pick(call: Invocation) -> None:
            await call.commit(service, entry, list(map(int, call.values)))
            await show(call, entry, page)

        options = [option(name, character_id) for character_id, name in names]
        return [Select(placeholder, options, pick, len(options))] if options else []

    playing = [(character.id, character.name) for character in seated]
    controls = [
        *menu(
            "Add characters",
            list(others.items())[page * OPTIONS : (page + 1) * OPTIONS],
            rosters.add,
        ),
        *menu("Drop characters", playing[:OPTIONS], rosters.drop),
        *menu("Drop characters (more)", playing[OPTIONS:], rosters.drop),
        *page_buttons(page, pages, lambda c, n: show(c, entry, n)),
    ]
    await call.show(
        Message(f"🔔 The roster has {count(len(seated), 'character')}.", controls=controls)
    )
