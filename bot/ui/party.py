"""The GM's view of the party."""

import discord

from bot.services import reports
from bot.services.reports import Party, Standing
from bot.text import bold, count, fit, paginate, plain
from bot.ui import sentences
from bot.ui.message import FIELD, NEUTRAL, OPTIONS, Control, Message, Select, option, page_buttons
from bot.ui.sentences import mention
from bot.ui.sheets import DUE
from bot.ui.turn import Turn


def _party_line(standing: Standing) -> str:
    character = standing.character
    facts = [
        f"{standing.wealth_name} {standing.wealth}",
        "in play" if character.pool is None else "**in creation**",
        f"strain {standing.strain}" * bool(standing.strain),
        "**in debt**" if standing.clear else "dormant debt" * bool(character.debt),
        DUE[standing.due] if standing.due else "",
        "**must choose how to pay**" * bool(character.unpaid),
        "may roll for the arc" * standing.arc_due,
        "🧊 frozen" * character.frozen,
    ]
    return (
        f"{bold(character.name)} {mention(character.owner_id)} · {' · '.join(filter(None, facts))}"
    )


def _party(view: Party, page: int) -> Message:
    campaign, calendar = view.campaign, view.campaign.calendar
    pages = paginate(list(map(_party_line, view.members)), 3_500)
    pages = pages or ["Nobody yet. Players join with `/character create`."]
    page %= len(pages)
    embed = discord.Embed(title=plain(campaign.name), description=pages[page], colour=NEUTRAL)
    controls: list[Control] = []
    if view.waiting:
        characters = {member.character.id: member.character for member in view.members}
        said = [f"#{e.number} {sentences.sentence(e, characters)}" for e in view.waiting]
        embed.add_field(name="Waiting for a press", value=fit(said, FIELD))
        options = [
            option(f"#{entry.number} {entry.detail.name or 'Wealth check'}", entry.number)
            for entry in view.waiting[:OPTIONS]
        ]
        controls.append(
            Select(
                "Post one of them again",
                options,
                lambda turn: turn.change(reports.show_again, int(turn.values[0])),
            )
        )
    session = f"Session {calendar.session} is open" if calendar.in_session else "No session is open"
    status = [
        session,
        "the shop is frozen" * campaign.frozen,
        f"{count(view.unsent, 'post')} held up by Discord" * bool(view.unsent),
        f"page {page + 1} of {len(pages)}" * (len(pages) > 1),
    ]
    embed.set_footer(text=" · ".join(filter(None, status)))
    return Message(embeds=[embed], controls=[*controls, *page_buttons(page, len(pages), show)])


async def show(turn: Turn, page: int = 0) -> None:
    await turn.show(_party(await reports.party(await turn.scene()), page))
