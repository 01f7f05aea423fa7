import random

import pytest

from tests.host.files import SPOILERS, sql

TAMPERING = {
    "UPDATE characters SET wealth = 6 WHERE name = 'Ann'": "Ann is not as the ledger leaves them",
    "UPDATE characters SET debt = NULL": "Bob is not as",
    "UPDATE characters SET owner_id = 1 WHERE name = 'Bob'": "Bob is not as",
    "UPDATE characters SET debt = '[7]' WHERE name = 'Bob'": "a row cannot be read",
    "UPDATE characters SET debt = '{oops' WHERE name = 'Bob'": "damaged",
    "UPDATE holdings SET quantity = 2 WHERE name = 'Gold idol'": "Ann is not as",
    "UPDATE holdings SET found = 1 WHERE name = 'Smartphone'": "Bob is not as",
    "DELETE FROM holdings WHERE name = 'Gold idol'": "Ann is not as",
    "DELETE FROM characters WHERE name = 'Ann'": "points to nothing",
    "DELETE FROM ledger WHERE number = 2": "entry #2 is missing",
    "UPDATE campaigns SET calendar = '7'": "damaged",
}


def test_a_sound_database_passes(database, tabkeeper):
    assert "is sound" in tabkeeper("check")


@pytest.mark.parametrize("statement", TAMPERING)
def test_tampering_is_found(database, tabkeeper, statement):
    sql(database, statement)
    assert TAMPERING[statement] in tabkeeper.refuses("check")


@pytest.mark.parametrize("kind", SPOILERS)
@pytest.mark.parametrize("command", ["check", "backup"])
def test_an_unusable_file_is_named(database, tabkeeper, command, kind):
    words, spoil = SPOILERS[kind]
    spoil(database)
    before = database.read_bytes()
    said = tabkeeper.refuses(command)
    assert words in said or "has problems" in said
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
