"""Handing files to a member, in private."""

import re

from bot.services.campaigns import campaigns
from bot.services.core.context import Scene
from bot.services.shops import catalog_files
from bot.text import fold
from bot.ui.interaction.invocation import Turn
from bot.ui.views.message import Message


def filename(name: str, ending: str) -> str:
    return f"{re.sub('[^a-z0-9]+', '-', fold(name)).strip('-')[:50] or 'tabkeeper'}{ending}"


async def send_catalog(turn: Turn, scene: Scene, caption: str) -> None:
    parts = await turn.app.keeper.in_worker(catalog_files.export, scene.campaign)
    for number, data in enumerate(parts, 1):
        part = f"-{number}" if len(parts) > 1 else ""
        name = filename(scene.campaign.name, f"-catalog{part}.csv")
        said = f"{caption} Part {number} of {len(parts)}." if part else caption
        await turn.exchange.hand_over(Message(said, files=[(name, data)]))


async def send_campaign(turn: Turn, scene: Scene, caption: str) -> int:
    """Returns the last ledger entry that the export holds."""
    scene.require_gm()
    await turn.exchange.progress("Exporting the campaign…")
    export = await campaigns.export(turn.app.keeper, scene)
    name = filename(scene.campaign.name, ".tabkeeper.json.gz")
    await turn.exchange.hand_over(Message(caption, files=[(name, export.data)]))
    return export.last_entry
