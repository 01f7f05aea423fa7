"""Databases for a world, written through the bot's own records and kept between runs."""

import asyncio
import hashlib
import shutil
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import astuple
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from benchmarks import payloads, world
from benchmarks.report import progress
from benchmarks.world import BAZAAR, Player, World
from bot import limits
from bot.catalog import bundled
from bot.catalog.item import Item
from bot.model.campaign import Campaign, first_shop
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.holdings import Holding
from bot.model.kinds import Kind
from bot.rules import debt
from bot.rules.purse import Debt
from bot.services.core.caller import Caller
from bot.services.core.catalog_cache import CatalogCache
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.shops.editing import listing_for
from bot.store import schema
from bot.store.caller_state import CallerState
from bot.store.store import Store
from bot.store.writes import SETUP_SQL, WRITE_SQL, Writes

ENTRIES_PER_CHARACTER = 10
FIRST_ENTRY_AT = 1_750_000_000


async def _no_reads(*query: Any) -> None:
    raise NotImplementedError


def _create(work: UnitOfWork, player: Player, gear: list[Item]) -> Character:
    user_id, wealth = player.member.user_id, player.wealth
    character = Character(wealth, wealth, id=work.next_number, owner_id=user_id, name=player.name)
    character = character.with_items(*(Holding(item.name, item.cost, False) for item in gear))
    work.record(Kind.CREATED, (None, character), public=False)
    work.set_active(user_id, character)
    return character


def _trade(work: UnitOfWork, player: Player, character: Character, random: Random) -> None:
    """A find or a purchase. One that is paid for is made good by a sale."""

    def record(kind: Kind, after: Character, detail: Detail, about: int | None = None) -> None:
        step = work.characters[character.id], after
        work.record(kind, step, detail=detail, about=about, public=False)

    item = random.choice([player.cheap, player.dear])(random)
    found = random.random() < 0.25
    owner = character.with_items(Holding(item.name, item.cost, found))
    if found:
        record(Kind.LOOTED, owner, Detail(item.name, item.cost))
        return
    deal = work.procedure(character).purchase(character, item.cost, work.terms(character))
    result, purchase = deal.resolve(work.die), work.next_number
    detail = Detail(item.name, item.cost, listed=True, roll=result.roll, note=result.note)
    if not result.traded:
        record(Kind.NOT_BOUGHT, character, detail)
    elif not result.owes:
        record(Kind.BOUGHT, owner, detail)
    else:
        owing = debt.owe(owner, Debt(item.name, work.caller.now, 0, purchase))
        record(Kind.BOUGHT, owing, replace(detail, choice=True))
        record(Kind.PAID, debt.pay(owing), Detail(item.name), purchase)
        record(Kind.SOLD, owner, Detail("Old painting", 6))


def _server(size: World, server: int) -> list[str | None]:
    random, writes = Random(f"{size.seed} {server}"), Writes()
    players = [Player(server, number) for number in range(size.characters)]
    guild_id, catalog = world.guild_id(server), players[0].catalog
    own = size.bazaar() if server == BAZAAR else []
    campaign = Campaign(guild_id + 3, guild_id, shops=(shop := first_shop(catalog),))
    scale = campaign.rule_set.scale
    stock = list(bundled.items(catalog, scale).values())
    caller = Caller(guild_id, FIRST_ENTRY_AT, channel_id=payloads.channel_id(guild_id))
    state, die = CallerState(campaign, None, 0, False), partial(random.randint, 1)
    work = UnitOfWork(caller, state, _no_reads, CatalogCache(), writes, die)
    work.save(campaign)
    for item in own:
        work.put_listing(listing_for(item, shop, scale, None, restocks=True))

    def turn_of(player: Player) -> None:
        now = work.caller.now + random.randint(60, 20_000)
        work.caller = replace(caller, user_id=player.member.user_id, now=now)

    if own:
        turn_of(players[0])
        _create(work, players.pop(0), own[: limits.ITEMS_PER_CHARACTER - 1])  # Room for one.
    ids = {}
    for player in players:
        turn_of(player)
        ids[player] = _create(work, player, random.sample(stock, random.randint(3, 12))).id
    while work.last_entry < ENTRIES_PER_CHARACTER * size.characters:
        turn_of(player := random.choice(players))
        _trade(work, player, work.characters[ids[player]], random)
    return writes.encode()


def _fill(path: Path, size: World) -> None:
    servers = range(BAZAAR if size.bazaar_items else 0, size.servers)
    with (
        closing(sqlite3.connect(path)) as connection,
        ProcessPoolExecutor(2, get_context("spawn")) as pool,
    ):
        connection.executescript(f"PRAGMA synchronous = OFF; {SETUP_SQL}")
        each = pool.map if size.servers > 100 else map
        for rows in each(partial(_server, size), servers):
            connection.execute(WRITE_SQL, rows)
            connection.commit()


async def create_empty(path: Path) -> None:
    store = Store(path)
    await store.open()
    await store.close()


def _folder(size: World, cache: Path) -> Path:
    """A new schema or generator gets new data."""
    sources = [Path(file).read_text(encoding="utf-8") for file in (__file__, world.__file__)]
    version = hashlib.sha256("".join([*schema.MIGRATIONS, *sources]).encode()).hexdigest()[:8]
    return cache / "-".join(["data", *map(str, astuple(size))]) / version


async def database(size: World, cache: Path) -> Path:
    """The world's database, which must be copied before it is changed."""
    folder = _folder(size, cache)
    if not folder.exists():
        progress(f"Generating {size}")
        unfinished = folder.with_suffix(".partial")
        shutil.rmtree(folder.parent, ignore_errors=True)  # With any outdated version.
        await create_empty(unfinished / "bench.db")
        await asyncio.to_thread(_fill, unfinished / "bench.db", size)
        unfinished.rename(folder)
    return folder / "bench.db"
