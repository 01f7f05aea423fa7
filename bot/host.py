"""What the host does from the command line, besides running the bot."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.errors import HostProblem
from bot.model.campaign import Campaign
from bot.services.campaigns import archive, campaigns
from bot.services.characters import erasure
from bot.services.core.backend import Backend
from bot.services.core.caller import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.ledger import audit
from bot.store import backups, offline
from bot.store.caller_state import Fetch
from bot.store.directory import Directory
from bot.store.records import Records
from bot.text import count

DISCORD_EPOCH_MS = 1_420_070_400_000


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise HostProblem(f"There is no file at {path}.")
    return path


def _new(path: Path) -> Path:
    if path.exists():
        raise HostProblem(f"{path} already exists. Name a new file.")
    return path


def backup(database: Path, file: Path | None) -> str:
    if file is None:
        file = asyncio.run(backups.take(_existing(database), "manual", datetime.now(UTC)))
    else:
        backups.copy(_existing(database), _new(file))
    return f"Saved a copy as {file}"


def restore(database: Path, file: Path | None) -> str:
    if file is None:
        copies = sorted(
            backups.folder(database).glob("*.db"), key=lambda copy: copy.stat().st_mtime
        )
        listing = "".join(f"\n  {copy}" for copy in copies) or " none"
        raise HostProblem(f"Name the backup to bring back. These exist, oldest first:{listing}")
    if replaced := backups.restore(database, _existing(file), datetime.now(UTC)):
        return f"Restored {file}. The database that it replaced is now {replaced}"
    return f"Restored {file} as {database}"


def check(database: Path, file: Path | None) -> str:
    path = _existing(file or database)
    if problems := audit.check(path):
        raise HostProblem("\n  ".join([f"{path} has problems:", *problems]))
    return f"{path} is sound: every character is as the ledger leaves them."


async def _listed(fetch: Fetch) -> tuple[list[Campaign], set[int]]:
    """The campaigns that can be read, and the ids of the rest."""
    directory = Directory(fetch)
    return await directory.every(), directory.unreadable


def _campaigns(database: Path) -> list[Campaign]:
    return offline.read(_existing(database), _listed)[0]


def list_campaigns(database: Path) -> str:
    rows = [f"{c.id:<20} {c.guild_id:<20} {c.name}" for c in _campaigns(database)]
    return "\n".join([f"{'CAMPAIGN':<20} {'SERVER':<20} NAME", *rows])


def _campaign(database: Path, campaign_id: int) -> Campaign:
    for campaign in _campaigns(database):
        if campaign.id == campaign_id:
            return campaign
    raise HostProblem(f"There is no campaign {campaign_id}. `tabkeeper campaign list` shows them.")


def _save(database: Path, campaign: Campaign, file: Path) -> int:
    """Export to a new file, and return the last ledger entry that it holds."""
    export = archive.export(database, campaign)
    with backups.whole_or_not(_new(file)) as unfinished:
        unfinished.write_bytes(export.data)
    return export.last_entry


def export_campaign(database: Path, campaign: int, file: Path) -> str:
    _save(database, _campaign(database, campaign), file)
    return f"Saved the campaign as {file}"


async def _nothing(work: UnitOfWork) -> None:
    pass


def _change(
    database: Path, caller: Caller, service: Callable[[UnitOfWork], Awaitable[object]]
) -> None:
    async def run() -> None:
        backend = Backend(database, lambda sides: 1)
        await backend.open()
        try:
            await backend.commit(caller, service)
        finally:
            await backend.close()

    asyncio.run(run())


def _set_aside(database: Path, campaign: Campaign, now: datetime) -> tuple[int, str]:
    file = database.with_name(f"campaign-{campaign.id}-{now:%Y%m%dT%H%M%S}.tabkeeper.json.gz")
    return _save(database, campaign, file), f" The campaign as it was is in {file}"


def delete_campaign(database: Path, campaign: int) -> str:
    old, now = _campaign(database, campaign), datetime.now(UTC)
    caller = Caller.the_bot(old, int(now.timestamp()))
    _change(database, caller, _nothing)  # Fails now if the bot is running.
    last_entry, saved = _set_aside(database, old, now)
    _change(database, caller, lambda work: campaigns.delete(work, old, last_entry))
    return f"Deleted {old.name}.{saved}"


def restore_campaign(database: Path, file: Path, server: int | None, channel: int | None) -> str:
    incoming = archive.parse(_existing(file).read_bytes(), limit=None)
    source, now = incoming.campaign, datetime.now(UTC)
    guild_id = server or source.guild_id
    at_home = guild_id == source.guild_id
    place_id = channel or (source.place_id if at_home else 0)
    caller = Caller(guild_id, int(now.timestamp()), places=(place_id,), manages_server=True)
    _change(database, caller, _nothing)  # Makes the database, or fails if the bot is running.
    there = [c for c in _campaigns(database) if (c.guild_id, c.place_id) == (guild_id, place_id)]
    old = there[0] if there else Campaign(0, guild_id, place_id)
    known = None if at_home else frozenset[int]()
    new_id = (int(now.timestamp() * 1000) - DISCORD_EPOCH_MS) << 22  # As Discord makes its ids.
    prepared = archive.prepare(incoming, archive.Destination(old, None, new_id, caller.now, known))
    saved = _set_aside(database, old, now)[1] if there else ""
    _change(database, caller, lambda work: campaigns.put_in_place(work, prepared))
    return f"Restored {source.name}, with its {prepared.contents}.{saved}"


def erase(database: Path, user: int) -> str:
    """For a member who asks the host, perhaps because they have left the server."""
    erased, now = 0, int(datetime.now(UTC).timestamp())
    _change(_existing(database), Caller(0, now), _nothing)  # Fails now if the bot is running.
    readable, unreadable = offline.read(database, _listed)
    for campaign in readable:
        try:
            planned = _plan_erasure(database, campaign, user)
        except HostProblem:
            unreadable.add(campaign.id)
            continue
        if planned:
            _change(
                database, Caller.the_bot(campaign, now), partial(erasure.erase, planned=planned)
            )
            erased += 1
    done = f"Erased that member from {count(erased, 'campaign')}. Backups are not changed."
    if unreadable:
        raise HostProblem(
            f"{done}\nThese campaigns cannot be read, and may still hold their data: "
            f"{', '.join(map(str, sorted(unreadable)))}. `tabkeeper check` says why."
        )
    return done


def _plan_erasure(database: Path, campaign: Campaign, user_id: int) -> erasure.Erasure | None:
    """None if the campaign holds nothing of theirs but the marker that an erasure leaves."""
    if not offline.read(database, partial(_holds, campaign, user_id)):
        return None
    planned = erasure.plan(database, campaign, user_id)
    return planned if planned.owned or planned.rows else None


async def _holds(campaign: Campaign, user_id: int, fetch: Fetch) -> bool:
    records = Records(fetch, campaign.id)
    return bool(await records.member(user_id)) or await records.has_acted(user_id)
