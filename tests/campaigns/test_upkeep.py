"""Keeping the database small, and one bad campaign from harming the rest."""

import pytest

from bot import host
from bot.errors import HostProblem
from tests.helpers import DAY, HOUR, as_the_host, commits, schedule_in_an_hour, tamper

pytestmark = pytest.mark.usefixtures("ann_in_debt")


async def test_receipts_are_kept_for_a_day(table):
    await table.wait(DAY + HOUR)
    assert len(table.sql("SELECT * FROM receipts")) == 4
    for _ in range(2):
        await table.say(table.ann, "buy", item="Flashlight")
    await table.wait(DAY)
    assert len(table.sql("SELECT * FROM receipts")) == 2


SPOILED = {
    "campaign": "UPDATE campaigns SET document = json_set(document, '$.name', 7) WHERE id = ",
    "character": "UPDATE characters SET document = '{}' WHERE campaign_id = ",
    "ledger": "UPDATE ledger SET kind = 'unheard of' WHERE campaign_id = ",
}


@pytest.mark.parametrize("row", SPOILED)
async def test_an_unreadable_campaign_stops_no_other(table, tmp_path, caplog, row):
    den = table.guild.create_text_channel("den")
    await table.say(table.gm, "gm campaign create", name="Den", where=den)
    await table.debtor(table.ann, "Annika", where=den)
    for channel in (table.channel, den):
        await schedule_in_an_hour(table, channel)
    (bad,), (good,) = table.sql("SELECT id FROM campaigns ORDER BY id")
    tamper(table, f"{SPOILED[row]}{bad}")
    await table.restart()
    assert "Session 1 starts" in await table.wait(HOUR + 60, den)
    assert "Session 1 ends" in await table.wait(4 * HOUR, den)

    def look_after(database):
        assert "Den" in host.list_campaigns(database)
        assert "Saved" in host.backup(database, None)
        assert "Saved" in host.export_campaign(database, good, tmp_path / "den.gz")
        assert "Restored Den" in host.restore_campaign(database, tmp_path / "den.gz", None, None)
        with pytest.raises(HostProblem, match=f"{bad}.*cannot be read"):
            host.check(database, None)
        with pytest.raises(HostProblem, match=f"from 1 campaign.*\n.*{bad}"):
            host.erase(database, table.ann.id)

    await as_the_host(table, look_after)
    assert table.sql("SELECT name FROM characters") == [("Ann",)]
    tamper(table, f"DELETE FROM campaigns WHERE id = {bad}")
    caplog.clear()


async def test_a_commit_is_flushed_past_the_disks_own_cache(table):
    async def setting(work):
        return await work.records.fetch("PRAGMA fullfsync", ())

    assert (await commits(table, table.gm, setting)()).value == [(1,)]
