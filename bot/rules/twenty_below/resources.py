"""20 Below's Resources: their levels, and the strain that lowers each until the next Month."""

from msgspec.structs import replace

from bot.rules.procedure import Barred, Deal, Facts, P, Trait
from bot.rules.purse import Calendar, Purse, Resource

MAX_LEVEL = 5
WEALTH = "Wealth"
NAMES = (
    "Base",
    "Black Market Access",
    "Contacts",
    "Corporate Backing",
    "Debts Owed",
    "Fame",
    "Followers",
    "Fringe Benefit",
    "Guild Standing",
    "Informant Network",
    "Legal Counsel",
    "Media Contact",
    "Medical Access",
    "Occult Library",
    "Safehouse Network",
    "Sanctuary Standing",
    "Signature Possession",
    "Spiritual Standing",
    "System Access",
    "Territory",
    "Underworld Reputation",
    "Vehicle",
    WEALTH,
)


def _resource(purse: Purse, name: str) -> Resource:
    if name == WEALTH:
        return Resource(min(purse.wealth, MAX_LEVEL), purse.strain, purse.strain_month)
    return purse.resources.get(name, Resource())


def effective(purse: Purse, name: str, calendar: Calendar) -> int:
    held = _resource(purse, name)
    return max(0, held.level - held.strain) if held.strain_month == calendar.month else held.level


def strained_to(purse: P, name: str, left: int, calendar: Calendar) -> P:
    level = _resource(purse, name).level
    if name == WEALTH:
        return replace(purse, strain=level - left, strain_month=calendar.month)
    strained = Resource(level, level - left, calendar.month)
    return replace(purse, resources=purse.resources | {name: strained})


def set_level(purse: P, trait: Trait) -> Deal[P]:
    name, (level,) = trait.name, trait.values
    if name == WEALTH:
        raise Barred("Wealth is given in `/character create`. A GM changes it with `/gm adjust`.")
    held = purse.resources | {name: replace(_resource(purse, name), level=level)}
    after = replace(purse, resources={name: each for name, each in held.items() if each.level})
    needs_gm = "" if purse.in_creation else "play has begun"
    return Deal.certain(after, f"{name} {level}", needs_gm=needs_gm)


def facts(purse: Purse, calendar: Calendar) -> Facts:
    lines = []
    for name, held in sorted(purse.resources.items()):
        now = effective(purse, name, calendar)
        strain = f" ({held.level}, less strain {held.level - now})" if now < held.level else ""
        lines.append(f"{name} {now}{strain}")
    return [("Resources", "\n".join(lines))] if lines else []
