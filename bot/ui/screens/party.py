"""The GM's view of the party."""

from bot.services.characters import reports
from bot.services.characters.reports import Party, Standing
from bot.services.gm import requests
from bot.text import bold, count, paginate
from bot.ui.interaction.invocation import Invocation
from bot.ui.views import sentences
from bot.ui.views.message import CONTENT, OPTIONS, Control, Message, Select, option, page_buttons
from bot.ui.views.sentences import dotted, mention
from bot.ui.views.sheets import DUE


def _party_line(standing: Standing) -> str:
    character = standing.character
    facts = [
        f"{standing.wealth_name} {standing.wealth}",
        "in play" if character.pool is None else "**in creation**",
        f"strain {standing.strain}" if standing.strain else "",
        "**in debt**" if standing.clear else ("dormant debt" if character.debt else ""),
        DUE[standing.due] if standing.due else "",
        "**must choose how to pay**" if character.unpaid else "",
        "may roll for the arc" if standing.arc_due else "",
        "🧊 frozen" if character.frozen else "",
    ]
    return f"{bold(character.name)} {mention(character.owner_id)} · {dotted(*facts)}"


def _status(view: Party) -> str:
    campaign, calendar = view.campaign, view.campaign.calendar
    facts = [
        f"👥 {bold(campaign.name)}",
        f"session {calendar.session} is open" if calendar.in_session else "no session is open",
        "🧊 the shop is frozen" if campaign.frozen else "",
        f"⚠️ {count(view.unsent, 'post')} held up by Discord" if view.unsent else "",
    ]
    return dotted(*facts)


async def _post_again(call: Invocation) -> None:
    await call.commit(requests.show_again, int(call.values[0]))


def _party(view: Party, page: int) -> Message:
    characters = {member.character.id: member.character for member in view.members}
    rows = list(map(_party_line, view.members)) or ["Nobody yet: `/character create` joins."]
    rows += [f"⏳ `#{e.number}` {sentences.sentence(e, characters)}" for e in view.waiting]
    status = _status(view)
    pages = paginate(rows, CONTENT - len(status) - 1)
    page %= len(pages)
    controls: list[Control] = [*page_buttons(page, len(pages), show)]
    if view.waiting:
        options = [
            option(f"#{entry.number} {entry.detail.name or 'Wealth check'}", entry.number)
            for entry in view.waiting[:OPTIONS]
        ]
        controls.insert(0, Select("Post a waiting request again", options, _post_again))
    return Message(f"{status}\n{pages[page]}", controls=controls)


async def show(call: Invocation, page: int = 0) -> None:
    await call.show(_party(await reports.party(await call.context()), page))
