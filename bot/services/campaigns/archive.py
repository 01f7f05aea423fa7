"""A whole campaign as one file. These run in a worker, or on the command line."""

import gzip
import io
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bot import limits
from bot.catalog.files.guards import decode_text
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.ids import WHOLE_SERVER
from bot.services.campaigns import archive_format
from bot.services.campaigns.archive_format import VERSION, Archive, ArchiveV1
from bot.services.core import documents
from bot.services.shops import shelves
from bot.store import offline
from bot.store.caller_state import Fetch
from bot.store.records import Records
from bot.store.writes import Encoded, Writes
from bot.text import clip, count, plain

WHAT = "campaign export"
MOST_LOOKED_UP = 25
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class Export:
    data: bytes
    unpacked: int
    last_entry: int


@dataclass(frozen=True)
class Destination:
    campaign: Campaign  # The one that is played there now, which may never have been saved.
    channel_id: int | None  # Where a channel's campaign goes. None: in place of `campaign`.
    new_id: int
    now: int
    known_ids: frozenset[int] | None  # The server's roles and channels. None: all that it names.

    def known(self, discord_id: int | None) -> int | None:
        return discord_id if self.known_ids is None or discord_id in self.known_ids else None


@dataclass(frozen=True)
class Restorable:
    campaign: Campaign
    rows: list[Encoded]
    last_entry: int
    contents: str
    notes: list[str]
    lacking: list[int]  # Channels that it names and we do not know, which may be archived threads.


def contents(characters: int, items: int, entries: int) -> str:
    return (
        f"{count(characters, 'character')}, {count(items, 'catalog item')} of its own and "
        f"{count(entries, 'ledger entry', 'ledger entries')}"
    )


def export(database: Path, campaign: Campaign) -> Export:
    async def gather(fetch: Fetch) -> Archive:
        records = Records(fetch, campaign.id)
        stored = await records.campaign() or campaign
        shops = tuple(replace(shop, version=0) for shop in stored.shops)
        return Archive(
            documents.CAMPAIGN_FORMAT,
            VERSION,
            replace(stored, shops=shops, trouble="", wake_at=None),
            await records.members(),
            await records.everyone(),
            await records.every_listing(),
            await records.kits(),
            await records.containers(),
            await records.requests(),
            [entry async for entry in records.entries()],
            await records.carts(),
        )

    archive = offline.read(database, gather, campaign.guild_id)
    text = msgspec.json.encode(archive)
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


def _unsound(problem: object) -> Refusal:
    return Refusal(f"That export cannot be restored: {plain(clip(str(problem), 300))}.")


def parse(data: bytes, limit: int | None = limits.UNPACKED_BYTES) -> Archive:
    text = _unpack(data, limit)
    version = documents.version_of(text, documents.CAMPAIGN_FORMAT, VERSION, WHAT)
    if not version:
        raise Refusal(f"That is not a {WHAT}. `/gm campaign export` makes one.")
    if version == VERSION:
        archive = documents.decode(text, Archive, WHAT)
    else:
        try:
            archive = archive_format.upgrade(documents.decode(text, ArchiveV1, WHAT))
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise _unsound(error) from None
    if problems := archive_format.problems(archive):
        raise _unsound(problems[0])
    shelves.require_within_limit(archive_format.item_count(archive))
    return archive


def _placed(archive: Archive, to: Destination) -> tuple[Campaign, list[str]]:
    """The campaign in its new place, less the roles and channels that the server lacks."""
    old, new = to.campaign, archive.campaign
    place_id = to.channel_id if new.place_id and to.channel_id else old.place_id
    stocked, shops, notes = {item.shop_id for item in archive.items}, [], []
    for shop in new.shops:
        if shop.place_id and not to.known(shop.place_id):
            shop = replace(shop, place_id=WHOLE_SERVER, is_open=False)
            notes = ["A shop whose channel is not here is closed, until /gm shop open."]
        shops.append(replace(shop, version=int(shop.id in stocked)))
    campaign = replace(
        new,
        id=to.new_id,
        guild_id=old.guild_id,
        place_id=place_id,
        gm_role_id=to.known(new.gm_role_id) or old.gm_role_id,
        channel_id=to.known(new.channel_id)
        or (old.channel_id if place_id == old.place_id else None),
        shops=tuple(shops),
        sign_ups=tuple(session for session in new.sign_ups if to.known(session.channel_id)),
        wake_at=None,
        trouble="",
    )
    return campaign, notes


def _lacking(archive: Archive, to: Destination) -> list[int]:
    """Those that matter most come first."""
    saved = archive.campaign
    if saved.guild_id != to.campaign.guild_id:
        return []
    named = [saved.channel_id, *(session.channel_id for session in saved.sign_ups)]
    named += [entry.channel_id for entry in reversed(archive.ledger)]
    return [each for each in dict.fromkeys(named) if each and not to.known(each)][:MOST_LOOKED_UP]


def prepare(archive: Archive, to: Destination) -> Restorable:
    (campaign, notes), writes = _placed(archive, to), Writes()
    if campaign.place_id == to.campaign.place_id:
        writes.campaign(to.campaign.id, None)
    writes.campaign(campaign.id, campaign)
    for character in archive.characters:
        writes.character(campaign.id, character.id, character)
    for member in archive.members:
        writes.member(campaign.id, member)
    for listing in archive.items:
        writes.listing(campaign.id, listing)
    for kit in archive.kits:
        writes.kit(campaign.id, kit.name, kit)
    for container in archive.containers:
        writes.container(campaign.id, container)
    for character_id, cart in archive.carts.items():
        writes.cart(campaign.id, character_id, cart)
    for entry in archive.ledger:
        here = replace(entry, channel_id=to.known(entry.channel_id), audience=entry.heard_by)
        writes.entry(campaign.id, here)
    for request in archive.requests:
        writes.request(campaign.id, request.entry, request)
    own = sum(not listing.edits for listing in archive.items)
    summary = contents(len(archive.characters), own, len(archive.ledger))
    rows = writes.encode_in_parts()
    return Restorable(campaign, rows, len(archive.ledger), summary, notes, _lacking(archive, to))


def read_upload(data: bytes, to: Destination) -> Restorable:
    return prepare(parse(data), to)
