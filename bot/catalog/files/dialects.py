"""How well-known programs write items as JSON. To add one, add it to DIALECTS."""

import re
from collections.abc import Mapping, Set

from msgspec import Struct

from bot.catalog.files.markup import split_secrets

Record = dict[str, str]  # An item's fields, by their paths: "damage.dice".


class Dialect(Struct, frozen=True):
    # A list is in this dialect if it has all the keys of one mark. "in:item" is the key above it.
    marks: tuple[str, ...]
    labels: Mapping[str, str]  # What to call each field.
    # The fields to keep beside those. A pattern, since some programs have hundreds of settings.
    others: str = ".*"
    codes: Mapping[str, Mapping[str, str]] = {}  # Words for the codes under a label.
    from_game: bool = False  # As in Sheet.

    def fits(self, keys: Set[str]) -> bool:
        return any(set(mark.split()) <= keys for mark in self.marks)

    def label(self, path: str) -> str | None:
        """The column that a field goes in, or None if it is left out."""
        return self.labels.get(path) or (path if re.fullmatch(self.others, path) else None)

    def translate(self, record: Record, labels: Mapping[str, str | None]) -> Record:
        translated: Record = {}
        for path, text in record.items():
            if (label := labels[path]) and (text not in _DEFAULTS or label.startswith("Price")):
                if codes := self.codes.get(label):
                    parts = (part.partition("|")[0] for part in text.split("; "))
                    text = "; ".join(codes.get(part, part) for part in parts)
                translated.setdefault(label, _without_links(text))
        if "secret" in translated.get("Description", ""):
            translated["Description"], secret = split_secrets(translated["Description"])
            translated["GM notes"] = f"{translated.get('GM notes', '')} {secret}"
        return translated


def _codes(text: str) -> dict[str, str]:
    return dict(pair.split(" ", 1) for pair in text.split(", "))


_DEFAULTS = {"", "0", "0.000", "no", "none"}  # What programs write in a field that is not set.
_5ETOOLS_TAG = re.compile(r"\{@\w+ ?([^{}|]*)(?:\|[^{}|]*(?:\|([^{}|]*))?[^{}]*)?\}")
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\[\]]*\](?:\{([^{}]*)\})?|\[\[/\w+ ([^\[\]]*)\]\]")

DIALECTS = {
    "5etools": Dialect(
        (
            "in:baseitem value",
            "in:item source value",
            *(f"source value {key}" for key in ("dmg1", "entries", "reqAttune", "weaponCategory")),
        ),
        {
            "value": "Price (cp)",
            "type": "Category",
            "entries": "Description",
            "dmg1": "Damage",
            "dmg2": "Versatile damage",
            "dmgType": "Damage type",
            "property": "Traits",
            "ac": "AC",
            "reqAttune": "Attunement",
            "stealth": "Stealth disadvantage",
            "curse": "Cursed (GM only)",
        },
        "name|rarity|weight|range|reload|strength|charges|speed|weaponCategory|bonus.*",
        {
            "Category": _codes(
                "$ Treasure, $A Art, $C Coins, $G Gems, A Ammunition, AF Ammunition, "
                "AIR Vehicles, AT Artisan's tools, EXP Explosives, FD Food and drink, G Gear, "
                "GS Gaming sets, HA Heavy armor, INS Instruments, LA Light armor, M Melee weapons, "
                "MA Medium armor, MNT Mounts, OTH Other, P Potions, R Ranged weapons, RD Rods, "
                "RG Rings, S Shields, SC Scrolls, SCF Spellcasting foci, SHP Vehicles, "
                "SPC Vehicles, T Tools, TAH Tack and harness, TG Trade goods, VEH Vehicles, "
                "WD Wands"
            ),
            "Damage type": _codes("B bludgeoning, N necrotic, P piercing, R radiant, S slashing"),
            "Traits": _codes(
                "2H two-handed, A ammunition, AF ammunition, BF burst fire, F finesse, H heavy, "
                "L light, LD loading, R reach, RLD reload, S special, T thrown, V versatile"
            ),
        },
    ),
    "5e SRD database": Dialect(
        ("cost.quantity cost.unit quantity", "cost.quantity equipment_category", "cost index url"),
        {
            "quantity": "Sold in lots of",
            "desc": "Description",
            "description": "Description",
            "properties": "Traits",
            "damage.damage_dice": "Damage",
            "damage.damage_type": "Damage type",
        },
    ),
    "Open5e": Dialect(
        ("fields.cost pk", "cost document key", "cost document__slug"),
        {"cost": "Price (gp)", "desc": "Description", "properties_json": "Traits"},
        "(?!(?:model|document.*|route|armor|weapon|damage_immunities)$).*",
        from_game=True,
    ),
    "Foundry VTT": Dialect(
        ("name type system", "name type data", "name _id system", "name _id data"),
        {
            **dict.fromkeys(("price", "cost"), "Price"),
            **dict.fromkeys(("description", "description.value"), "Description"),
            **dict.fromkeys(
                ("description.gm", "gmNotes", "gmdescription", "flags.gm-notes.notes"), "GM notes"
            ),
            "damage.parts": "Damage",
            "armor.value": "Armor",
            "traits.rarity": "rarity",
            "type": "Category",
            "level": "Item rank",
        },
        r"name|(?:price|cost)\w+|rarity|weight|bulk|encumbrance|availability|damage|range|armor|ac"
        r"|traits|reach|damageDie|damage\.(?:die|dice|damageType)|properties\.(?:damage|range)",
        from_game=True,
    ),
}


def _without_links(text: str) -> str:
    if "@" not in text and "[[" not in text:
        return text
    for _ in range(2):  # A tag may hold another.
        text = _5ETOOLS_TAG.sub(lambda tag: tag[2] or tag[1], text)
    return _FOUNDRY_LINK.sub(lambda link: link[1] or link[2] or "", text)
