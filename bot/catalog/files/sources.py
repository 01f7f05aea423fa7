"""The cells that make up a row's cost: one, a number and its unit, or a column for each coin."""

from msgspec import Struct

from bot.catalog.files import headers, vocabulary
from bot.catalog.files.sheets import Row
from bot.catalog.files.tables import Table
from bot.catalog.money import find_unit, is_coin, languages_with
from bot.text import fold


class Source(Struct, frozen=True):
    """Where a table's costs stand."""

    table: Table
    column: int
    unit_column: int | None = None
    coins: dict[int, str] = {}  # Columns such as GP, SP and CP, which add up to one price.

    @property
    def label(self) -> str:
        return self.table.labels[self.column]

    @property
    def columns(self) -> set[int | None]:
        return {self.column, self.unit_column, *self.coins}

    def text(self, row: Row) -> str:
        """The row's cost as one text, however many cells it takes."""
        if self.coins:
            amounts = [(row.cell(column).strip("-–—"), coin) for column, coin in self.coins.items()]
            paid = [f"{amount} {coin}" for amount, coin in amounts if amount.strip("0.")]
            return " ".join(paid) or ("0" if any(amount for amount, _ in amounts) else "")
        cost = row.cell(self.column)
        if self.unit_column is not None and cost[-1:].isdigit():
            return f"{cost} {row.cell(self.unit_column)}".strip()
        return cost


def coin_columns(table: Table) -> dict[int, str]:
    coins = {c: coin for c, label in table.labels.items() if (coin := headers.coin_of(label))}
    named = [c for c in table.named("cost") if not headers.is_rank(table.labels[c])]
    if not languages_with(set(filter(is_coin, coins.values()))):  # "MP" beside "GP" is no coin.
        coins = {column: coin for column, coin in coins.items() if column in named}
    if len(set(coins.values())) != len(coins) or len(coins) < 2 or not coins.keys() >= set(named):
        return {}
    # A coin that we do not know shows by rows that cost nothing in the others.
    after, known = max(coins) + 1, Source(table, min(coins), coins=coins)
    label = table.labels.get(after, "")
    words = headers.words_of(label)
    if len(words) == 1 and not headers.meaning(label) and words[0] not in vocabulary.TRAIT_WORDS:
        free = (row for row in table.rows if known.text(row) in ("", "0"))
        if any(row.cell(after).lstrip("0").isdecimal() for row in free):
            return coins | {after: words[0]}
    return coins


def unit_column(table: Table, cost: int, name: int) -> int | None:
    for column, label in table.labels.items():
        says_unit = not vocabulary.UNIT_WORDS.isdisjoint(headers.words_of(label))
        if column in (name, cost) or headers.meaning(label):
            continue
        if says_unit or column == cost + 1:
            cells = [fold(cell) for cell in table.sample(column)]
            units = [cell for cell in cells if len(cell) < 20 and find_unit(cell)]
            # A lone letter beside a price is more often a size or a rarity.
            found = 2 * sum(len(unit) > 1 or not unit.isalpha() for unit in units) > len(cells)
            if found or headers.phrase_of(label) in vocabulary.UNIT_WORDS - {"unit"}:
                return column
    return None
