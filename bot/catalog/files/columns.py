"""Choosing the column that each field of an item comes from."""

from msgspec import Struct

from bot.catalog.files.escapes import TOTAL
from bot.catalog.files.headers import UNLABELLED, is_vague, meaning, unit_of, words_of
from bot.catalog.files.reading import Hints
from bot.catalog.files.sheets import Row
from bot.catalog.files.tables import Table
from bot.catalog.money import GOLD_PER_COIN, find_unit
from bot.catalog.prices import WrittenPrice, read_cost
from bot.text import fold

_SAMPLE_ROWS = 200
_COINS = {*GOLD_PER_COIN, "platinum", "gold", "electrum", "silver", "copper"}
_UNIT_WORDS = {"unit", "currency", "coin", "denomination"}
_INDEXES = {"", "1", "2", "3", "4", "5", "6"}


class Layout(Struct, frozen=True):
    table: Table
    columns: dict[str, int]  # Always has "name" and "cost".
    warnings: list[str]
    coins: dict[int, str]  # Columns such as GP, SP and CP, which add up to one price.

    def price(self, row: Row) -> str:
        """The row's cost as one text, however many cells it takes."""
        if self.coins:
            amounts = ((row.cell(column).strip("-–—"), coin) for column, coin in self.coins.items())
            return " ".join(f"{amount} {coin}" for amount, coin in amounts if amount)
        cost = row.cell(self.columns["cost"])
        if "unit" in self.columns and cost[-1:].isdigit():
            return f"{cost} {row.cell(self.columns['unit'])}".strip()
        return cost

    def is_total(self, row: Row) -> bool:
        return bool(TOTAL.match(row.cell(self.columns["name"])))

    def label(self, field: str) -> str:
        return self.table.labels[self.columns[field]]


def choose_columns(table: Table, hints: Hints, *, guess_freely: bool) -> Layout | None:
    """Go by the GM's word, then by the header, then by what the cells look like."""
    places = {label: column for column, label in table.labels.items()}
    name, cost = places.get(hints.name_column or ""), places.get(hints.cost_column or "")
    named = _named_columns(table)
    warnings = []

    coins = _coin_columns(table, named.get("cost", [])) if cost is None else {}
    if coins:
        cost = min(coins)
        warnings.append(f"The columns {', '.join(coins.values())} were added up to one price.")
    elif cost is None:
        costs = [column for column in named.get("cost", ()) if column != name]
        # A column with the right name but no costs in it gives way to one that has some.
        costs.sort(key=lambda column: not _share(table, column, "number", "price"))
        priced = [c for c in table.labels if c != name and _share(table, c, "price") >= 0.5]
        if priced and costs and is_vague(table.labels[costs[0]]):
            costs = priced + costs
        candidates = costs or priced or (_lone_number_column(table) if guess_freely else [])
        if not candidates:
            return None
        cost = candidates[0]
        label = table.labels[cost]
        if cost not in named.get("cost", ()) or is_vague(label):
            warnings.append(f"No column is called Cost or Price, so costs come from “{label}”.")
        if others := [table.labels[c] for c in dict.fromkeys(candidates + priced) if c != cost]:
            listed = ", ".join(f"“{other}”" for other in others)
            warnings.append(f"Costs come from “{label}”, but could also come from {listed}.")

    if name is None:
        name = next((column for column in named.get("name", ()) if column != cost), None)
    if name is None:
        texts = [c for c in table.labels if c != cost and _share(table, c, "text") > 0.5]
        if not texts:
            return None
        name = min(texts, key=lambda column: _name_rank(table.labels[column]))
        warnings.append(f"No column is called Name, so names come from “{table.labels[name]}”.")

    columns = {"name": name, "cost": cost}
    for field in ("category", "description", "stock", "hidden", "index"):
        free = [column for column in named.get(field, ()) if column not in (name, cost)]
        if free and (field != "index" or _holds_indexes(table, free[0], name)):
            columns[field] = free[0]
    units = (column for column in table.labels if _holds_units(table, column, cost))
    if (unit := next((column for column in units if column != name), None)) is not None:
        columns["unit"] = unit
    return Layout(table, columns, warnings, coins)


def _coin_columns(table: Table, costs: list[int]) -> dict[int, str]:
    coins = {column: unit_of(table.labels[column]) for column in sorted(costs)}
    distinct = len(set(coins.values()) & _COINS)
    return coins if distinct == len(coins) > 1 else {}


def _holds_units(table: Table, column: int, cost: int) -> bool:
    label = table.labels[column]
    if meaning(label) or not (column == cost + 1 or _UNIT_WORDS & set(words_of(label))):
        return False
    cells = _sample(table, column)
    units = [cell for cell in cells if len(cell) < 20 and find_unit(fold(cell))]
    # A lone letter beside a price is more often a size or a rarity.
    return 2 * sum(len(unit) > 1 or not unit.isalpha() for unit in units) > len(cells)


def _named_columns(table: Table) -> dict[str, list[int]]:
    """For each field, the columns whose label names it, the likeliest first."""
    found = [(known, column) for column, label in table.labels.items() if (known := meaning(label))]
    named: dict[str, list[int]] = {}
    for (field, _), column in sorted(found):
        named.setdefault(field, []).append(column)
    return named


def _name_rank(label: str) -> int:
    """An unknown label such as "Potion" is the likeliest, and "Category" the least."""
    known = meaning(label)
    return 0 if known is None else 1 if known[0] == "description" else 2


def _lone_number_column(table: Table) -> list[int]:
    """In a list with no header, the one column of numbers. A header could say "Weight"."""
    if not all(label.startswith(UNLABELLED) for label in table.labels.values()):
        return []
    numbers = [column for column in table.labels if _share(table, column, "number", "price") > 0.5]
    return numbers if len(numbers) == 1 else []


def _holds_indexes(table: Table, column: int, name: int) -> bool:
    """An "index" before the name or beyond 6 numbers the rows; it is not 20 Below's Index."""
    return column > name and all(row.cell(column) in _INDEXES for row in table.rows)


def _sample(table: Table, column: int) -> list[str]:
    return [cell for row in table.rows[:_SAMPLE_ROWS] if (cell := row.cell(column))]


def _share(table: Table, column: int, *kinds: str) -> float:
    cells = _sample(table, column)
    return sum(_kind(cell) in kinds for cell in cells) / len(cells) if cells else 0


def _kind(cell: str) -> str:
    cost = read_cost(cell)
    if cost is None:
        return "text"
    return "number" if isinstance(cost, WrittenPrice) and cost.currency is None else "price"
