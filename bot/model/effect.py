"""What a ledger entry did to a character: enough to replay it, or take it back."""

from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from bot.model.character import Character
from bot.model.holdings import Holdings, merge
from bot.rules.purse import Count


class Effect(Struct, frozen=True, omit_defaults=True):
    character_id: Count
    before: dict[str, Any] = {}  # The fields that changed. Empty for a new character.
    after: dict[str, Any] = {}
    items: Holdings = ()

    @classmethod
    def between(cls, old: Character | None, new: Character) -> Self:
        if old is None:
            return cls(new.id, {}, msgspec.to_builtins(replace(new, items=())), merge(new.items))
        if old is new:
            return cls(new.id)
        before, after = {}, {}
        for name, was, now in zip(new.__struct_fields__, astuple(old), astuple(new), strict=True):
            if was is not now and name != "items" and was != now:
                before[name], after[name] = msgspec.to_builtins((was, now))
        if old.items is new.items:
            return cls(new.id, before, after)
        had, has = set(old.items), set(new.items)
        return cls(new.id, before, after, merge([*(has - had), *(-item for item in had - has)]))

    @property
    def wealth_names(self) -> tuple[str, str]:
        """What the number that applied is called, before and after."""
        if "pool" not in self.before:
            name = "Wealth" if "wealth" in self.before else "effective Wealth"
            return name, name
        was, now = (
            "Wealth" if each["pool"] is None else "creation-Wealth"
            for each in (self.before, self.after)
        )
        return was, now

    def reversed(self) -> Self:
        taken_back = tuple(-holding for holding in self.items)
        return type(self)(self.character_id, self.after, self.before, taken_back)

    def apply(self, character: Character | None) -> Character:
        fields = asdict(character) if character else {}
        changed = msgspec.convert(fields | self.after, Character)
        return changed.with_items(*self.items) if self.items else changed

    def starts_from(self, character: Character) -> bool:
        """Whether `before` is what these fields held, so that an undo would restore them."""
        if self.before.keys() != self.after.keys():
            return False
        return msgspec.convert(asdict(character) | self.before, Character) == character
