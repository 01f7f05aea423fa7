"""Making, replacing and deleting whole campaigns."""

from itertools import chain, count

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.campaign import Campaign, CatalogName
from bot.services.campaigns import archive
from bot.services.campaigns.archive import Export, Restorable
from bot.services.core.backend import Backend
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold, checked_name, fold


async def require_free_name(context: Context, campaign: Campaign) -> None:
    for other in await context.directory.in_guild(campaign.guild_id):
        if other.id != campaign.id and fold(other.name) == fold(campaign.name):
            raise Refusal(
                f"This server has a campaign called {bold(other.name)}. Pick another name."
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
    others = await work.directory.in_guild(work.caller.guild_id)
    if len(others) >= limits.CAMPAIGNS_PER_SERVER:
        raise Refusal(
            f"The limit is {limits.CAMPAIGNS_PER_SERVER} campaigns a server. "
            "`/gm campaign delete` makes room."
        )
    place_id = places[0]
    if taken := next((other for other in others if other.place_id == place_id), None):
        raise Refusal(f"<#{place_id}> already has {bold(taken.name)}. Pick another `channel`.")
    there = await work.at(places)
    there.require_gm(f"start a campaign in <#{place_id}>, where {bold(there.campaign.name)} runs")
    campaign = Campaign(
        work.caller.interaction_id,
        work.caller.guild_id,
        place_id,
        checked_name(name),
        rules,
        catalog,
        currency="gold" if catalog == "fantasy" else "dollars",
        timezone=work.campaign.timezone,
        gm_role_id=work.campaign.gm_role_id,
    )
    await require_free_name(work, campaign)
    if await there.records.last_channel() == place_id and await there.records.names(None):
        work.ask(
            f"{bold(there.campaign.name)} was last played in <#{place_id}>. Commands there will "
            "belong to the new campaign, and its players will need another channel.",
            "Create it here",
        )
    work.move_to(campaign)
    work.announce([f"{campaign.name} begins in #{place_name}, under {rules} rules."])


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
    characters = len(await context.records.names(None, retired=True))
    items = len((await context.catalog()).own.items)
    held = archive.contents(characters, items, context.last_entry)
    return f"{bold(context.campaign.name)}, with its {held}"


async def ask_to_delete(context: Context) -> None:
    context.require_gm()
    if not context.is_saved:
        raise Refusal("Nothing has been saved here yet, so there is no campaign to delete.")
    question = f"Delete {await _what_would_go(context)}? You get an export of it first."
    if not context.caller.manages_server:
        question += " Its GM role goes with it, so restoring it may need Manage Server."
    context.ask(question, "Delete")


async def ask_to_restore(context: Context, incoming: Restorable) -> None:
    context.require_gm()
    loss = "Nothing has been saved here yet, so nothing is lost."
    if context.is_saved:
        loss = f"It replaces {await _what_would_go(context)}. You get an export of that first."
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
    _require_as_exported(work, campaign, last_entry)
    await put_in_place(work, incoming)


async def put_in_place(work: UnitOfWork, incoming: Restorable) -> None:
    campaign = incoming.campaign
    others = await work.directory.in_guild(campaign.guild_id)
    taken = {fold(other.name) for other in others if other.place_id != campaign.place_id}
    names = chain([campaign.name], (f"{campaign.name[:90].strip()} {n}" for n in count(2)))
    campaign = replace(campaign, name=next(name for name in names if fold(name) not in taken))
    work.writes.bulk = incoming.rows
    work.move_to(campaign, incoming.last_entry)
    by_gm = work.caller.user_id is not None
    work.announce([f"{campaign.name} was restored from an export."], public=by_gm)
