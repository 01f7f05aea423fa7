"""The GM's view of the party."""

from bot.model.campaign import Campaign
from bot.model.shop import Shop
from bot.services.characters.sheets import Party, Standing
from bot.text import bold, clip, count, paginate
from bot.ui.views import checks, sentences
from bot.ui.views.markup import dotted, mention
from bot.ui.views.message import CONTENT, Button
from bot.ui.views.sheets import DUE


def _member(standing: Standing) -> str:
    character = standing.character
    facts = dotted(
        f"{standing.wealth_name} {standing.wealth}",
        "**in creation**" if character.in_creation else "in play",
        f"strain {standing.strain}" if standing.strain else "",
        count(len(standing.strained), "strained Resource") if standing.strained else "",
        "**in debt**" if standing.clear else ("dormant debt" if character.debt else ""),
        "offered a favour" if standing.favour else "",
        DUE[standing.due] if standing.due else "",
        "**must choose how to pay**" if character.unpaid else "",
        "may roll for the arc" if standing.arc else "",
        "🧊 frozen" if character.frozen else "",
    )
    return f"{bold(character.name)} {mention(character.owner_id)} · {facts}"


def _shop(shop: Shop) -> str:
    return dotted(
        f"🏪 {bold(shop.name)}",
        "open" if shop.is_open else "closed",
        f"<#{shop.place_id}>" if shop.place_id else "",
        f"markup {shop.markup:+}" if shop.markup else "",
        f"restocks <t:{shop.restock_at}:R>" if shop.restock_at else "",
        "restocks each session" if shop.restock == "session" else "",
        f"offers {shop.rotate} at a time" if shop.rotate else "",
    )


def _status(campaign: Campaign, held_up: int) -> str:
    still_open = [session.number for session in campaign.sessions if session.is_open]
    sessions = f"session {still_open[0]} is open" if still_open else "no session is open"
    return dotted(
        f"👥 {bold(campaign.name)}",
        f"{len(still_open)} sessions are open" if len(still_open) > 1 else sessions,
        "🧊 the shop is frozen" if campaign.frozen else "",
        f"⚠️ {count(held_up, 'post')} held up by Discord" if held_up else "",
    )


def pages(party: Party) -> list[str]:
    campaign = party.campaign
    characters = {member.character.id: member.character for member in party.members}
    rows = list(map(_member, party.members)) or ["Nobody yet: `/character create` joins."]
    rows += [
        f"⏳ `#{e.number}` {clip(sentences.sentence(e, characters), 600)}" for e in party.waiting
    ]
    rows += [f"💎 `#{pile.number}` A pile has loot left." for pile in party.piles]
    rows += [
        f"🔔 Session {s.number} is open in <#{s.channel_id}>."
        for s in campaign.sign_ups
        if s.is_open
    ]
    if len(campaign.shops) > 1 or not campaign.shops[0].is_open:
        rows += map(_shop, campaign.shops)
    status = _status(campaign, party.held_up)
    return [f"{status}\n{page}" for page in paginate(rows, CONTENT - len(status) - 1)]


def offers(party: Party) -> list[Button]:
    """Every favour that can be forgiven, and every rise whose story is untold."""
    found, names = [], {member.character.id: member.character.name for member in party.members}
    for member in party.members:
        if member.favour and (debt := member.character.debt):
            found.append(
                checks.forgive_button(party.campaign, party.entries[debt.entry], member.character)
            )
    for rise in party.untold[::-1]:
        label = f"Tell how: {clip(names[rise.character_id or 0], 40)} (#{rise.number})"
        found.append(checks.story_button(party.campaign, rise, label))
    return found
