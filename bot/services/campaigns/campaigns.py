"""Making, listing, moving, replacing and deleting whole campaigns."""

from itertools import chain, count

from msgspec.structs import replace

from bot import limits
from bot.catalog import bundled
from bot.errors import Refusal
from bot.model.campaign import Campaign, first_shop
from bot.model.ids import WHOLE_SERVER
from bot.model.shop import CatalogName
from bot.services.campaigns import archive
from bot.services.campaigns.archive import Export, Restorable
from bot.services.core.backend import Backend
from bot.services.core.context import Context
from bot.services.core.names import one_of
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold, checked_name, fold


async def require_free_name(context: Context, campaign: Campaign) -> None:
    for other in await context.directory.in_guild(campaign.guild_id):
        if other.id != campaign.id and fold(other.name) == fold(campaign.name):
            raise Refusal(
                f"This server has a campaign called {bold(other.name)}. Pick another name."
            )


def _require_room(others: list[Campaign]) -> None:
    if len(others) >= limits.CAMPAIGNS_PER_SERVER:
        raise Refusal(
            f"The limit is {limits.CAMPAIGNS_PER_SERVER} campaigns a server. "
            "`/gm campaign delete` makes room."
        )


async def _claim(context: Context, places: tuple[int, ...], label: str) -> None:
    """Refuse a place with its own campaign, and ask before taking one where another is played."""
    there, place_id = await context.at(places), places[0] if places else WHOLE_SERVER
    name, where = bold(there.campaign.name), f"<#{place_id}>" if places else "The whole server"
    if there.is_saved and there.campaign.place_id == place_id:
        raise Refusal(f"{where} already has {name}. Pick another `channel`.")
    there.require_gm(f"start a campaign in {where}, where {name} runs")
    if await there.records.last_channel() == place_id and await there.records.names(None):
        context.ask(
            f"{name} was last played in {where}. Commands there will belong to the other "
            "campaign, and its players will need another channel.",
            label,
        )


async def create(
    work: UnitOfWork,
    name: str,
    places: tuple[int, ...],
    place_name: str,
    rules: str,
    catalog: CatalogName,
) -> None:
    work.require_gm()
    assert work.caller.interaction_id is not None
    _require_room(await work.directory.in_guild(work.caller.guild_id))
    campaign = Campaign(
        work.caller.interaction_id,
        work.caller.guild_id,
        places[0],
        checked_name(name),
        rules,
        (first_shop(catalog),),
        currency=bundled.currency_of(catalog),
        timezone=work.campaign.timezone,
        gm_role_id=work.campaign.gm_role_id,
    )
    await require_free_name(work, campaign)
    await _claim(work, places, "Create it here")
    work.move_to(campaign)
    work.announce([f"{campaign.name} begins in #{place_name}, under {rules} rules."])


async def every(context: Context) -> list[Campaign]:
    """Those in the server, less any in a channel that the caller can neither see nor run."""
    context.require_gm()
    caller, channels = context.caller, context.caller.channels
    return [
        campaign
        for campaign in await context.directory.in_guild(caller.guild_id)
        if caller.manages_server
        or campaign.gm_role_id in caller.role_ids
        or channels.sees(channels.audience_of(campaign.place_id))
    ]


async def move(
    work: UnitOfWork,
    name: str,
    places: tuple[int, ...],
    place_name: str,
    gone: frozenset[int] = frozenset(),
) -> None:
    """With no `places`, it becomes the whole server's. Prompts leave a channel that is `gone`."""
    by_name = {campaign.name: campaign for campaign in await every(work)}
    advice = "`/gm campaign list` shows them."
    campaign = by_name[one_of(name, by_name, "No campaign here is called {}.", advice, "name")]
    moving = await work.at(campaign_id=campaign.id)
    moving.require_gm(f"move {bold(campaign.name)}")
    there = await work.at(places)
    if there.campaign.id != campaign.id or campaign.place_id == (places or (WHOLE_SERVER,))[0]:
        await _claim(work, places, "Move it here")
    moved = replace(campaign, place_id=places[0] if places else WHOLE_SERVER)
    if campaign.channel_id in gone:
        moved = replace(moved, channel_id=None)
    work.move_to(moved, moving.last_entry)
    where = f"#{place_name}" if places else "the whole server"
    notes = [f"{campaign.name} is now played in {where}."]
    for bound in {shop.place_id for shop in moved.shops} - {WHOLE_SERVER, *places}:
        if (await work.at(work.caller.channels.places_of(bound))).campaign.id != moved.id:
            notes[1:] = ["A shop is bound to a channel outside it, until /gm shop edit moves it."]
    work.announce(notes)


