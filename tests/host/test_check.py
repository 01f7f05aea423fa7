import random

import pytest

from tests.host.files import SPOILERS, sql


def setting(name, path, value):
    changed = f"json_set(document, '$.{path}', json('{value}'))"
    return f"UPDATE characters SET document = {changed} WHERE name = '{name}'"


TAMPERING = {
    setting("Ann", "wealth", 6): "Ann is not as the ledger leaves them",
    setting("Bob", "debt", "null"): "Bob is not as",
    setting("Bob", "owner_id", 1): "Bob is not as",
    setting("Bob", "debt", "[7]"): "a row cannot be read",
    "UPDATE characters SET document = '{oops' WHERE name = 'Bob'": "a row cannot be read",
    setting("Ann", "items[0].quantity", 2): "Ann is not as",
    setting("Bob", "items[0].found", "true"): "Bob is not as",
    setting("Ann", "items", "[]"): "Ann is not as",
    "DELETE FROM characters WHERE name = 'Ann'": "points to nothing",
    "DELETE FROM ledger WHERE number = 2": "entry #2 is missing",
    "UPDATE campaigns SET document = json_set(document, '$.calendar', 7)": "cannot be read",
}


def test_a_sound_database_passes(database, tabkeeper):
    assert "is sound" in tabkeeper("check")


@pytest.mark.parametrize("statement", TAMPERING)
def test_tampering_is_found(database, tabkeeper, statement):
    sql(database, "DELETE FROM posts")
    sql(database, statement)
    assert TAMPERING[statement] in tabkeeper.refuses("check")


@pytest.mark.parametrize("kind", SPOILERS)
@pytest.mark.parametrize("command", ["check", "backup"])
def test_an_unusable_file_is_named(database, tabkeeper, command, kind):
    words, spoil = SPOILERS[kind]
    spoil(database)
    before = database.read_bytes()
    said = tabkeeper.refuses(command)
    assert words in said
    assert database.read_bytes() == before


@pytest.mark.parametrize("command", ["check", "backup", "campaign list"])
def test_a_missing_database_is_named_and_not_made(tabkeeper, tmp_path, command):
    assert "There is no file at" in tabkeeper.refuses(*command.split())
    assert not list(tmp_path.iterdir())


def test_random_damage_never_ends_in_a_traceback(database, tabkeeper):
    sound, chance, found = database.read_bytes(), random.Random(1), 0
    used = [place for place, byte in enumerate(sound) if byte]
    for _ in range(150):
        damaged = bytearray(sound)
        damaged[chance.choice(used)] = chance.randrange(256)
        database.write_bytes(damaged)
        try:
            tabkeeper("check")
        except SystemExit:
            found += 1
    assert found > 30
