"""/help: a page, and the menu of topics."""

from bot.services.core.context import Context
from bot.services.core.names import one_of
from bot.ui.interaction.invocation import Invocation
from bot.ui.views import help as views
from bot.ui.views.message import Message, Select, option


def topics(context: Context) -> dict[str, views.Page]:
    return views.topics(context.campaign, context.active, for_gm=context.is_gm)


async def show(call: Invocation, typed: str | None) -> None:
    context = await call.context()
    pages = topics(context)
    typed = typed or ("gm" if context.is_gm else "start")
    topic = one_of(
        typed, pages, "These rules have no topic {}.", f"Try {', '.join(pages)}.", "topic"
    )
    options = [option(views.title(name), name, chosen=name == topic) for name in pages]
    menu = Select("Topic", options, lambda c: show(c, c.values[0]))
    await call.show(
        Message(embeds=[views.page(context.campaign, topic, pages[topic])], controls=[menu])
    )