async def export(backend: Backend, context: Context) -> Export:
    """An export that can be uploaded, and so restored, through Discord."""
    context.require_gm()
    made = await backend.in_worker(archive.export, context.campaign)
    if len(made.data) > limits.FILE_BYTES or made.unpacked > limits.UNPACKED_BYTES:
        raise Refusal(
            f"This campaign's export is over the limit of {limits.FILE_BYTES // limits.MIB} MiB, "
            f"or {limits.UNPACKED_BYTES // limits.MIB} MiB unpacked. The host can export, restore "
            f"or delete it with `tabkeeper campaign`; its id is `{context.campaign.id}`."
        )
    return made


async def _what_would_go(context: Context) -> str:
    records = context.records
    characters = len(await records.names(None, retired=True))
    held = archive.contents(characters, await records.listing_count(), context.last_entry)
    unsent = sum(post.attempts > 0 for post in await records.unsent())
    posts = f" (of which {unsent:,} never reached the table, and now will not)" if unsent else ""
    return f"{bold(context.campaign.name)}, with its {held}{posts}"


async def ask_to_delete(context: Context) -> None:
    context.require_gm()
    if not context.is_saved:
        raise Refusal("Nothing has been saved here yet, so there is no campaign to delete.")
    question = f"Delete {await _what_would_go(context)}? You get an export of it first."
    if not context.caller.manages_server:
        question += " Its GM role goes with it, so restoring it may need Manage Server."
    context.ask(question, "Delete")


def is_replaced(context: Context, incoming: Restorable) -> bool:
    """Only a campaign that is bound exactly where the file is going."""
    return context.is_saved and context.campaign.place_id == incoming.campaign.place_id


async def ask_to_restore(context: Context, incoming: Restorable) -> None:
    context.require_gm()
    loss = "Nothing has been saved here yet, so nothing is lost."
    if is_replaced(context, incoming):
        loss = f"It replaces {await _what_would_go(context)}. You get an export of that first."
    elif context.is_saved:
        loss = (
            f"It is played in <#{incoming.campaign.place_id}>, and replaces nothing. "
            f"{bold(context.campaign.name)} stays as it is, and is played elsewhere."
        )
    name = bold(incoming.campaign.name)
    context.ask(f"Restore {name}, with its {incoming.contents}?\n{loss}", "Restore")


def _require_as_exported(work: UnitOfWork, campaign: Campaign, last_entry: int) -> None:
    work.require_gm()
    same = work.campaign.id == campaign.id if work.is_saved else last_entry == 0
    if not same or work.last_entry != last_entry:
        raise Refusal(
            "The campaign changed while it was being exported, so it was left as it is. Try "
            "again; `/gm freeze` keeps it still."
        )


async def delete(work: UnitOfWork, campaign: Campaign, last_entry: int) -> None:
    _require_as_exported(work, campaign, last_entry)
    work.discard()


async def restore(
    work: UnitOfWork, campaign: Campaign, last_entry: int, incoming: Restorable
) -> None:
    """`campaign` and `last_entry` are those of the export that the GM was given, if any."""
    work.require_gm()
    if last_entry or is_replaced(work, incoming):
        _require_as_exported(work, campaign, last_entry)
    await put_in_place(work, incoming)


async def put_in_place(work: UnitOfWork, incoming: Restorable) -> None:
    campaign = incoming.campaign
    in_guild = await work.directory.in_guild(campaign.guild_id)
    others = [other for other in in_guild if other.place_id != campaign.place_id]
    _require_room(others)
    taken = {fold(other.name) for other in others}
    names = chain([campaign.name], (f"{campaign.name[:90].strip()} {n}" for n in count(2)))
    campaign = replace(campaign, name=next(name for name in names if fold(name) not in taken))
    work.writes.add_bulk(incoming.rows)
    work.move_to(campaign, incoming.last_entry)
    by_gm = work.caller.user_id is not None
    work.announce([f"{campaign.name} was restored from an export.", *incoming.notes], public=by_gm)
