"""Oversize files are refused by name, in a process with little memory and time."""

import gzip
import io
import json
import subprocess
import sys
import zipfile

import pytest

from bot.limits import CATALOG_ITEMS, FILE_BYTES, ITEMS_PER_CHARACTER, MIB
from tests.host.files import sql

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

from bot.catalog.files.read import read_catalog
from bot.catalog.files.reading import Hints
from bot.errors import Refusal
from bot.services.campaigns import archive
from bot.services.characters import character_files

name, data = sys.argv[1], sys.stdin.buffer.read()
readers = {"campaign": archive.parse, "character": character_files.parse}
try:
    readers[name](data) if name in readers else read_catalog(name, data, Hints())
except Refusal as refusal:
    print(refusal)
"""
TOO_MANY = range(CATALOG_ITEMS + 1)


def refusal(name, data):
    child = subprocess.run([sys.executable, "-c", CAPPED, name], input=data, capture_output=True)
    assert (child.returncode, child.stderr) == (0, b"")
    return child.stdout.decode()


def gzip_bomb():
    return gzip.compress(b" " * MIB) * 4096


def zip_bomb():
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
        packed.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(520):
            part.write(b" " * MIB)
    return file.getvalue()


def deep():
    return b'{"format":' + b"[" * (FILE_BYTES - 10)


def hoarder():
    gear = [{"name": f"Net {n}", "wealth": 1} for n in TOO_MANY]
    return json.dumps({"name": "Ann", "resources": {}, "gearPurchases": gear}).encode()


CASES = {
    "gzip bomb": ("campaign", gzip_bomb, "100 MiB"),
    "deep campaign": ("campaign", lambda: gzip.compress(deep()), "32 levels"),
    "deep character": ("character", deep, "32 levels"),
    "hoarder": ("character", hoarder, f"{ITEMS_PER_CHARACTER:,}"),
    "zip bomb": ("list.xlsx", zip_bomb, "100 MiB"),
    "deep list": ("list.json", deep, "32 levels"),
    "large list": ("list.csv", lambda: b"x" * (FILE_BYTES + 1), "10 MiB"),
    "endless rows": ("list.csv", lambda: b"name,cost\n" + b"a,1\n" * 2_000_000, "20,000 items"),
    "long list": (
        "list.json",
        lambda: json.dumps([{"name": f"Net {n}", "cost": 1} for n in TOO_MANY]).encode(),
        "20,000 items",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_limit_is_named(case):
    name, make, limit = CASES[case]
    said = refusal(name, make())
    assert limit in said


def test_a_campaign_with_too_many_items(database, tabkeeper):
    sql(
        database,
        "INSERT INTO listings SELECT campaigns.id, 0, 'net ' || value, '', 0, NULL, '{}', "
        "json_object('name', 'Net ' || value, 'cost', 1) FROM campaigns, json_each(?)",
        json.dumps(list(TOO_MANY)),
    )
    tabkeeper("campaign", "export", sql(database, "SELECT id FROM campaigns")[0][0], "out.gz")
    assert "20,000" in refusal("campaign", database.with_name("out.gz").read_bytes())


@pytest.mark.parametrize(
    "command", ["character import", "gm catalog import", "gm campaign restore"]
)
async def test_an_upload_over_the_size_limit_reaches_no_reader(table, command):
    file = ("big.json", bytes(FILE_BYTES + 1))
    assert await table.refuses(table.say(table.gm, command, file=file), "10 MiB")
