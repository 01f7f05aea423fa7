"""Reading the JSON files that Tabkeeper exports: each names its format and version."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from bot.catalog.files.guards import check_depth
from bot.errors import Refusal
from bot.text import clip, plain

T = TypeVar("T")

CAMPAIGN_FORMAT = "tabkeeper-campaign"
CHARACTER_FORMAT = "tabkeeper-character"
_COMMANDS = {CAMPAIGN_FORMAT: "`/gm campaign restore`", CHARACTER_FORMAT: "`/character import`"}


class Header(Struct):
    format: str = ""


class Versioned(Struct):
    version: int


def decode(text: bytes | str, shape: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=shape, strict=False)  # "3" and 3.0 are 3.
    except msgspec.ValidationError as error:
        raise Refusal(f"That is not a sound {what}: {plain(clip(str(error), 300))}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = plain(clip(str(error), 200)) if text else "it is empty"
        raise Refusal(f"That is not a {what}, as it is not JSON: {cause}.") from None


def version_of(text: bytes | str, expected: str, newest: int, what: str) -> int:
    """0 unless the file is of this format. Refuses a newer version, and our other format."""
    check_depth(text)
    header = decode(text, Header, what)
    if header.format != expected:
        if command := _COMMANDS.get(header.format):
            raise Refusal(f"That is not a {what}. {command} reads it.")
        return 0
    if (version := decode(text, Versioned, what).version) < 1:
        raise Refusal(f"That is not a sound {what}: versions start at 1. Export it again.")
    if version > newest:
        raise Refusal(
            f"That file is from a newer version of Tabkeeper; this one reads up to version "
            f"{newest}. Ask the host to upgrade."
        )
    return version
