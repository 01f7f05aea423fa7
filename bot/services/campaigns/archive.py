"""A whole campaign as one file. These run in a worker, or on the command line."""

import gzip
import io
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.catalog.catalog import Catalog, bundled, shelve
from bot.catalog.files.guards import decode_text
from bot.catalog.item import Item
from bot.errors import Refusal
from bot.model.campaign import Campaign, Member, Removal
from bot.model.character import Character
from bot.model.entry import Entry, Request
from bot.rules.rulesets import RULE_SETS
from bot.services.core import documents
from bot.services.ledger.audit import Replay
from bot.services.sessions import sessions, time_zones
from bot.services.shops import editing
from bot.store import offline
from bot.store.caller_state import Fetch
from bot.store.records import Records
from bot.store.writes import Encoded, Writes
from bot.text import clip, count, fold, plain, tidy

VERSION = 1
WHAT = "campaign export"
_GZIP = b"\x1f\x8b"


class Archive(Struct, frozen=True):
    format: str
    version: int
    campaign: Campaign
    members: list[Member]
    characters: list[Character]
    items: list[Item]
    removals: list[Removal]
    requests: list[Request]
    ledger: list[Entry]


@dataclass(frozen=True)
class Export:
    data: bytes
    unpacked: int
    last_entry: int


@dataclass(frozen=True)
class Destination:
    """Where a file is restored to. A role or channel that is not in `known_ids` is dropped."""

    campaign: Campaign  # The one that it replaces, which may never have been saved.
    new_id: int
    now: int
    known_ids: frozenset[int]


@dataclass(frozen=True)
class Restorable:
    campaign: Campaign
    rows: list[Encoded]
    last_entry: int
    contents: str


def contents(characters: int, items: int, entries: int) -> str:
    return (
        f"{count(characters, 'character')}, {count(items, 'catalog item')} of its own and "
        f"{count(entries, 'ledger entry', 'ledger entries')}"
    )


def export(database: Path, campaign: Campaign) -> Export:
    async def gather(fetch: Fetch) -> Archive:
        records = Records(fetch, campaign.id)
        return Archive(
            documents.CAMPAIGN_FORMAT,
            VERSION,
            replace(await records.campaign() or campaign, trouble="", wake_at=None),
            await records.members(),
            await records.everyone(),
            list((await records.items()).values()),
            await records.removals(),
            await records.requests(),
            [replace(entry, channel_id=None) async for entry in records.entries()],
        )

    archive = offline.read(database, gather)
    text = msgspec.json.encode(archive, order="deterministic")
    return Export(gzip.compress(text, 6, mtime=0), len(text), len(archive.ledger))


def _unpack(data: bytes, limit: int | None) -> bytes:
    if not data.startswith(_GZIP):
        with suppress(Refusal):  # What is not text at all is refused as no export, later.
            return decode_text(data).encode()  # A browser or an editor may have unpacked it.
        return data
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(-1 if limit is None else limit + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("That file is damaged or cut short. Download the export again.") from None
    if limit is not None and len(text) > limit:
        raise Refusal(
            f"That file unpacks to more than the limit of {limit // limits.MIB} MiB. The host can "
            "restore it with `tabkeeper campaign restore`."
        )
    return text


def parse(data: bytes, limit: int | None = limits.UNPACKED_BYTES) -> Archive:
    text = _unpack(data, limit)
    if not documents.is_format(text, documents.CAMPAIGN_FORMAT, VERSION, WHAT):
        raise Refusal(f"That is not a {WHAT}. `/gm campaign export` makes one.")
    archive = documents.decode(text, Archive, WHAT)
    if problems := _problems(archive):
        raise Refusal(f"That export cannot be restored: {plain(clip(problems[0], 300))}.")
    campaign = archive.campaign
    removed = [fold(removal.name) for removal in archive.removals]
    base = bundled(campaign.catalog).base
    editing.require_room(len(Catalog(base, shelve(archive.items), removed)))
    return archive


def _problems(archive: Archive) -> list[str]:
    campaign, replay = archive.campaign, Replay()
    for entry in archive.ledger:
        replay.play(entry)
    owners = {character.id: character.owner_id for character in archive.characters}
    names = [campaign.name, *(c.name for c in archive.characters), *(i.name for i in archive.items)]
    faults = {
        f"this version has no rules called {campaign.rules}": campaign.rules not in RULE_SETS,
        "its time zone is unknown": not time_zones.is_known(campaign.timezone),
        "its schedule is out of range": (
            campaign.schedule and not 2000 <= campaign.schedule.first.year <= 2200
        ),
        "its session is missing": (
            (campaign.session is None) != (campaign.calendar.session == 0)
            or (campaign.calendar.in_session and campaign.session is None)
            or (campaign.session and not 1 <= campaign.session.entry <= len(archive.ledger))
        ),
        "a member plays another's character": any(
            owners.get(member.active_id) != member.user_id
            for member in archive.members
            if member.active_id is not None
        ),
        "a name is blank or holds hidden characters": any(
            tidy(name) != name or not fold(name) for name in names
        ),
        "two items share a name": len(shelve(archive.items).items) < len(archive.items),
    }
    return [fault for fault, found in faults.items() if found] + replay.problems(archive.characters)


def prepare(archive: Archive, to: Destination) -> Restorable:
    old, new = to.campaign, archive.campaign
    campaign = replace(
        new,
        id=to.new_id,
        guild_id=old.guild_id,
        place_id=old.place_id,
        gm_role_id=new.gm_role_id if new.gm_role_id in to.known_ids else old.gm_role_id,
        channel_id=new.channel_id if new.channel_id in to.known_ids else old.channel_id,
        catalog_version=new.catalog_version or int(bool(archive.items or archive.removals)),
        trouble="",
    )
    campaign = sessions.with_next_wake(campaign, to.now)
    writes = Writes()
    writes.campaign(old.id, None)
    writes.campaign(campaign.id, campaign)
    for character in archive.characters:
        writes.character(campaign.id, character, character.items)
    for member in archive.members:
        writes.member(campaign.id, member)
    for item in archive.items:
        writes.item(campaign.id, fold(item.name), item)
    for removal in archive.removals:
        writes.removal(campaign.id, fold(removal.name), removal)
    for entry in archive.ledger:
        writes.entry(campaign.id, replace(entry, channel_id=None))
    for request in archive.requests:
        writes.request(campaign.id, request.entry, request)
    rows = writes.encode_in_parts()
    offline.rehearse(rows)
    summary = contents(len(archive.characters), len(archive.items), len(archive.ledger))
    return Restorable(campaign, rows, len(archive.ledger), summary)


def read_upload(data: bytes, to: Destination) -> Restorable:
    return prepare(parse(data), to)
