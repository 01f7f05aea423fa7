"""The few reads that span campaigns: listing them, and finding those with work due."""

from bot.model.campaign import Campaign
from bot.store.caller_state import Fetch
from bot.store.tables import CAMPAIGNS


class Directory:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch

    async def _campaigns(self, condition: str, *values: object) -> list[Campaign]:
        rows = await self._fetch(
            f"SELECT {CAMPAIGNS.json} FROM campaigns WHERE {condition}", values
        )
        return [CAMPAIGNS.decode(row) for (row,) in rows]

    async def _value(self, sql: str) -> int | None:
        ((value,),) = await self._fetch(sql, ())
        return None if value is None else int(value)

    async def every(self) -> list[Campaign]:
        return await self._campaigns("true")

    async def in_guild(self, guild_id: int) -> list[Campaign]:
        return await self._campaigns("guild_id = ?", guild_id)

    async def to_wake(self, now: int) -> list[Campaign]:
        return await self._campaigns("wake_at <= ?", now)

    async def next_wake(self) -> int | None:
        return await self._value("SELECT min(wake_at) FROM campaigns WHERE wake_at IS NOT NULL")

    async def in_event(self) -> list[Campaign]:
        """Those whose open session ends with a Discord event."""
        return await self._campaigns(
            "json_extract(calendar, '$.in_session') AND json_type(session, '$.event') = 'array'"
        )

    async def with_posts_due(self, now: int) -> list[Campaign]:
        return await self._campaigns(
            "id IN (SELECT campaign_id FROM posts INDEXED BY posts_unsent WHERE retry_at <= ?)", now
        )

    async def next_retry(self) -> int | None:
        return await self._value(
            "SELECT min(retry_at) FROM posts INDEXED BY posts_unsent WHERE retry_at IS NOT NULL"
        )
