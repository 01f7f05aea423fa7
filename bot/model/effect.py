"""What a ledger entry did to a character: enough to replay it, or take it back."""

from typing import Any, Self

import msgspec
from msgspec import Struct

from bot.model.character import Character, Holding, merge
from bot.rules.purse import Tally

_FIELDS = tuple(name for name in Character.__struct_fields__ if name != "items")


class Effect(Struct, frozen=True, omit_defaults=True):
    character_id: Tally
    before: dict[str, Any] = {}  # The fields that changed. Empty for a new character.
    after: dict[str, Any] = {}
    items: tuple[Holding, ...] = ()

    @classmethod
    def between(cls, old: Character | None, new: Character) -> Self:
        changed = [f for f in _FIELDS if old is None or getattr(old, f) != getattr(new, f)]
        had, has = set(old.items if old else ()), set(new.items)
        return cls(
            new.id,
            msgspec.to_builtins({f: getattr(old, f) for f in changed if old}),
            msgspec.to_builtins({f: getattr(new, f) for f in changed}),
            merge([*(has - had), *(-holding for holding in had - has)]),
        )

    def reversed(self) -> Self:
        taken_back = tuple(-holding for holding in self.items)
        return type(self)(self.character_id, self.after, self.before, taken_back)

    def apply(self, character: Character | None) -> Character:
        fields = msgspec.structs.asdict(character) if character else {}
        changed = msgspec.convert(fields | self.after, Character)
        return changed.with_items(*self.items) if self.items else changed

    def starts_from(self, character: Character) -> bool:
        """Whether `before` is what these fields held, so that an undo would restore them."""
        held = {f: getattr(character, f) for f in _FIELDS if f in self.after}
        return msgspec.json.decode(msgspec.json.encode(held), type=dict[str, Any]) == self.before
