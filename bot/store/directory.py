"""The few reads that span campaigns: listing them, and finding those with work due."""

import logging
from collections.abc import Set

import msgspec

from bot.model.campaign import Campaign
from bot.store.caller_state import Fetch
from bot.store.tables import CAMPAIGNS

log = logging.getLogger(__name__)

_OUTBOX = (
    "SELECT campaign_id, retry_at FROM posts INDEXED BY posts_unsent WHERE retry_at IS NOT NULL "
    "UNION ALL SELECT campaign_id, retry_at FROM redraws"
)
RECEIPT_SPAN = 24 * 3600 * 1000 << 22  # A day, as a difference between two of Discord's ids.


class Directory:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self.unreadable: set[int] = set()  # Campaigns that were passed over.

    async def _campaigns(self, condition: str, *values: object) -> list[Campaign]:
        """One campaign that cannot be read never hides the others."""
        found = []
        sql = f"SELECT id, document FROM campaigns WHERE {condition}"
        for campaign_id, document in await self._fetch(sql, values):
            try:
                found.append(CAMPAIGNS.decode(document))
            except msgspec.DecodeError as error:
                if campaign_id not in self.unreadable:
                    log.error("Campaign %s cannot be read: %s", campaign_id, error)
                self.unreadable.add(campaign_id)
        return found

    async def _earliest(self, rows: str, but: Set[int] = frozenset()) -> int | None:
        """`rows` gives campaigns and times."""
        ((moment,),) = await self._fetch(
            f"WITH due (id, at) AS ({rows}) SELECT min(at) FROM due "
            "WHERE at IS NOT NULL AND id NOT IN (SELECT value FROM json_each(?))",
            [str([*self.unreadable, *but])],
        )
        return None if moment is None else int(moment)

    async def every(self) -> list[Campaign]:
        return await self._campaigns("true")

    async def in_guild(self, guild_id: int) -> list[Campaign]:
        return await self._campaigns("guild_id = ? ORDER BY id", guild_id)

    async def to_wake(self, now: int) -> list[Campaign]:
        return await self._campaigns("wake_at <= ?", now)

    async def next_wake(self, after: int) -> int | None:
        return await self._earliest(f"SELECT id, wake_at FROM campaigns WHERE wake_at > {after:d}")

    async def in_event(self) -> list[Campaign]:
        """Those with an open session that ends with a Discord event."""
        return await self._campaigns("in_event")

    async def with_posts_due(self, now: int) -> list[Campaign]:
        due = f"SELECT campaign_id FROM ({_OUTBOX}) WHERE retry_at <= ?"
        return await self._campaigns(f"id IN ({due})", now)

    async def next_retry(self, but: Set[int]) -> int | None:
        return await self._earliest(_OUTBOX, but)

    async def old_receipts(self, limit: int) -> list[int]:
        """Those of interactions that Discord will not send again."""
        rows = await self._fetch(
            "SELECT interaction_id FROM receipts "
            "WHERE interaction_id < (SELECT max(interaction_id) FROM receipts) - ? LIMIT ?",
            [RECEIPT_SPAN, limit],
        )
        return [interaction_id for (interaction_id,) in rows]
