"""What a campaign export holds, how version 1 is read, and what makes a file unsound."""

from collections.abc import Set
from typing import Any

import msgspec
from msgspec import Struct

from bot import limits
from bot.catalog.item import Kit, Name
from bot.model.campaign import Campaign
from bot.model.character import Character, Member
from bot.model.entry import Entry, Request
from bot.model.holdings import Container
from bot.model.kinds import WAITING, Kind
from bot.model.session import SAME_SESSION
from bot.model.shop import MAIN_SHOP, Cart, Listing
from bot.rules.rulesets import RULE_SETS, SCALES
from bot.services.ledger.audit import Replay
from bot.services.sessions import time_zones
from bot.text import fold, tidy

VERSION = 2


class Archive(Struct, frozen=True):
    format: str
    version: int
    campaign: Campaign
    members: list[Member]
    characters: list[Character]
    items: list[Listing]
    kits: list[Kit]
    containers: list[Container]
    requests: list[Request]
    ledger: list[Entry]
    carts: dict[int, Cart] = {}  # By character.


class Removal(Struct):
    name: Name


class ArchiveV1(Struct):
    format: str
    campaign: dict[str, Any]
    members: list[Member]
    characters: list[Character]
    items: list[Listing]
    removals: list[Removal]
    requests: list[Request]
    ledger: list[Entry]


def upgrade(old: ArchiveV1) -> Archive:
    """As migration 2 does for a database. Raises ValueError, TypeError or KeyError if it cannot."""
    fields = dict(old.campaign)
    calendar, arc_entry = fields.get("calendar", {}), fields.pop("arc_entry", 0)
    if not 0 <= fields.pop("catalog_version", 0) <= len(old.ledger):
        raise ValueError("its catalog_version is more than its ledger could have made it")
    fields["shops"] = [
        {"id": MAIN_SHOP, "name": "Main shop", "catalog": fields.pop("catalog", "modern")}
    ]
    fields["sessions_held"] = calendar.get("session", 0)
    if session := fields.get("session"):
        ended_at = None if calendar.get("in_session") else session["started_at"] + SAME_SESSION
        fields["session"] = session | {"number": fields["sessions_held"], "ended_at": ended_at}
    fields["arcs"] = [
        {"number": calendar.get("arc", 0), "entry": arc_entry, "due": entry.detail.due}
        for entry in old.ledger
        if entry.number == arc_entry
    ]
    listings = [msgspec.structs.replace(item, full=item.stock) for item in old.items] + [
        Listing(removal.name, 0, edits=catalog, removed=True)
        for removal in old.removals
        for catalog in ("modern", "fantasy", "sci-fi")
    ]
    campaign = msgspec.convert(fields, Campaign, strict=False)
    return Archive(
        old.format,
        VERSION,
        campaign,
        old.members,
        old.characters,
        listings,
        [],
        [],
        old.requests,
        old.ledger,
    )


def item_count(archive: Archive) -> int:
    """In all the shops together."""
    campaign, items = archive.campaign, archive.items
    return sum(len(s.items(s.in_force(items), campaign.rule_set.scale)) for s in campaign.shops)


def _is_whole(entry: Entry) -> bool:
    """Whether it has what its kind is drawn and answered from."""
    detail = entry.detail
    needs = {
        Kind.ASKED_TO_CREATE: detail.purse is not None,
        Kind.ASKED_TO_BUY: detail.cost is not None,
        Kind.ASKED_TO_SELL: detail.cost is not None,
        Kind.ASKED_FOR_HELP: detail.cost is not None,
        Kind.ASKED_TO_PUSH: detail.index is not None,
        Kind.ASKED_TO_SET: detail.trait is not None,
        Kind.PILE: bool(detail.transfers),
    }
    return needs.get(entry.kind, True)


