"""Reading characters, members, and the containers that they share."""

from collections.abc import Iterable

from bot.model.character import Character, Member
from bot.model.holdings import Container
from bot.store.records.base import ONE_OF, BaseRecords, as_json
from bot.store.tables import CHARACTERS, CONTAINERS, MEMBERS


class CharacterRecords(BaseRecords):
    async def character(self, character_id: int | None) -> Character | None:
        return await self._one(CHARACTERS, "AND id = ?", character_id)

    async def character_named(self, folded: str) -> Character | None:
        return await self._one(CHARACTERS, "AND folded = ? AND NOT retired", folded)

    async def namesakes(self, folded: str) -> list[Character]:
        """Retired ones too, oldest first."""
        return await self._all(CHARACTERS, "AND folded = ? ORDER BY id", folded)

    async def characters(self, ids: Iterable[int | None]) -> dict[int, Character]:
        wanted = set(filter(None, ids))
        found = await self._all(CHARACTERS, f"AND id {ONE_OF}", as_json(wanted)) if wanted else []
        return {character.id: character for character in found}

    async def party(self) -> list[Character]:
        return await self._all(CHARACTERS, "AND NOT retired ORDER BY folded")

    async def everyone(self) -> list[Character]:
        return await self._all(CHARACTERS, "ORDER BY id")

    async def unsettled(self) -> list[Character]:
        """Those in debt, with a payment to choose, or still in creation."""
        return await self._all(CHARACTERS, "AND NOT retired AND unsettled ORDER BY folded")

    async def owned_by(self, user_id: int | None) -> list[Character]:
        """Retired characters too."""
        owned = await self._all(CHARACTERS, "AND owner_id = ?", user_id, by="characters_by_owner")
        return sorted(owned, key=lambda character: character.id)

    async def names(self, owner_id: int | None, *, retired: bool = False) -> dict[int, str]:
        """By id."""
        sql = (
            "SELECT id, name FROM characters WHERE campaign_id = ?1 "
            f"{'' if owner_id is None else 'AND owner_id = ?2'} AND retired <= ?3"
        )
        return dict(await self._rows(sql, owner_id, retired))

    async def secret_ids(self) -> list[int]:
        rows = await self._rows("SELECT id FROM characters WHERE campaign_id = ? AND secret")
        return [character_id for (character_id,) in rows]

    async def member(self, user_id: int) -> Member | None:
        return await self._one(MEMBERS, "AND user_id = ?", user_id)

    async def members(self) -> list[Member]:
        return await self._all(MEMBERS)

    async def container(self, container_id: int) -> Container:
        return await self._one(CONTAINERS, "AND id = ?", container_id) or Container(container_id)

    async def containers(self) -> list[Container]:
        """Those that hold anything."""
        return await self._all(CONTAINERS, "ORDER BY id")
