"""What comes with the bot for each genre: items, starting kits and standards of living."""

import csv
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from bot.catalog import typed_lists
from bot.catalog.item import Item, Kit, KitItem
from bot.catalog.money import GOLD_PER_COIN
from bot.catalog.prices import LEVELS
from bot.rules.scale import Currency, Price, Scale
from bot.text import count, fold


def _rows(name: str) -> list[dict[str, str]]:
    with files("data").joinpath(f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def currency_of(catalog: str) -> Currency:
    return "gold" if catalog == "fantasy" else "dollars"


def _written(catalog: str, amount: float) -> str:
    """A price as people in that catalog's world write it."""
    if not amount:
        return "free"
    if catalog == "fantasy":
        coppers = round(amount / float(GOLD_PER_COIN["cp"]))
        worth = {coin: GOLD_PER_COIN[coin] / GOLD_PER_COIN["cp"] for coin in ("gp", "sp", "cp")}
        coin = next(coin for coin in worth if coppers % worth[coin] == 0)
        return f"{coppers // worth[coin]:,} {coin}"
    return count(round(amount), "credit") if catalog == "sci-fi" else str(Price(amount))


def _item(catalog: str, row: Mapping[str, str], scale: Scale) -> Item:
    amount = float(row["price"])
    currency = currency_of(catalog)
    by_price = scale.cost_of(Price(amount, currency))
    cost = int(row["cost"]) if scale.name == LEVELS.name else by_price
    # Beside a cost that it does not lead to, a written price would look like a mistake.
    text = _written(catalog, amount) if cost == by_price else ""
    return Item(
        row["name"],
        cost,
        row["category"],
        row["description"],
        price=Price(amount, currency, text),
        service=row["service"] == "yes",
    )


@cache
def items(catalog: str, scale: Scale) -> Mapping[str, Item]:
    """By folded name, with costs on this scale."""
    rows = [] if catalog == "none" else _rows(catalog)
    return {fold(row["name"]): _item(catalog, row, scale) for row in rows}


def _kit(row: Mapping[str, str]) -> Kit:
    listed = map(typed_lists.read, typed_lists.split(row["items"]))
    contents = tuple(KitItem(item.name, item.quantity) for item in listed)
    return Kit(row["name"], int(row["level"]), contents)


@cache
def kits(catalog: str) -> Mapping[str, Kit]:
    """By folded name, from the lowest level up."""
    return {fold(row["name"]): _kit(row) for row in _rows("kits") if row["catalog"] == catalog}


@cache
def standard(catalog: str, rung: int) -> tuple[str, str] | None:
    """Housing and transport, from rung 0 for the poorest to 6."""
    for row in _rows("standards"):
        if (row["catalog"], int(row["rung"])) == (catalog, rung):
            return row["housing"], row["transport"]
    return None
