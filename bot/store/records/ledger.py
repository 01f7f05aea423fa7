"""Reading the ledger, and what in it is still waiting."""

from collections.abc import AsyncIterator, Iterable

from bot.model.entry import Entry, Request
from bot.model.kinds import Kind
from bot.store.records.base import ONE_OF, BaseRecords, as_json
from bot.store.tables import LEDGER, REQUESTS

Deed = tuple[int, str, str, int]  # Character, what they did, with which item, and how many.
PAGE = 2_000
_HEARD_BY = "coalesce(audience, channel_id, 0)"  # As `Entry.heard_by`.


class LedgerRecords(BaseRecords):
    async def entry(self, number: int | None) -> Entry | None:
        return await self._one(LEDGER, "AND number = ?", number)

    async def entries_numbered(self, numbers: Iterable[int]) -> list[Entry]:
        return await self._all(LEDGER, f"AND number {ONE_OF} ORDER BY number", as_json(numbers))

    async def entries(self, after: int = 0) -> AsyncIterator[Entry]:
        """The ledger, oldest first, without holding it all."""
        rest = "AND number > ? ORDER BY number LIMIT ?"
        while page := await self._all(LEDGER, rest, after, PAGE):
            for entry in page:
                yield entry
            after = page[-1].number

    async def sequels(self, *numbers: int) -> list[Entry]:
        """The entries that answer these, oldest first."""
        rest = f"AND about {ONE_OF} AND about IS NOT NULL AND kind != 'shown_again'"
        found = await self._all(LEDGER, rest, as_json(numbers), by="ledger_by_about")
        return sorted(found, key=lambda entry: entry.number)

    async def latest(
        self,
        character_id: int | None,
        limit: int,
        *,
        before: int | None = None,
        standing: Iterable[Kind] | None = None,
    ) -> list[Entry]:
        """Newest first. With `standing`, only entries of those kinds that are not undone."""
        newest = (
            "number < ?2 AND (?3 IS NULL OR undone_by IS NULL "
            "AND kind IN (SELECT value FROM json_each(?3))) ORDER BY number DESC LIMIT ?4"
        )
        values = (before or 2**62, None if standing is None else as_json(standing), limit)
        if character_id is None:
            return await self._all(LEDGER, f"AND {newest}", *values)
        numbers = " UNION ALL ".join(
            f"SELECT * FROM (SELECT number FROM ledger INDEXED BY ledger_by_{role} "
            f"WHERE campaign_id = ?1 AND {role}_id = ?5 AND {newest})"
            for role in ("character", "other")
        )
        rest = f"AND number IN ({numbers}) ORDER BY number DESC LIMIT ?4"
        return await self._all(LEDGER, rest, *values, character_id)

    async def undone_by(self, undo: Entry) -> list[Entry]:
        """What an undo took back, oldest first."""
        rest = "AND number BETWEEN ? AND ? AND undone_by = ? ORDER BY number"
        return await self._all(LEDGER, rest, undo.about, undo.number, undo.number)

    async def session_start(self, session: int, before: int) -> int | None:
        """The entry that started the session of this number."""
        rest = "AND number < ? AND kind = 'session_started' AND session = ? ORDER BY number DESC"
        found = session and await self._one(LEDGER, rest, before, session)
        return found.number if found else None

    async def untold_rises(self, character_ids: Iterable[int]) -> list[Entry]:
        """Arc rolls that raised Wealth, and whose story has not been told."""
        rest = f"""
            AND character_id {ONE_OF} AND kind = 'arc_roll' AND undone_by IS NULL
            AND json_extract(wealth, '$[0]') != json_extract(wealth, '$[1]')
            AND NOT EXISTS (
                SELECT 1 FROM ledger AS story INDEXED BY ledger_by_about
                WHERE story.campaign_id = ?1 AND story.about = ledger.number
                AND story.kind = 'story')"""
        return await self._all(LEDGER, rest, as_json(character_ids), by="ledger_arc_rolls")

    async def deeds(
        self, session: int, first: int, last: int, audiences: Iterable[int] | None
    ) -> list[Deed]:
        """What was done in a session by those in it, between two entries and before an audience."""
        return await self._rows(
            f"""
            WITH seats AS MATERIALIZED (
                SELECT character_id AS seated, max(number) AS since, kind = 'left' AS is_dropped
                FROM ledger INDEXED BY ledger_by_about
                WHERE campaign_id = ?1 AND about = ?3 AND kind IN ('joined', 'left') GROUP BY 1),
            span AS (
                SELECT * FROM ledger WHERE campaign_id = ?1 AND number BETWEEN ?3 AND ?4
                AND session = ?2 AND undone_by IS NULL AND character_id IS NOT NULL
                AND kind NOT IN ('undone', 'redone')
                AND NOT EXISTS (
                    SELECT 1 FROM seats
                    WHERE seated = character_id AND is_dropped AND since < number)
                AND (?5 IS NULL OR {_HEARD_BY} IN (SELECT value FROM json_each(?5))))
            SELECT character_id, deed, item, quantity FROM (
                SELECT min(number) AS number, character_id, kind AS deed,
                    json_extract(detail, '$.name') AS item,
                    sum(coalesce(json_extract(detail, '$.quantity'), 1)) AS quantity
                FROM span WHERE kind IN ('bought', 'sold') GROUP BY 2, 3, 4
                UNION ALL
                SELECT number, character_id,
                    iif(json_type(effects, '$[0].after.debt') = 'null', 'out of debt', 'into debt'),
                    '', 1
                FROM span
                WHERE json_type(effects, '$[0].after.debt')
                    != json_type(effects, '$[0].before.debt'))
            ORDER BY number
            """,
            session,
            first,
            last,
            None if audiences is None else as_json(audiences),
        )

    async def audiences_since(self, number: int) -> list[int]:
        sql = f"SELECT DISTINCT {_HEARD_BY} FROM ledger WHERE campaign_id = ? AND number > ?"
        return [audience for (audience,) in await self._rows(sql, number)]

    async def audiences_of(self, character_ids: Iterable[int]) -> list[tuple[int, int]]:
        """Each character, with each audience that they have been posted before."""
        return await self._rows(
            f"SELECT DISTINCT character_id, {_HEARD_BY} FROM ledger INDEXED BY ledger_by_character "
            f"WHERE campaign_id = ? AND character_id {ONE_OF} AND channel_id IS NOT NULL",
            as_json(character_ids),
        )

    async def last_channel(self) -> int | None:
        """Where the players last played.

        A private channel counts once two of them have played there, since one alone may be doing
        something in secret. Until anyone plays, it is where a GM last spoke in the open.
        """
        rows = await self._rows(
            """
            SELECT channel_id FROM (
                SELECT channel_id, audience, kind, number,
                    (SELECT owner_id FROM characters WHERE campaign_id = ?1 AND id = character_id
                     AND owner_id = actor_id AND NOT secret) AS player
                FROM ledger WHERE campaign_id = ?1 AND channel_id IS NOT NULL
                ORDER BY number DESC LIMIT 500)
            GROUP BY channel_id
            HAVING count(player) OR min(audience) = 0 OR max(kind = 'session_started')
            ORDER BY count(player) > 0 AND (min(audience) IS 0 OR count(DISTINCT player) > 1) DESC,
                max(iif(player IS NULL, 0, number)) DESC,
                max(iif(kind = 'campaign', 0, number)) DESC, min(number)
            LIMIT 1
            """
        )
        return rows[0][0] if rows else None

    async def has_acted(self, user_id: int) -> bool:
        sql = "SELECT 1 FROM ledger WHERE campaign_id = ? AND actor_id = ? LIMIT 1"
        return bool(await self._rows(sql, user_id))

    async def request(self, entry: int) -> Request | None:
        return await self._one(REQUESTS, "AND entry = ?", entry)

    async def requests(self) -> list[Request]:
        return await self._all(REQUESTS)

    async def waiting(self, user_id: int | None = None) -> list[Entry]:
        return await self._all(
            LEDGER,
            "AND number IN (SELECT entry FROM requests WHERE campaign_id = ?1 "
            "AND user_id = coalesce(?2, user_id)) ORDER BY number",
            user_id,
        )
