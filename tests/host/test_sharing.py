"""Uploads and catalogs: no server takes more than its share."""

import asyncio
import gc
import threading
import weakref
from contextlib import suppress

import pytest
from msgspec.structs import replace

from bot import limits
from bot.catalog import search
from bot.catalog.item import Item
from bot.errors import Refusal
from bot.services.characters import character_files
from bot.services.core import catalog_cache
from bot.services.shops import shelves
from bot.services.shops.editing import listing_for
from bot.store.records import Records
from bot.ui.interaction.uploads import Uploads
from tests.random_play.desk import GM, open_desk


async def test_a_server_holds_one_upload_at_a_time_and_all_servers_a_few():
    uploads, holding, seen = Uploads(), [], []

    async def command(guild):
        await uploads.wait_for_room(guild)
        await uploads.wait_for_room(guild)
        holding.append(guild)
        seen.append(list(holding))
        await asyncio.sleep(0)
        holding.remove(guild)
        if guild % 2:
            raise ValueError

    guilds = [0] * 40 + list(range(1, 20))
    await asyncio.gather(*map(command, guilds), return_exceptions=True)
    assert len(seen) == len(guilds)
    assert max(map(len, seen)) == limits.UPLOADS_AT_ONCE
    assert all(len(set(held)) == len(held) for held in seen)
    assert seen[-1] == [0]


async def stock(work, count):
    work.save(work.campaign)
    for number in range(count):
        item, shop = Item(f"Zither {number}", 1), work.campaign.shops[0]
        work.put_listing(listing_for(item, shop, work.rules.scale, None, restocks=True))


async def best(desk, typed, guild=7):
    context = await desk.context(guild=guild)
    found = await shelves.best_matches(context, context.campaign.shops, typed, 2)
    return [offer.item.name for offer in found]


def spy(monkeypatch, owner, name, note):
    calls, real = [], getattr(owner, name)

    def noting(first, *rest):
        calls.append(note(first))
        return real(first, *rest)

    monkeypatch.setattr(owner, name, noting)
    return calls


async def test_searches_share_one_load_and_one_index_made_off_the_event_loop(monkeypatch):
    loads = spy(monkeypatch, Records, "shelf", lambda records: records.campaign_id)
    indexed_in = spy(monkeypatch, search._Words, "__init__", lambda _: threading.current_thread())
    async with open_desk() as desk:
        await desk.do(GM, stock, 30)
        found = await asyncio.gather(*(best(desk, "zi") for _ in range(5)))
        assert found == [["Zither 0", "Zither 1"]] * 5
        assert (len(loads), indexed_in) == (1, [])

        found = await asyncio.gather(*(best(desk, "29 zither") for _ in range(5)))
        assert found == [["Zither 29"]] * 5
        assert (len(loads), len(indexed_in)) == (1, 1)
        assert threading.main_thread() not in indexed_in


async def test_a_server_with_many_catalogs_pushes_out_only_its_own(monkeypatch):
    monkeypatch.setattr(catalog_cache, "CACHED_ITEMS", 5_000)
    monkeypatch.setattr(catalog_cache, "CACHED_FOR_A_SERVER", 2_000)
    loads = spy(monkeypatch, Records, "shelf", lambda records: records.campaign_id)
    async with open_desk() as desk:
        for guild in (7, 9):
            await desk.do(desk.caller(GM, guild), stock, 500)
        await best(desk, "zi", guild=9)
        context = await desk.context()
        for shop_id in range(50):
            shop = replace(context.campaign.shops[0], id=shop_id)
            await shelves.catalogs(context, [shop])
        loads.clear()
        await best(desk, "zi", guild=9)
        assert loads == []
        await best(desk, "zi")
        assert loads == [context.campaign.id]


@pytest.mark.parametrize("where", ["worker", "writer", "large job"])
async def test_a_refused_upload_is_let_go_without_a_garbage_collection(where):
    class Upload:
        pass

    async def command(desk, upload):
        async def refuse(work):
            await stock(work, 1_000 * (where == "large job"))
            raise Refusal(str(upload))

        with suppress(Refusal):
            if where == "worker":
                await desk.backend.workers.run(7, character_files.parse, b"Not JSON")
            await desk.backend.commit(desk.caller(GM), refuse)

    async with open_desk() as desk:
        gc.disable()
        try:
            held = weakref.ref(upload := Upload())
            await asyncio.create_task(command(desk, upload))
            del upload
            await desk.do(GM, stock, 1)
            assert held() is None
        finally:
            gc.enable()
