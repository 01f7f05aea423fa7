"""Choosing the columns of names and costs, or asking which they are."""

import re

from msgspec import Struct

from bot.catalog.files import headers, vocabulary
from bot.catalog.files.reading import Choice, Doubts
from bot.catalog.files.sheets import Row
from bot.catalog.files.tables import Table
from bot.catalog.money import find_unit, is_coin, languages_with
from bot.catalog.prices import LEVELS, Rating, WrittenPrice, read_cost
from bot.text import clip, fold

_LEAVE_OUT = Choice("", "Leave this table out")
_WORDY = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"\d*[dw]\d|\S*[_/]\S*$|https?:")  # Dice, ids and addresses.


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


class Layout(Struct, frozen=True):
    table: Table
    name: int
    cost: Source
    other_costs: list[Source]


def is_proper(table: Table) -> bool:
    """Whether the header leaves no doubt that this is a list of things for sale."""
    return headers.is_header([it for it in table.labels.values() if not headers.is_rank(it)])


def choose_columns(table: Table, doubts: Doubts, *, wanted: bool) -> Layout | None:
    """Go by the GM's word, then by the header, then by what the cells leave possible.

    A table that is not `wanted` stands beside a proper list, so is more likely to be notes.
    """
    if table.export_header:
        return Layout(table, 0, Source(table, 1), [])
    places = {label: column for column, label in table.labels.items()}
    name = places.get(doubts.hints.name_column or "")
    cost = places.get(doubts.hints.cost_column or "")
    costs = [column for column in _cost_columns(table, wanted) if column != name]
    coins = _coin_columns(table) if cost is None else {}
    if coins:
        cost = min(coins)
        doubts.warn(f"The columns {', '.join(coins.values())} were added up to one price.")
    elif cost is None and costs and _is_clear_cost(table, costs):
        cost = costs[0]

    names = _name_columns(table, cost)
    if name is None and len(names) == 1:
        name = names[0]

    if name is None or cost is None:
        numbers = [c for c in table.labels if _share(table, c, "number", "price", "odd") > 0.3]
        if not ((wanted and (numbers or cost is not None)) or (names and cost is not None)):
            return None
        if _LEAVE_OUT.value in (
            doubts.hints.answers.get(_key(table, it)) for it in ("name", "cost")
        ):
            return None
        if name is None:
            name = _ask(table, doubts, "name", [c for c in table.labels if c != cost])
        if cost is None:
            cost = _ask(table, doubts, "cost", [c for c in numbers if c != name])
    if name is None or cost is None or name == cost:
        return None
    for field, column in {"name": name, "cost": cost}.items():
        label = table.labels[column]
        said = (doubts.hints.name_column, doubts.hints.cost_column, *doubts.hints.answers.values())
        unnamed = headers.field_of(label) != field or headers.is_vague(label)
        if unnamed and label not in said and column not in coins:
            doubts.warn(
                f"No column is called {field.title()}, so {field}s come from “{label}”.", field
            )
    source = Source(table, cost, _unit_column(table, cost, name), coins)
    others = [c for c in costs if c != name and c not in source.columns]
    return Layout(table, name, source, [Source(table, column) for column in others])


def _key(table: Table, field: str) -> str:
    """Tables with the same header share a question."""
    return f"{field} among {'|'.join(table.labels.values())}"


def _ask(table: Table, doubts: Doubts, field: str, columns: list[int]) -> int | None:
    choices = {
        Choice(label, f"{field.title()}: {label}", clip(", ".join(cells[:3]), 100)): column
        for column in columns
        if (cells := table.sample(column)) and (label := table.labels[column])
    }
    if not choices:
        return None
    text = f"Which column of “{table.sheet.name}” holds the {field}s?"
    answer = doubts.ask(_key(table, field), text, *choices, _LEAVE_OUT)
    return next((column for choice, column in choices.items() if choice.value == answer), None)


def named_columns(table: Table, field: str) -> list[int]:
    """The columns whose label names a field, the likeliest first."""
    known = ((headers.meaning(label), column) for column, label in table.labels.items())
    return [column for _, column in sorted((it, c) for it, c in known if it and it[0] == field)]


