"""Starting kits, as 20 Below lists them: bullets under a heading about kits and a level."""

import re
from typing import NamedTuple

from bot import limits
from bot.catalog.files.reading import Reading, Skipped
from bot.catalog.item import Kit
from bot.catalog.prices import LEVELS
from bot.catalog.typed_lists import kit_contents
from bot.text import clip, fold

HEADING = re.compile(r"\b(?:kits?|packages?|loadouts?)\b", re.IGNORECASE)
LEVEL = re.compile(r"level ([0-9])\b", re.IGNORECASE)
_KIT = re.compile(r"(.+?)(?: [-–—] |: )(.+)")


class KitLine(NamedTuple):
    heading: str
    number: int
    level: int
    text: str


def add_kits(lines: list[KitLine], reading: Reading) -> None:
    names: set[str] = set()
    for line in lines:
        named = _KIT.fullmatch(line.text)
        name, items = (named[1], kit_contents(named[2])) if named else (line.text, ())
        faults = {
            "a kit needs a name, a dash and its items": not items or not fold(name),
            "same name as an earlier kit": fold(name) in names,
            f"no level {line.level}": line.level not in LEVELS.costs,
            f"over the limit of {limits.KITS} kits": len(names) == limits.KITS,
            f"over the limit of {limits.ITEMS_PER_LIST} items": len(items) > limits.ITEMS_PER_LIST,
            "a name is too long": len(name) > limits.NAME_LENGTH
            or any(len(item.name) > limits.REASON_LENGTH for item in items),
        }
        if cause := next((cause for cause, found in faults.items() if found), ""):
            short = clip(name, limits.NAME_LENGTH)
            reading.skipped.append(Skipped(line.heading, line.number, short, cause))
        else:
            names.add(fold(name))
            reading.kits.append(Kit(name, line.level, items))
