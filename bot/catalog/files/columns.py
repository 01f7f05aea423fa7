"""Choosing the columns of names and costs, or asking which they are."""

import re
from itertools import islice

from msgspec import Struct

from bot.catalog.files import headers, vocabulary
from bot.catalog.files.reading import Choice, Doubts
from bot.catalog.files.sources import Source, coin_columns, unit_column
from bot.catalog.files.tables import Table
from bot.catalog.prices import LEVELS, Rating, WrittenPrice, read_cost
from bot.text import clip

_LEAVE_OUT = Choice("", "Leave this table out")
_STAND_IN = re.compile(r"\b(?:type?|tipo|kind|art|class|descri\w+|beschreibung)$")
_WORDY = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"\d*[dw]\d|\d+ \w+$|\S*[_/]\S*$|https?:")  # Dice, amounts, ids and addresses.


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
    coins = coin_columns(table) if cost is None else {}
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
    source = Source(table, cost, unit_column(table, cost, name), coins)
    others = [c for c in costs if c != name and c not in source.columns]
    return Layout(table, name, source, [Source(table, column) for column in others])


def is_waiting(table: Table, doubts: Doubts) -> bool:
    asked = (doubts.questions.get(_key(table, field)) for field in ("name", "cost"))
    return any(question and question.answer is None for question in asked)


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


def _cost_columns(table: Table, wanted: bool) -> list[int]:
    """The columns that could hold the costs, the likeliest first."""
    named = table.named("cost")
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
    rivals = [table.labels[it] for it in costs[1:] if not headers.is_rank(table.labels[it])]
    if headers.field_of(label) != "cost":
        return all(map(headers.is_vague, rivals))
    # "SP" may be stamina, so it does not outrank a rival as "Cost" does.
    return not rivals or bool(headers.languages_of(label) or headers.scale_of(label))


def _name_columns(table: Table, cost: int | None) -> list[int]:
    """The columns that could hold the names."""
    named = [column for column in table.named("name") if column != cost]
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
    # A list may put its names under "Type" or "Description", but only as its first such column.
    unknown = [column for column in likely if not headers.field_of(table.labels[column])]
    stand_ins = (it for it in likely if _STAND_IN.search(headers.phrase_of(table.labels[it])))
    first = [it for it in islice(stand_ins, 1) if it < min(unknown, default=it + 1)]
    likely = sorted({*first, *unknown}) or likely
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
    return len(names) > 0.7 * len(cells)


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
