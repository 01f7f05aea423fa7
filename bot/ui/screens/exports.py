"""Handing files to a member, in private."""

import re

from bot.services.campaigns import campaigns
from bot.services.core.context import Context
from bot.services.shops import catalog_files
from bot.text import fold
from bot.ui.interaction.invocation import Invocation
from bot.ui.views.message import Message


def filename(name: str, ending: str) -> str:
    return f"{re.sub('[^a-z0-9]+', '-', fold(name)).strip('-')[:50] or 'tabkeeper'}{ending}"


async def send_catalog(call: Invocation, context: Context, caption: str) -> None:
    parts = await call.app.backend.in_worker(catalog_files.export, context.campaign)
    for number, data in enumerate(parts, 1):
        part = f"-{number}" if len(parts) > 1 else ""
        name = filename(context.campaign.name, f"-catalog{part}.csv")
        said = f"{caption} Part {number} of {len(parts)}." if part else caption
        await call.responder.hand_over(Message(said, files=[(name, data)]))


async def send_campaign(call: Invocation, context: Context, caption: str) -> int:
    """Returns the last ledger entry that the export holds."""
    context.require_gm()
    await call.responder.progress("Exporting the campaign…")
    export = await campaigns.export(call.app.backend, context)
    name = filename(context.campaign.name, ".tabkeeper.json.gz")
    await call.responder.hand_over(Message(caption, files=[(name, export.data)]))
    return export.last_entry