def _cost_columns(table: Table, wanted: bool) -> list[int]:
    """The columns that could hold the costs, the likeliest first."""
    named = named_columns(table, "cost")
    priced = [column for column in table.labels if _share(table, column, "price") >= 0.5]
    # A column with the right name but no costs in it gives way to one that has some.
    named.sort(key=lambda column: not _share(table, column, "number", "price", "odd"))
    if named and not headers.is_vague(table.labels[named[0]]):
        return list(dict.fromkeys(named + priced))
    # A header could say "Weight", so bare numbers count only where there is none.
    if wanted and all(label.startswith(headers.UNLABELLED) for label in table.labels.values()):
        return priced or [c for c in table.labels if _share(table, c, "number", "price") > 0.5]
    numbers = [column for column in named if _share(table, column, "number", "price", "odd")]
    return list(dict.fromkeys(priced + numbers))


def _is_clear_cost(table: Table, costs: list[int]) -> bool:
    label = table.labels[costs[0]]
    if headers.is_rank(label):
        cells = map(read_cost, table.sample(costs[0]))
        return all(cost.fits(LEVELS) for cost in cells if isinstance(cost, WrittenPrice))
    rivals = [column for column in costs[1:] if not headers.is_vague(table.labels[column])]
    return headers.field_of(label) == "cost" or not rivals


def _name_columns(table: Table, cost: int | None) -> list[int]:
    """The columns that could hold the names."""
    named = [column for column in named_columns(table, "name") if column != cost]
    for column in named:
        loose = headers.meaning(table.labels[column]) == ("name", headers.LOOSE_RANK)
        if loose and not _reads_like_names(table, column):
            continue
        # "Armor" may stand over a rating, where "Name" may stand over anything.
        is_name = "name" in headers.words_of(table.labels[column]) or len(table.labels) == 2
        if is_name or _share(table, column, "text", "odd") > 0.5:
            return [column]
    texts = [c for c in table.labels if c != cost and _could_name(table, c)]
    likely = [column for column in texts if _reads_like_names(table, column)] or texts
    before_cost = [column for column in likely if cost is not None and column < cost]
    return before_cost or likely or named[:1]


def _could_name(table: Table, column: int) -> bool:
    label = table.labels[column]
    bookkeeping = headers.is_bookkeeping(label) and not label.startswith(headers.UNLABELLED)
    trait = vocabulary.TRAIT_WORDS.issuperset(headers.words_of(label) or [""])
    if bookkeeping or trait or headers.is_gms(label) or headers.field_of(label) == "cost":
        return False
    return _share(table, column, "text", "odd") > 0.5


def _reads_like_names(table: Table, column: int) -> bool:
    cells = table.sample(column)
    names = {it for it in cells if _WORDY.search(it) and not _CODE.match(it) and it[-1] != "."}
    is_prose = headers.field_of(table.labels[column]) == "description"
    return not is_prose and len(names) > 0.7 * len(cells)


def _coin_columns(table: Table) -> dict[int, str]:
    coins = {c: coin for c, label in table.labels.items() if (coin := headers.coin_of(label))}
    named = [c for c in named_columns(table, "cost") if not headers.is_rank(table.labels[c])]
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


def _unit_column(table: Table, cost: int, name: int) -> int | None:
    for column, label in table.labels.items():
        says_unit = not vocabulary.UNIT_WORDS.isdisjoint(headers.words_of(label))
        if column in (name, cost) or headers.meaning(label):
            continue
        if says_unit or column == cost + 1:
            cells = [fold(cell) for cell in table.sample(column)]
            units = [cell for cell in cells if len(cell) < 20 and find_unit(cell)]
            # A lone letter beside a price is more often a size or a rarity.
            found = 2 * sum(len(unit) > 1 or not unit.isalpha() for unit in units) > len(cells)
            if found or (says_unit and "unit" not in headers.words_of(label)):
                return column
    return None


def _share(table: Table, column: int, *kinds: str) -> float:
    cells = table.sample(column)
    return sum(_kind(cell) in kinds for cell in cells) / len(cells) if cells else 0


def _kind(cell: str) -> str:
    cost = read_cost(cell)
    if cost is None:
        return "text"
    if isinstance(cost, Rating) or cost.currency:
        return "price"
    return "odd" if cost.unknown_units else "number"  # "8p" is odd, and so is "Potion 2".
