"""A file in the middle of a change is read from a copy, which must not outlive the read."""

import asyncio
import os
import shutil
import subprocess
import sys

import pytest

from bot.store import backups, offline
from tests.host.files import sql

KILLED_READING = """
import os, pathlib, sys
from bot.store import offline
offline.read(pathlib.Path(sys.argv[1]), lambda fetch: os._exit(9))
"""


@pytest.fixture(autouse=True)
def mid_change(database):
    sql(database, "INSERT INTO journal VALUES (NULL, 5, 'decided', x'')")


def holding_data(folder):
    return {p for p in folder.rglob("*") if p.is_file() and b"Gold idol" in p.read_bytes()}


@pytest.mark.parametrize("is_backup", [False, True])
async def test_a_start_deletes_the_copy_of_a_killed_read(database, opened, tmp_path, is_backup):
    backups.folder(database).mkdir()
    backup = shutil.copy(database, backups.folder(database) / "manual.db")
    before = holding_data(tmp_path)
    killed = await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-c", KILLED_READING, backup if is_backup else database],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        check=False,
    )
    assert (killed.returncode, len(holding_data(tmp_path) - before)) == (9, 1)
    async with opened():
        assert holding_data(tmp_path) == before


def test_a_file_in_a_read_only_folder_is_read_from_a_copy_with_no_name(database, monkeypatch):
    async def look(fetch):
        ((_, _, name),) = await fetch("PRAGMA database_list", ())
        return name, await fetch("SELECT name FROM characters ORDER BY name", ())

    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write anywhere.
    assert offline.read(database, look) == ("", [("Ann",), ("Bob",)])
