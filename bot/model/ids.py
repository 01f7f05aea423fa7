"""Ids that Discord gives, and that we store."""

from typing import Annotated

from msgspec import Meta

Snowflake = Annotated[int, Meta(ge=0, le=2**63 - 1)]
WHOLE_SERVER = 0  # As the place of a campaign or shop.
EVERYONE = 0  # As an audience: said where every member can read it.
