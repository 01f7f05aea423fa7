"""A character, and the member who plays them."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.catalog.item import Name
from bot.model.holdings import Holding, Holdings, changed
from bot.model.ids import Snowflake
from bot.rules.purse import Count, Purse


class Character(Purse, frozen=True, kw_only=True, omit_defaults=True):
    id: Count  # The number of the ledger entry that made them.
    owner_id: Snowflake
    name: Name
    frozen: bool = False
    retired: bool = False
    secret: bool = False  # A GM made them in a private channel.
    traded: bool = False  # Under rules where that ends the chance of a starting kit.
    sign_ups: Count = 0  # How many sign-up sessions they have joined.
    last_sign_up: Count = 0  # The number of the latest.
    on_roster: bool = False  # A GM has not dropped them from it.
    items: Holdings = ()

    def with_items(self, *changes: Holding) -> Self:
        return replace(self, items=changed(self.items, changes, self.name))


class Member(Struct, frozen=True):
    """Marks that someone has had a character here, and which one they play now."""

    user_id: Snowflake
    active_id: Count | None = None
