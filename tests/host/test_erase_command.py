"""`tabkeeper erase`, from the command line. tests/characters has what an erasure leaves."""

from tests.host.files import sql


def test_one_member_is_erased_and_a_stranger_changes_nothing(database, tabkeeper):
    ((ann,),) = sql(database, "SELECT owner_id FROM characters WHERE name = 'Ann'")
    assert "is not an id" in tabkeeper.refuses("erase", "@ann")
    assert "from 0 campaigns" in tabkeeper("erase", 1)
    assert "from 1 campaign." in tabkeeper("erase", ann)
    assert sql(database, "SELECT name FROM characters") == [("Bob",)]
    assert "is sound" in tabkeeper("check")
