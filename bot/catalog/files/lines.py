"""Items written one to a line: `Ladle: 2 gp`, `Saddle (40 gp)`, `2 × Ruby (cost 3)`."""

import re
from typing import NamedTuple

from bot.catalog import typed_lists
from bot.catalog.files.markup import without_markdown
from bot.catalog.money import MEASURES, is_unvalued
from bot.catalog.prices import Rating, WrittenPrice, read_cost
from bot.text import fold

_LONGEST = 4_000
_SAMPLE_CHARACTERS = 8_000
_DIVIDER = re.compile(r"(: | [-–—=] |[–—](?!\d)|[,;.] | ?\.{3,} ?| ?… ?| ?\(|\))")
_MARKS = " :-–—=,;.…"
_TIMES = re.compile(r"[0-9,]+ ?(?:[×*]|x )", re.IGNORECASE)
_LEADING_WORD = re.compile(r"[^\W\d_]{4}")


class Entry(NamedTuple):
    name: str
    cost: str = ""
    description: str = ""
    stock: str = ""
    typed_cost: bool = False  # Written as `(cost 3)`.

    @property
    def cells(self) -> list[str]:
        return [self.name, self.cost, self.description, self.stock]


HEADER = ("Name", "Cost", "Description", "Stock")


def is_typed_list(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    parts = [part for part in typed_lists.split(sample) if not part.startswith("#")]
    entries = [read_entry(without_markdown(part), typed=True) for part in parts]
    if any(entry.typed_cost for entry in entries):
        return True
    priced = sum(bool(entry.cost) for entry in entries)
    # Cells that tabs, bare commas or bare semicolons divide make a table.
    cells = re.findall(r"(?m)^.*(?:\S\t|\D[,;]\S)", sample)
    if 2 * len(cells) < len(sample.strip().splitlines()):
        return priced > 0
    return priced == len(parts) and "\t" not in sample


def read_entry(line: str, *, typed: bool) -> Entry:
    listed = typed_lists.read(line[:_LONGEST])
    # In a published list, "20 arrows" is what the price buys. So is "50 ft rope" in any list.
    counted = listed.name != listed.text and (
        _TIMES.match(line) or (typed and not MEASURES.match(listed.name))
    )
    text, stock = (listed.name, str(listed.quantity)) if counted else (listed.text, "")
    if listed.cost:
        return Entry(text, listed.cost, "", stock, typed_cost=True)
    if is_price(_DIVIDER.split(line[:_LONGEST])[0]):  # "2 gp: Ladle" is not two of anything.
        text, stock = line[:_LONGEST], ""
    return _priced(text)._replace(stock=stock)


def is_price(text: str) -> bool:
    """Whether this is clearly money, even among words. "Peso 2" is an Italian weight."""
    price = read_cost(text)
    if not isinstance(price, WrittenPrice) or _LEADING_WORD.match(text):
        return False
    return price.currency is not None or any(map(is_unvalued, price.unknown_units))


def _priced(text: str) -> Entry:
    parts = _DIVIDER.split(text)  # With the dividers, at the odd places.
    if is_price(parts[0]) and len(parts) > 2 and not is_price(parts[2]):
        return Entry("".join(parts[2:]).strip(_MARKS), parts[0])
    places = [place for place in range(2, len(parts), 2) if _is_cost(parts, place)]
    if places:
        place = next((place for place in places if is_price(parts[place])), places[0])
        before, after = parts[: place - 1], parts[place + 1 :]
        while len(after) > 1 and after[0] == ", " and is_price(f"{parts[place]} {after[1]}"):
            parts[place], after = f"{parts[place]} {after[1]}", after[2:]  # "2 gp, 5 sp"
        name, *remark = re.split(r": | [-–—] ", "".join(before), maxsplit=1)
        if name.count("(") > name.count(")"):  # "Axe (heavy, 5 gp)"
            name, _, inside = name.rpartition("(")
            remark.insert(0, inside)
        rest = "".join(after)
        rest = rest.replace(")", "", rest.count(")") > rest.count("(")).lstrip(_MARKS)
        cost = parts[place].strip().removesuffix(".")
        remarks = (it for it in (*remark, rest) if it and fold(it) not in ("cost", "price"))
        return Entry(name.strip(_MARKS), cost, "; ".join(remarks))
    words = text.removesuffix(".").split(" ")
    for start in range(max(1, len(words) - 4), len(words)):  # "Ladle 2 gp"
        if is_price(cost := " ".join(words[start:])):
            return Entry(" ".join(words[:start]).strip(_MARKS), cost)
    return Entry(text)


def _is_cost(parts: list[str], place: int) -> bool:
    """A price counts anywhere. Anything less clear, such as "3" or "8p", only after the name."""
    text = parts[place].strip()
    if is_price(text):
        return True
    cost = read_cost(text)
    follows_name = parts[place - 1].strip() not in ("(", ")", ".") and (
        parts[place - 1] != ", " or place == len(parts) - 1
    )
    return follows_name and (isinstance(cost, Rating) or (cost is not None and text[0].isdigit()))
