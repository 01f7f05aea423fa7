import io
import json
import zipfile

import pytest

from bot import limits
from bot.catalog.files.guards import check_depth, check_size
from bot.errors import Refusal


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr(name, content)
    return file.getvalue()


REFUSED = [
    ("a PDF", "list.csv", b"%PDF-1.7"),
    ("an image", "list.png", b"\x89PNG\r\n"),
    ("Office file", "list.xls", b"\xd0\xcf\x11\xe0"),
    ("XML", "list.csv", b"<?xml version='1.0'?><items/>"),
    ("no table", "list.csv", b"<!DOCTYPE html>"),
    ("not text", "list.csv", bytes(range(32)) * 9),
    ("empty", "list.csv", b""),
    ("empty", "list.json", b" \n"),
    ("no table", "list.md", b"Just prose."),
    ("no prices", "list.csv", b"name,notes\nNet,Wide"),
    ("no prices", "list.csv", b"name,cost\nNet,varies"),
    ("damaged", "list.xlsx", b"PK\x03\x04 and no more"),
    ("not a spreadsheet", "list.docx", archive("word/document.xml", "")),
    ("32 levels", "list.json", b"[" * 100_000),
]


@pytest.mark.parametrize(("cause", "name", "data"), REFUSED, ids=[case[0] for case in REFUSED])
def test_a_file_that_is_no_list_is_refused_with_the_cause(read, cause, name, data):
    with pytest.raises(Refusal, match=cause):
        read(data, name)


def test_the_size_limit():
    check_size(limits.FILE_BYTES)
    with pytest.raises(Refusal, match="10 MiB"):
        check_size(limits.FILE_BYTES + 1)


def test_the_unpacked_limit(read):
    with pytest.raises(Refusal, match="100 MiB"):
        read(archive("content.xml", bytes(limits.UNPACKED_BYTES + 1)), "list.ods")


@pytest.mark.parametrize("text", ["", "[[[{{{", '"[[[', "\\", '\\"]]]'])
def test_the_depth_limit_ignores_brackets_in_strings(text):
    value = text
    for _ in range(limits.JSON_DEPTH):
        value = {text: value}
    check_depth(json.dumps(value))
    with pytest.raises(Refusal, match="32 levels"):
        check_depth(json.dumps([value]).encode())


def test_the_item_limit(read):
    text = "name,cost\n" + "".join(f"Net {n},1\n" for n in range(limits.CATALOG_ITEMS))
    assert len(read(text).items) == limits.CATALOG_ITEMS
    with pytest.raises(Refusal, match="20,000 items"):
        read(text + "Oar,1")


def test_a_long_name_costs_its_row_and_a_long_description_is_shortened(read, costs):
    reading = read(f"name,cost,notes\n{'n' * 101},1,\nMap,1,{'d' * 200_000}\nNet,1,{'d' * 1000}")
    assert costs(reading) == {"Map": 1, "Net": 1}
    assert [row.cause for row in reading.skipped] == [
        "the name has 101 characters; the limit is 100",
    ]
    assert reading.items[0].item.description == "d" * 999 + "…"
    assert "“Map”" in reading.warnings[0]


@pytest.mark.parametrize(("columns", "is_warned"), [(99, False), (101, True)])
def test_columns_past_the_limit_are_not_dropped_unsaid(read, columns, is_warned):
    others = [f"Trait {n}" for n in range(columns - 2)]
    reading = read(f"name,cost,{','.join(others)}\nNet,1{',' * len(others)}yes".encode())
    assert any("first 100 columns" in warning for warning in reading.warnings) == is_warned
