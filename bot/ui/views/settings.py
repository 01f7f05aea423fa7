"""A campaign's settings as a GM sees them, and the list of a server's campaigns."""

from collections.abc import Collection, Sequence

from bot.model.campaign import Campaign
from bot.services.campaigns.settings import APPROVALS
from bot.services.sessions.time_zones import zone_name
from bot.text import bold, plain
from bot.ui.views.markup import dotted, lines


def _place(campaign: Campaign) -> str:
    return f"<#{campaign.place_id}>" if campaign.place_id else "the whole server"


def summary(campaign: Campaign, obstacles: Sequence[str]) -> str:
    role, channel = campaign.gm_role_id, campaign.channel_id
    gilded = campaign.catalog == "fantasy" and campaign.currency != "gold"
    settings = {
        "Rules": campaign.rules,
        "House rules": ", ".join(sorted(campaign.house)) or "none",
        "Catalog": campaign.catalog,
        "Currency": campaign.currency
        + " (for prices with no unit; `currency:gold` may suit better)" * gilded,
        "GMs": "anyone with Manage Server" + (f" or <@&{role}>" if role else ""),
        "A GM approves": APPROVALS[campaign.approvals],
        "Sessions": "by sign-up" if campaign.roster == "sign-up" else "",
        "Played in": _place(campaign),
        "Prompts go to": f"<#{channel}>" if channel else "wherever players last played",
        "Time zone": plain(zone_name(campaign.timezone)),
    }
    return lines(
        f"⚙️ {bold(campaign.name)}",
        *(f"- {name}: {value}" for name, value in settings.items() if value),
        *(f"⚠️ {obstacle}" for obstacle in obstacles),
    )


def campaign_lines(campaigns: Sequence[Campaign], gone: Collection[int]) -> list[str]:
    lost = "its channel is gone, so bring it here with `/gm campaign move`"
    return [
        f"- {dotted(bold(c.name), lost if c.place_id in gone else _place(c), c.rules)}"
        for c in campaigns
    ] or [
        "No campaign has been saved here yet. The first command that changes anything starts one."
    ]
