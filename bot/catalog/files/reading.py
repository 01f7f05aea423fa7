"""What goes into an import and what comes out. The strings are raw text, not Markdown."""

from typing import Literal

from msgspec import Struct

from bot.catalog.item import Item
from bot.rules.scale import Currency
from bot.text import clip


class Hints(Struct, frozen=True):
    """The campaign's currency, and the GM's corrections from the preview."""

    currency: Currency = "dollars"
    values: Literal["levels", "prices"] | None = None  # What bare numbers are.
    name_column: str | None = None  # Out of `Reading.columns`.
    cost_column: str | None = None
    sheets: tuple[str, ...] | None = None  # Out of `Reading.sheets`.


class Listed(Struct, frozen=True):
    item: Item
    given: frozenset[str]  # The optional fields that the file sets; an update keeps the others.
    row: int
    price: str  # The cost cell as written.


class Skipped(Struct, frozen=True):
    sheet: str
    row: int  # As the GM's editor numbers it.
    name: str
    cause: str

    def __str__(self) -> str:
        sheet = f"{self.sheet}, " if self.sheet else ""
        return f"{sheet}row {self.row}: {clip(self.name, 40)}: {self.cause}"


class TableRead(Struct, frozen=True):
    sheet: str
    columns: dict[str, str]  # The label of the column that each field came from.
    values: str  # How costs were read: "levels", "prices in gold".
    items: int


class Reading(Struct, frozen=True):
    items: list[Listed]  # No two have the same folded name.
    skipped: list[Skipped]
    tables: list[TableRead]
    ignored: list[str]  # Sheets and tables that were passed over, and why.
    warnings: list[str]  # Guesses that the GM should look at.
    columns: list[str]
    sheets: list[str]
