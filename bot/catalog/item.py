"""One thing for sale."""

from typing import Annotated

from msgspec import Meta, Struct

from bot import limits

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Cost = Annotated[int, Meta(ge=0, le=6)]


class Item(Struct, frozen=True, gc=False):
    name: Name
    cost: Cost
    category: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = ""
    description: Annotated[str, Meta(max_length=limits.DESCRIPTION_LENGTH)] = ""
    stock: Annotated[int, Meta(ge=0, le=limits.QUANTITY)] | None = None  # None is unlimited.
    hidden: bool = False
    index: Annotated[int, Meta(ge=1, le=6)] | None = None  # 20 Below's Index, if a GM set one.
