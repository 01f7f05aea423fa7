"""Handing files to a member in private, and the deletions that hand one over first."""

import re

import discord

from bot.model.shop import Shop
from bot.services.campaigns import archive, campaigns
from bot.services.characters import erasure
from bot.services.core.context import Context
from bot.services.shops import catalog_files, shops
from bot.text import bold, fold
from bot.ui.interaction.channels import recall
from bot.ui.interaction.invocation import Invocation
from bot.ui.views.markup import mention
from bot.ui.views.message import Message

FILES_PER_MESSAGE = 10


def filename(name: str, ending: str) -> str:
    return f"{re.sub('[^a-z0-9]+', '-', fold(name)).strip('-')[:50] or 'tabkeeper'}{ending}"


async def send_catalog(call: Invocation, context: Context, shop: Shop, caption: str) -> None:
    campaign = context.campaign
    parts = await call.app.backend.in_worker(catalog_files.export, campaign, shop)
    for number, data in enumerate(parts, 1):
        part = f"-{number}" if len(parts) > 1 else ""
        name = filename(shop.name if shop.id else campaign.name, f"-catalog{part}.csv")
        said = f"{caption} Part {number} of {len(parts)}." if part else caption
        await call.responder.hand_over(Message(said, files=[(name, data)]))


async def send_campaign(call: Invocation, context: Context, caption: str) -> int:
    """Returns the last ledger entry that the export holds."""
    await call.responder.progress("Exporting the campaign…")
    export = await campaigns.export(call.app.backend, context)
    name = filename(context.campaign.name, ".tabkeeper.json.gz")
    await call.responder.hand_over(Message(caption, files=[(name, export.data)]))
    return export.last_entry


async def restore_campaign(call: Invocation, file: discord.Attachment) -> None:
    context, guild, caller = await call.gm_context(), call.interaction.guild, call.caller
    assert guild is not None
    groups = guild.roles, guild.channels, guild.threads
    known = frozenset({each.id for group in groups for each in group} | set(caller.places))
    here = archive.Destination(
        context.campaign, caller.channel_id, call.interaction.id, caller.now, known
    )
    incoming = await call.app.backend.workers.run(
        caller.guild_id, archive.read_upload, await call.download(file), here
    )
    await recall(guild, incoming.lacking)  # A yes reads the file again, and then knows them.
    await campaigns.ask_to_restore(context, incoming)
    last_entry = 0
    if campaigns.is_replaced(context, incoming):
        last_entry = await send_campaign(
            call, context, "The campaign as it was before the restore."
        )
    await call.commit(campaigns.restore, context.campaign, last_entry, incoming)
    call.app.log_emptier.wake()


async def delete_campaign(call: Invocation) -> None:
    context = await call.context()
    await campaigns.ask_to_delete(context)
    caption = "The campaign as it was. Keep this file: `/gm campaign restore` brings it back."
    last_entry = await send_campaign(call, context, caption)
    await call.commit(campaigns.delete, context.campaign, last_entry)
    said = f"📌 {mention(context.user_id)} deleted the campaign {bold(context.campaign.name)}."
    await call.app.publisher.say(context.campaign, Message(said), call.responder)
    call.app.log_emptier.wake()


async def delete_shop(call: Invocation, name: str) -> None:
    context = await call.context()
    shop = await shops.ask_to_delete(context, name)
    await call.responder.progress("Exporting the shop…")
    caption = "The shop's items as they were. `/gm catalog import` reads this file."
    await send_catalog(call, context, shop, caption)
    rows = await call.app.backend.in_worker(catalog_files.deletion, context.campaign, shop)
    if said := await call.commit(shops.delete, shop, rows):
        await call.tell(Message(said))


async def erase_member(call: Invocation) -> None:
    context = await call.context()
    await erasure.ask(context)
    await call.responder.progress("Erasing…")
    planned = await call.app.backend.in_worker(erasure.plan, context.campaign, context.user_id)
    files = [(filename(name, ".character.json"), data) for name, data in planned.files]
    for first in range(0, len(files), FILES_PER_MESSAGE):
        caption = "Your characters as they were. `/character import` reads each file."
        await call.responder.hand_over(
            Message(caption, files=files[first : first + FILES_PER_MESSAGE])
        )
    await call.commit(erasure.erase, planned)
    call.app.log_emptier.wake()
