"""Checks that an uploaded file passes before anything parses it."""

import re
from array import array
from itertools import accumulate

from bot import limits
from bot.errors import Refusal

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes, +1 and -1.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(
            f"That file is over the limit of {limits.FILE_BYTES // limits.MIB} MiB. "
            "Split it into smaller files, or take out what is not needed."
        )


def check_depth(data: bytes | str) -> None:
    """Refuse deeply nested JSON, given as text or UTF-8, without parsing it."""
    if isinstance(data, str):
        data = data.encode(errors="replace")
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings hold no bracket, and dropping those first leaves the pattern little to do.
    marks = unescaped.translate(_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    steps = array("b", re.sub(rb'"[^"]*"?', b"", marks))
    if limits.JSON_DEPTH + 1 in accumulate(steps):
        raise Refusal(
            f"That JSON is nested deeper than the limit of {limits.JSON_DEPTH} levels. "
            "Flatten it and try again."
        )


def decode_text(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise Refusal(
            "That file is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as UTF-8 and try again."
        )
    return data.decode(found["encoding"], errors="replace")
