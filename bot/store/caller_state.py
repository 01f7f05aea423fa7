"""The one read that starts every command: whose campaign, and whose character."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.ids import WHOLE_SERVER
from bot.store.tables import CAMPAIGNS, CHARACTERS

Fetch = Callable[[str, Sequence[Any]], Awaitable[Any]]


class Address(Struct, frozen=True, array_like=True):
    guild_id: int
    user_id: int | None
    interaction_id: int | None
    campaign_id: int | None  # From a button. Without it, `places` decide.
    places: tuple[int, ...]  # Thread, channel and category, nearest first.
    entry: int | None = None  # The ledger entry that a button is about.


class CallerState(Struct):
    campaign: Campaign | None
    character: Character | None  # The member's active one.
    last_entry: int
    repeated: bool  # This interaction has already changed something.
    stamp: int = -1  # That of `Address.entry`, or -1 if there is no such entry.


def _campaign_where(condition: str) -> str:
    return (
        f"(SELECT id FROM campaigns WHERE guild_id = json_extract(value, '$[0]') AND {condition})"
    )


_NEAREST = ", ".join(
    _campaign_where(f"place_id = {place}")
    for place in [*(f"json_extract(value, '$[4][{n}]')" for n in range(3)), WHOLE_SERVER]
)
_SQL = f"""
    SELECT
        {CAMPAIGNS.json},
        {CHARACTERS.json},
        (SELECT max(number) FROM ledger WHERE campaign_id = campaigns.id),
        EXISTS (SELECT 1 FROM receipts WHERE interaction_id = json_extract(value, '$[2]')),
        coalesce((SELECT coalesce(stamp, 0) FROM ledger
            WHERE campaign_id = campaigns.id AND number = json_extract(value, '$[5]')), -1)
    FROM json_each(?) AS address
    LEFT JOIN campaigns ON campaigns.id = iif(
        json_extract(value, '$[3]') IS NULL,
        coalesce({_NEAREST}),
        {_campaign_where("id = json_extract(value, '$[3]')")})
    LEFT JOIN members
        ON members.campaign_id = campaigns.id AND members.user_id = json_extract(value, '$[1]')
    LEFT JOIN characters
        ON characters.campaign_id = campaigns.id AND characters.id = members.active_id
"""


async def read_states(fetch: Fetch, addresses: Sequence[Address]) -> list[CallerState]:
    """A state for each address, in order: a LEFT JOIN keeps its left table outermost."""
    rows = await fetch(_SQL, [msgspec.json.encode(addresses).decode()])
    return [
        CallerState(
            campaign and CAMPAIGNS.decode(campaign),
            character and CHARACTERS.decode(character),
            last_entry or 0,
            bool(repeated),
            stamp,
        )
        for campaign, character, last_entry, repeated, stamp in rows
    ]
