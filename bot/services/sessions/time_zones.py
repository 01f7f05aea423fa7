"""Time zones as people give them: by place, by abbreviation, or by hours from UTC."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.catalog.search import Names
from bot.errors import Unclear
from bot.services.core.names import unknown
from bot.text import bold, echo, fold

_MEANINGS = {
    "et est edt": "America/New_York",
    "ct cdt": "America/Chicago",
    "cst": "America/Chicago America/Mexico_City Asia/Shanghai",
    "mt mdt": "America/Denver",
    "mst": "America/Denver America/Phoenix",
    "pt pst pdt": "America/Los_Angeles",
    "akst akdt": "America/Anchorage",
    "hst": "Pacific/Honolulu",
    "ast": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    "adt": "America/Halifax",
    "nst ndt": "America/St_Johns",
    "brt": "America/Sao_Paulo",
    "art": "America/Argentina/Buenos_Aires",
    "gmt": "Europe/London UTC",
    "bst": "Europe/London Asia/Dhaka",
    "wet west": "Europe/Lisbon",
    "cet cest met mez mesz": "Europe/Berlin",
    "eet eest": "Europe/Athens",
    "msk": "Europe/Moscow",
    "wat": "Africa/Lagos",
    "cat": "Africa/Maputo",
    "eat": "Africa/Nairobi",
    "sast": "Africa/Johannesburg",
    "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
    "pkt": "Asia/Karachi",
    "wib": "Asia/Jakarta",
    "sgt": "Asia/Singapore",
    "hkt": "Asia/Hong_Kong",
    "pht": "Asia/Manila",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "awst": "Australia/Perth",
    "acst": "Australia/Adelaide Australia/Darwin",
    "acdt": "Australia/Adelaide",
    "aest": "Australia/Sydney Australia/Brisbane",
    "aet aedt": "Australia/Sydney",
    "nzt nzst nzdt": "Pacific/Auckland",
}
ABBREVIATIONS = {
    short: zones.split() for shorts, zones in _MEANINGS.items() for short in shorts.split()
}

# Zones that keep one offset all year. The names under Etc have their signs reversed.
OFFSETS = {
    **{f"UTC{hours:+}": f"Etc/GMT{-hours:+}" for hours in range(-12, 15) if hours},
    "UTC+0": "UTC",
    "UTC-0": "UTC",
    "UTC-9:30": "Pacific/Marquesas",
    "UTC+3:30": "Asia/Tehran",
    "UTC+4:30": "Asia/Kabul",
    "UTC+5:30": "Asia/Kolkata",
    "UTC+5:45": "Asia/Kathmandu",
    "UTC+6:30": "Asia/Yangon",
    "UTC+8:45": "Australia/Eucla",
    "UTC+9:30": "Australia/Darwin",
}
# Offsets that places keep for only part of the year.
_SEASONAL = {
    "UTC-3:30": ["America/St_Johns"],
    "UTC-2:30": ["America/St_Johns"],
    "UTC+10:30": ["Australia/Adelaide", "Australia/Lord_Howe"],
    "UTC+12:45": ["Pacific/Chatham"],
    "UTC+13:45": ["Pacific/Chatham"],
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+]) ?(?:([0-9]{1,2}?)(?:[:.]?([0-9]{2}))?)?")
_NOT_PLACES = re.compile(r"Etc/|GMT|Factory|localtime")


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones())}


@cache
def _places() -> Names:
    zones = _zones().items()
    return Names(n for key, n in zones if key not in ABBREVIATIONS and not _NOT_PLACES.match(n))


def _offset(typed: str) -> str | None:
    """An offset, or the start of one, spelt as in OFFSETS."""
    if not (match := _OFFSET.fullmatch(fold(typed))):
        return None
    sign, hours, minutes = match.groups("")
    return f"UTC{sign}{hours and int(hours)}" + ("" if minutes in ("", "00") else f":{minutes}")


def is_known(zone: str) -> bool:
    return _zones().get(zone.lower()) == zone


def zone_name(zone: str) -> str:
    """A stored zone as people would write it."""
    offsets = (offset for offset, fixed in OFFSETS.items() if fixed == zone)
    return next(offsets, zone) if zone.startswith("Etc/") else zone


def find_zones(typed: str) -> list[str]:
    """Suggestions, best first. `parse_zone` takes each without a question."""
    if offset := _offset(typed):
        longer = (each for each in OFFSETS if each.startswith(offset))
        return _SEASONAL.get(offset) or sorted(longer, key=len)
    meanings = ABBREVIATIONS.get(fold(typed), [])
    return list(dict.fromkeys([*meanings, *_places().find(typed.replace(" ", "_"))]))


def parse_zone(typed: str) -> str:
    """The zone to store. An abbreviation means its place's time all year."""
    key = fold(typed).replace(" ", "_")
    meanings = ABBREVIATIONS.get(key, [])
    if len(meanings) > 1:
        question = f"{echo(typed)} has several meanings. Is it {' or '.join(map(bold, meanings))}?"
        raise Unclear(question, "timezone", meanings)
    if zone := meanings[0] if meanings else OFFSETS.get(_offset(typed) or "", _zones().get(key)):
        return zone
    problem = f"{echo(typed)} is not a time zone that I know."
    advice = "Give one such as `Europe/London` or `UTC+2`."
    raise unknown(problem, advice, "timezone", find_zones(typed))