def _refers_soundly(entry: Entry, character_ids: Set[int | None]) -> bool:
    """It answers an earlier entry, is undone by a later one, and is about stored characters."""
    in_order = entry.about is None or entry.about < entry.number
    undone_later = entry.undone_by is None or entry.undone_by > entry.number
    return in_order and undone_later and {entry.character_id, entry.other_id} <= character_ids


def _campaign_faults(campaign: Campaign, entries: int) -> dict[str, object]:
    calendar, session, shops = campaign.calendar, campaign.session, campaign.shops
    counts = [calendar.session, calendar.month, calendar.arc, campaign.sessions_held]
    counts += [n for s in campaign.sessions for n in (s.number, s.entry)]
    counts += [n for shop in shops for n in (shop.id, shop.restocked)]
    counts += [arc.entry for arc in campaign.arcs]
    return {
        "its time zone is unknown": not time_zones.is_known(campaign.timezone),
        "its schedule is out of range": campaign.schedule
        and not 2000 <= campaign.schedule.first.year <= 2200,
        "a count is more than its ledger could have made it": max(counts) > entries,
        "its session is missing": (
            (session is None) != (calendar.session == 0)
            or calendar.in_session != bool(session and session.is_open)
            or any(not each.entry for each in campaign.sessions)
            or any(each.is_sign_up != (each is not session) for each in campaign.sessions)
        ),
        "its shops are out of order, or share a name": (
            shops[0].id != MAIN_SHOP
            or len({shop.id for shop in shops}) < len(shops)
            or len({fold(shop.name) for shop in shops}) < len(shops)
        ),
        "it has an empty list of undos": not all(campaign.redoable.values()),
    }


def problems(archive: Archive) -> list[str]:
    campaign, ledger, items = archive.campaign, archive.ledger, archive.items
    if campaign.rules not in RULE_SETS:
        return [f"this version has no rules called {campaign.rules}"]
    replay = Replay()
    for entry in ledger:
        replay.play(entry)
    in_play = [character for character in archive.characters if not character.retired]
    players = {character.id: character.owner_id for character in in_play}
    character_ids = {None, *(character.id for character in archive.characters)}
    named: list[Any] = [campaign, *campaign.shops, *archive.characters, *items, *archive.kits]
    named += [line for cart in archive.carts.values() for line in cart.lines]
    waiting = {e.number for e in ledger if e.kind in WAITING}
    shop_ids = {shop.id for shop in campaign.shops}
    faults = _campaign_faults(campaign, len(ledger)) | {
        "one of its characters is in an impossible state": not all(
            map(campaign.can_hold, archive.characters)
        ),
        "a member plays a character who has retired or is another's": any(
            players.get(member.active_id) != member.user_id
            for member in archive.members
            if member.active_id is not None
        ),
        "two characters in play share a name": len({fold(c.name) for c in in_play}) < len(in_play),
        "a name is blank or holds hidden characters": any(
            tidy(each.name) != each.name or not fold(each.name) for each in named
        ),
        "an item's cost is not on its scale, or its shop is missing": any(
            i.scale not in SCALES
            or i.cost not in SCALES[i.scale].costs
            or i.shop_id not in shop_ids
            for i in items
        ),
        "two items share a name": len({(i.shop_id, fold(i.name), i.edits) for i in items})
        < len(items),
        f"it has more than {limits.KITS} kits": sum(bool(k.items) for k in archive.kits)
        > limits.KITS,
        "a ledger entry is incomplete": not all(map(_is_whole, ledger)),
        "a ledger entry refers to something impossible": not all(
            _refers_soundly(entry, character_ids) for entry in ledger
        ),
        "the stash or a pile is there twice": len({each.id for each in archive.containers})
        < len(archive.containers),
        "a cart belongs to nobody": not archive.carts.keys() <= character_ids,
        "it waits on an impossible request": any(r.entry not in waiting for r in archive.requests),
    }
    found = [fault for fault, present in faults.items() if present]
    return found + replay.problems(archive.characters, archive.containers)
