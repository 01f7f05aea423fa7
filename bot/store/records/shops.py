"""Reading listings, kits and carts."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar

import msgspec

from bot.catalog.item import Kit
from bot.model.shop import Cart, Listing, Shop
from bot.store.records.base import ONE_OF, BaseRecords, as_json
from bot.store.tables import CARTS, KITS, LISTINGS

T = TypeVar("T")

# A shop's own rows, and its changes to the bundled catalog that it has now.
_IN_FORCE = "campaign_id = ?1 AND shop_id = ?2 AND edits IN ('', ?3)"


class ShopRecords(BaseRecords):
    async def listings(self, shop_ids: Iterable[int], keys: Iterable[str]) -> list[Listing]:
        rest = f"AND shop_id {ONE_OF} AND folded {ONE_OF}"
        return await self._all(LISTINGS, rest, as_json(shop_ids), as_json(keys))

    async def every_listing(self, shop_id: int | None = None) -> list[Listing]:
        if shop_id is None:
            return await self._all(LISTINGS)
        return await self._all(LISTINGS, "AND shop_id = ?", shop_id)

    async def listing_count(self) -> int:
        """Changes to bundled items are not counted."""
        ((total,),) = await self._rows(
            "SELECT count(*) FROM listings WHERE campaign_id = ? AND edits = ''"
        )
        return int(total)

    async def listing_with(self, serial: int) -> Listing | None:
        rest = "AND serial = ? AND serial != 0"
        return await self._one(LISTINGS, rest, serial, by="listings_by_serial")

    async def shelf(self, shop: Shop, shape: type[T]) -> dict[str, T]:
        """A shop's listings by folded name. `shape` has some of the fields of a `ShelfLine`."""
        # A row for its edits and then one for its own, as each row has a cost of its own to fetch.
        rows = await self._rows(
            "SELECT group_concat(folded, '\n'), group_concat(line, '\n') "
            f"FROM listings INDEXED BY listings_lines WHERE {_IN_FORCE} "
            "GROUP BY edits ORDER BY edits DESC",
            shop.id,
            shop.catalog,
        )
        decode = cache(msgspec.json.Decoder(shape, strict=False).decode)  # Many lines are alike.
        found: dict[str, T] = {}
        for keys, lines in rows:
            found.update(zip(keys.split("\n"), map(decode, lines.split("\n")), strict=True))
        return found

    async def shelf_size(self, shop: Shop, bundled: Iterable[str]) -> int:
        """How many items a shop has, given the folded names in its bundled catalog."""
        ((own, shadowed),) = await self._rows(
            "SELECT (SELECT count(*) FROM listings WHERE campaign_id = ?1 AND shop_id = ?2 "
            "AND edits = ''), (SELECT count(DISTINCT folded) FROM listings "
            f"WHERE {_IN_FORCE} AND folded IN (SELECT value FROM json_each(?4)) "
            "AND (edits = '' OR json_extract(line, '$.removed')))",
            shop.id,
            shop.catalog,
            names := as_json(bundled),
        )
        return int(own + len(msgspec.json.decode(names)) - shadowed)

    async def sold_out(self, shop: Shop) -> set[str]:
        """Their folded names."""
        sql = (
            "SELECT folded FROM listings INDEXED BY listings_sold_out "
            f"WHERE {_IN_FORCE} AND sold_out_at = ?4"
        )
        return {key for (key,) in await self._rows(sql, shop.id, shop.catalog, shop.restocked)}

    async def kits(self) -> list[Kit]:
        return await self._all(KITS, "ORDER BY folded")

    async def cart(self, character_id: int) -> Cart:
        return await self._one(CARTS, "AND character_id = ?", character_id) or Cart()

    async def carts(self) -> dict[int, Cart]:
        """By character."""
        rows = await self._rows("SELECT character_id, document FROM carts WHERE campaign_id = ?")
        return {character_id: CARTS.decode(document) for character_id, document in rows}
