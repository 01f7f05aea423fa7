"""Reading the posts that are unsent, or may need redrawing."""

from collections.abc import Iterable

from bot.model.post import Post, Redraw
from bot.store.records.base import ONE_OF, BaseRecords, as_json
from bot.store.tables import POSTS, REDRAWS


class PostRecords(BaseRecords):
    async def posts(self, entries: Iterable[int]) -> list[Post]:
        return await self._all(POSTS, f"AND entry {ONE_OF} ORDER BY entry", as_json(entries))

    async def outdated(self, redraw: Redraw) -> list[Post]:
        """The posts that a redraw is for, with any earlier ones that are still on their way."""
        entries = """
            SELECT entry FROM posts INDEXED BY posts_by_topic
            WHERE campaign_id = ?1 AND topic IN (SELECT value FROM json_each(?2))
            AND topic IS NOT NULL
            UNION SELECT entry FROM posts INDEXED BY posts_live
            WHERE ?3 IS NOT '[]' AND campaign_id = ?1 AND live AND (
                ?3 IS NULL OR subject_id IS NULL OR subject_id IN (SELECT value FROM json_each(?3)))
            UNION SELECT entry FROM posts INDEXED BY posts_unsent
            WHERE ?3 IS NOT '[]' AND campaign_id = ?1 AND retry_at IS NOT NULL"""
        subjects = None if redraw.subject_ids is None else as_json(redraw.subject_ids)
        rest = f"AND entry IN ({entries}) AND entry < ?4 ORDER BY entry"
        return await self._all(POSTS, rest, as_json(redraw.topics), subjects, redraw.entry)

    async def unsent(self) -> list[Post]:
        return await self._all(POSTS, "AND retry_at IS NOT NULL ORDER BY entry", by="posts_unsent")

    async def redraws(self) -> list[Redraw]:
        return await self._all(REDRAWS, "ORDER BY entry")
