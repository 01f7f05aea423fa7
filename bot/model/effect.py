"""What a ledger entry did to a character: enough to replay it, or take it back."""

from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple

from bot.model.character import Character, Holding, merge
from bot.rules.purse import Tally


def _fields(character: Character) -> dict[str, Any]:
    return {name: value for name, value in asdict(character).items() if name != "items"}


class Effect(Struct, frozen=True, omit_defaults=True):
    character_id: Tally
    before: dict[str, Any] = {}  # The fields that changed. Empty for a new character.
    after: dict[str, Any] = {}
    items: tuple[Holding, ...] = ()

    @classmethod
    def between(cls, old: Character | None, new: Character) -> Self:
        if old is None:
            return cls(new.id, {}, msgspec.to_builtins(_fields(new)), merge(new.items))
        before, after = {}, {}
        for name, was, now in zip(new.__struct_fields__, astuple(old), astuple(new), strict=True):
            if was is not now and name != "items" and was != now:
                before[name], after[name] = msgspec.to_builtins((was, now))
        had, has = set(old.items), set(new.items)
        return cls(new.id, before, after, merge([*(has - had), *(-item for item in had - has)]))

    def reversed(self) -> Self:
        taken_back = tuple(-holding for holding in self.items)
        return type(self)(self.character_id, self.after, self.before, taken_back)

    def apply(self, character: Character | None) -> Character:
        fields = asdict(character) if character else {}
        changed = msgspec.convert(fields | self.after, Character)
        return changed.with_items(*self.items) if self.items else changed

    def starts_from(self, character: Character) -> bool:
        """Whether `before` is what these fields held, so that an undo would restore them."""
        held = {name: value for name, value in _fields(character).items() if name in self.after}
        return msgspec.json.decode(msgspec.json.encode(held), type=dict[str, Any]) == self.before
