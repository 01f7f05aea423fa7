import asyncio

import pytest

from tests.host.files import dump, sql

CHARACTERS = "SELECT name, owner_id, document FROM characters ORDER BY 1"


@pytest.fixture
def campaign(database):
    return sql(database, "SELECT id FROM campaigns")[0][0]


def test_list(database, tabkeeper):
    ((number, server, name),) = sql(
        database, "SELECT id, guild_id, document ->> 'name' FROM campaigns"
    )
    _, row = tabkeeper("campaign", "list").splitlines()
    assert row.split(maxsplit=2) == [str(number), str(server), name]


def test_a_deleted_campaign_comes_back_from_the_file_that_it_left(database, tabkeeper, campaign):
    before = sql(database, CHARACTERS)
    said = tabkeeper("campaign", "delete", campaign)
    assert sql(database, "SELECT * FROM campaigns") == sql(database, "SELECT * FROM ledger") == []
    (file,) = database.parent.glob("campaign-*")
    assert str(file) in said

    assert "2 characters" in tabkeeper("campaign", "restore", file)
    assert sql(database, CHARACTERS) == before
    assert "is sound" in tabkeeper("check")


def test_restoring_over_a_campaign_saves_it_first(database, tabkeeper, campaign):
    before = sql(database, CHARACTERS)
    tabkeeper("campaign", "export", campaign, "out.gz")
    tabkeeper("campaign", "restore", "out.gz")
    assert sql(database, CHARACTERS) == before
    (saved,) = database.parent.glob("campaign-*")
    assert saved.read_bytes() == database.with_name("out.gz").read_bytes()


def test_a_campaign_moves_to_another_host_and_server(database, tabkeeper, campaign, monkeypatch):
    tabkeeper("campaign", "export", campaign, "out.gz")
    other = database.parent / "other" / "new.db"
    monkeypatch.setenv("TABKEEPER_DATABASE", str(other))
    tabkeeper("campaign", "restore", "out.gz", "--server", 77, "--channel", 78)
    assert sql(other, "SELECT guild_id, place_id, document ->> 'channel_id' FROM campaigns") == [
        (77, 78, None)
    ]
    assert sql(other, CHARACTERS) == sql(database, CHARACTERS)


def test_one_campaign_is_rolled_back_from_a_backup(database, tabkeeper, campaign, monkeypatch):
    before = sql(database, CHARACTERS)
    tabkeeper("backup", "copy.db")
    sql(database, "UPDATE characters SET document = json_remove(document, '$.items')")
    with monkeypatch.context() as in_the_backup:
        in_the_backup.setenv("TABKEEPER_DATABASE", "copy.db")
        tabkeeper("campaign", "export", campaign, "out.gz")
    tabkeeper("campaign", "restore", "out.gz")
    assert sql(database, CHARACTERS) == before


def test_mistakes_are_named_and_change_nothing(database, tabkeeper, campaign):
    tabkeeper("campaign", "export", campaign, "out.gz")
    database.with_name("short.gz").write_bytes(database.with_name("out.gz").read_bytes()[:99])
    before = dump(database)
    for arguments, words in {
        "export 1 new.gz": "no campaign 1",
        "delete 1": "no campaign 1",
        f"export {campaign} out.gz": "already exists",
        f"export {campaign} nowhere/out.gz": "nowhere",
        "restore missing.gz": "no file",
        "restore short.gz": "cut short",
        "restore tabkeeper.db": "not a campaign export",
        f"restore out.gz --server {2**63}": "not an id",
        "restore out.gz --channel -5": "not an id",
    }.items():
        assert words in tabkeeper.refuses("campaign", *arguments.split())
    assert dump(database) == before


async def test_while_the_bot_runs_only_reading_is_allowed(database, opened, tabkeeper, campaign):
    async with opened():
        before = dump(database)
        await asyncio.to_thread(tabkeeper, "campaign", "export", campaign, "out.gz")
        await asyncio.to_thread(tabkeeper, "backup", "copy.db")
        for command in (
            f"campaign delete {campaign}",
            "campaign restore out.gz",
            "restore copy.db",
        ):
            said = await asyncio.to_thread(tabkeeper.refuses, *command.split())
            assert "Another Tabkeeper is running" in said
        assert dump(database) == before
    assert not list(database.parent.glob("campaign-*"))
