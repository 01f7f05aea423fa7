"""Making, replacing and deleting whole campaigns."""

from itertools import chain, count

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.campaign import Campaign, CatalogName
from bot.services.campaigns import archive
from bot.services.campaigns.archive import Export, Restorable
from bot.services.core.backend import Keeper
from bot.services.core.context import Scene
from bot.services.core.unit_of_work import Change
from bot.text import bold, checked_name, fold


async def require_free_name(scene: Scene, campaign: Campaign) -> None:
    for other in await scene.directory.in_guild(campaign.guild_id):
        if other.id != campaign.id and fold(other.name) == fold(campaign.name):
            raise Refusal(
                f"This server has a campaign called {bold(other.name)}. Pick another name."
            )


async def create(
    change: Change,
    name: str,
    places: tuple[int, ...],
    place_name: str,
    rules: str,
    catalog: CatalogName,
) -> None:
    change.require_gm()
    assert change.caller.interaction_id is not None
    others = await change.directory.in_guild(change.caller.guild_id)
    if len(others) >= limits.CAMPAIGNS_PER_SERVER:
        raise Refusal(
            f"The limit is {limits.CAMPAIGNS_PER_SERVER} campaigns a server. "
            "`/gm campaign delete` makes room."
        )
    place_id = places[0]
    if taken := next((other for other in others if other.place_id == place_id), None):
        raise Refusal(f"<#{place_id}> already has {bold(taken.name)}. Pick another `channel`.")
    there = await change.at(places)
    there.require_gm(f"start a campaign in <#{place_id}>, where {bold(there.campaign.name)} runs")
    campaign = Campaign(
        change.caller.interaction_id,
        change.caller.guild_id,
        place_id,
        checked_name(name),
        rules,
        catalog,
        currency="gold" if catalog == "fantasy" else "dollars",
        timezone=change.campaign.timezone,
        gm_role_id=change.campaign.gm_role_id,
    )
    await require_free_name(change, campaign)
    if await there.records.last_channel() == place_id and await there.records.names(None):
        change.ask(
            f"{bold(there.campaign.name)} was last played in <#{place_id}>. Commands there will "
            "belong to the new campaign, and its players will need another channel.",
            "Create it here",
        )
    change.move_to(campaign)
    change.announce([f"{campaign.name} begins in #{place_name}, under {rules} rules."])


async def export(keeper: Keeper, scene: Scene) -> Export:
    """An export that can be uploaded, and so restored, through Discord."""
    scene.require_gm()
    made = await keeper.in_worker(archive.export, scene.campaign)
    if len(made.data) > limits.FILE_BYTES or made.unpacked > limits.UNPACKED_BYTES:
        raise Refusal(
            f"This campaign's export is over the limit of {limits.FILE_BYTES // limits.MIB} MiB, "
            f"or {limits.UNPACKED_BYTES // limits.MIB} MiB unpacked. The host can export, restore "
            f"or delete it with `tabkeeper campaign`; its id is `{scene.campaign.id}`."
        )
    return made


async def _what_would_go(scene: Scene) -> str:
    characters = len(await scene.records.names(None, retired=True))
    items = len((await scene.catalog()).own.items)
    held = archive.contents(characters, items, scene.last_entry)
    return f"{bold(scene.campaign.name)}, with its {held}"


async def ask_to_delete(scene: Scene) -> None:
    scene.require_gm()
    if not scene.is_saved:
        raise Refusal("Nothing has been saved here yet, so there is no campaign to delete.")
    question = f"Delete {await _what_would_go(scene)}? You get an export of it first."
    if not scene.caller.manages_server:
        question += " Its GM role goes with it, so restoring it may need Manage Server."
    scene.ask(question, "Delete")


async def ask_to_restore(scene: Scene, incoming: Restorable) -> None:
    scene.require_gm()
    loss = "Nothing has been saved here yet, so nothing is lost."
    if scene.is_saved:
        loss = f"It replaces {await _what_would_go(scene)}. You get an export of that first."
    name = bold(incoming.campaign.name)
    scene.ask(f"Restore {name}, with its {incoming.contents}?\n{loss}", "Restore")


def _require_as_exported(change: Change, campaign: Campaign, last_entry: int) -> None:
    change.require_gm()
    same = change.campaign.id == campaign.id if change.is_saved else last_entry == 0
    if not same or change.last_entry != last_entry:
        raise Refusal(
            "The campaign changed while it was being exported, so it was left as it is. Try "
            "again; `/gm freeze` keeps it still."
        )


async def delete(change: Change, campaign: Campaign, last_entry: int) -> None:
    _require_as_exported(change, campaign, last_entry)
    change.discard()


async def restore(
    change: Change, campaign: Campaign, last_entry: int, incoming: Restorable
) -> None:
    _require_as_exported(change, campaign, last_entry)
    await put_in_place(change, incoming)


async def put_in_place(change: Change, incoming: Restorable) -> None:
    campaign = incoming.campaign
    others = await change.directory.in_guild(campaign.guild_id)
    taken = {fold(other.name) for other in others if other.place_id != campaign.place_id}
    names = chain([campaign.name], (f"{campaign.name[:90].strip()} {n}" for n in count(2)))
    campaign = replace(campaign, name=next(name for name in names if fold(name) not in taken))
    change.writes.bulk = incoming.rows
    change.move_to(campaign, incoming.last_entry)
    by_gm = change.caller.user_id is not None
    change.announce([f"{campaign.name} was restored from an export."], public=by_gm)
