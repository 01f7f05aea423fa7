"""The heaviest things that one server can do within the limits, in an order that can be played."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from benchmarks import payloads, world
from benchmarks.answer import Answer
from benchmarks.bench import ROLLED
from benchmarks.cases import campaign
from benchmarks.cases.play import Play
from benchmarks.payloads import Json
from benchmarks.world import Player
from bot import limits
from bot.model.campaign import Campaign
from bot.model.effect import Effect
from bot.model.entry import Detail, Entry
from bot.model.holdings import Holding, ItemInfo
from bot.model.kinds import Kind
from bot.services.campaigns import archive
from bot.services.characters.character_files import VERSION, CharacterFile
from bot.services.core.documents import CHARACTER_FORMAT

CATALOGS = 6
UPLOADS = 40

# Each case's name, and its work. What a scenario does between its cases is not measured.
Cases = AsyncIterator[tuple[str, Awaitable[object]]]


@dataclass(frozen=True)
class Sizes:
    characters: int = 3_000
    entries: int = 100_000
    items: int = 19_000
    shops: int = limits.SHOPS
    held: int = limits.ITEMS_PER_CHARACTER - 1
    upload_bytes: int = 19 * limits.MIB // 2
    flood: int = 2_000


@dataclass(frozen=True)
class Elsewhere(Play):
    """In another of the server's channels."""

    channel: int = 0

    async def step(self, case: str, interaction: Json, pattern: str) -> Answer:
        return await super().step(case, self.moved(interaction), pattern)

    def moved(self, interaction: Json) -> Json:
        number = str(self.player.member.guild_id + 5_000 + self.channel)
        channel = interaction["channel"] | {"id": number}
        return interaction | {"channel_id": number, "channel": channel}


def long_export(database: Path, entries: int) -> bytes:
    """A generated campaign, whose first character then tells stories until it has so many."""
    guild_id = world.guild_id(0)
    made = archive.parse(archive.export(database, Campaign(guild_id + 3, guild_id)).data)
    teller, at = made.characters[0], made.ledger[-1].at
    story = Detail(note="They tell of a ruby, an aunt and a night train. " * 4)
    effects = (Effect.between(teller, teller),)
    made.ledger.extend(
        Entry(number, at, Kind.STORY, 0, story, effects, teller.owner_id, teller.id)
        for number in range(len(made.ledger) + 1, entries + 1)
    )
    return gzip.compress(msgspec.json.encode(made), 1)


async def long_campaign(play: Play, sizes: Sizes, export: bytes) -> Cases:
    file, teller = play.rig.discord.upload("long.json.gz", export), Player(0, 0)
    entries, crowd = f"{sizes.entries:,} entries", f"{sizes.characters:,} characters"
    owner = replace(play.player.member, user_id=teller.member.user_id)

    async def confirm(interaction: Json, label: str, pattern: str) -> None:
        who = owner if label == "Erase" else play.player.gm
        asked = await play.step("", interaction, r"\?")
        await play.step("", payloads.button(who, asked.message, label), pattern)

    async def hold_session() -> None:
        await play.say("gm session start", "Session")
        await play.say("gm session end", "Session")

    async def close_arc() -> None:
        await play.press(await play.say("gm arc", "closes"), "Roll the rest", ROLLED, gm=True)

    await campaign.open_empty_shop(play)
    yield f"Restores {entries}", campaign.restore_campaign(play, file)
    yield "Restores over that campaign", campaign.restore_campaign(play, file)
    yield f"Undoes behind {entries}", play.say("gm undo", "Undone", character=teller.name)
    yield f"/gm party with {crowd}", play.say("gm party", "Wealth")
    yield f"Holds a session for {crowd}", hold_session()
    yield f"Closes and rolls an arc for {crowd}", close_arc()
    change = payloads.slash(play.player.gm, "gm setup", rules="20-below")
    yield f"Changes the rules for {crowd}", confirm(change, "Change", "rules")
    questions = [payloads.slash(owner, "character erase") for _ in range(10)]
    yield f"Asks ten times to erase, with {entries}", play.rig.load(questions, "Erase your")
    yield "Erases", confirm(payloads.slash(owner, "character erase"), "Erase", "erased")
    yield "Deletes that campaign", campaign.delete(play)


async def catalogs(play: Play, sizes: Sizes) -> Cases:
    file, items = campaign.catalog_file(play, sizes.items), f"{sizes.items:,} items"
    tables = [Elsewhere(play.rig, play.player, timed=False, channel=n) for n in range(CATALOGS)]
    for table in tables:
        await table.say("gm campaign create", "begins", name=f"T{table.channel}", catalog="none")
        await table.say("character create", "joins", name="Ann")
        if table.channel:
            await campaign.import_catalog(table, file)
    first = tables[0]
    await first.say("gm shop create", "opens", name="Pedlar", rotate=limits.ROTATING_ITEMS)

    async def stock_pedlar() -> None:
        preview = await first.say("gm catalog import", ".", file=file, shop="Pedlar")
        await first.press(preview, "Import", "Imported", gm=True)

    async def delete_pedlar() -> None:
        asked = await first.say("gm shop delete", r"\?", name="Pedlar")
        await first.press(asked, "Delete", "gone", gm=True)

    yield f"Imports {items}", stock_pedlar()
    slips = [
        table.moved(payloads.slash(play.player.member, "buy", item="tactcal vst"))
        for table in tables * 3
    ]
    yield f"Mistypes /buy in {CATALOGS} such catalogs", play.rig.load(slips, "tactcal vst")
    yield f"Draws an offer from {items}", first.say("gm shop restock", "stock", name="Pedlar")
    yield "Deletes that shop", delete_pedlar()


async def shops(play: Play, sizes: Sizes) -> Cases:
    await play.say("gm setup", "⚙️", catalog="modern")
    await play.say("character create", "joins", name="Ann")
    for number in range(1, sizes.shops):
        settings = {"restock": "session", "rotate": limits.ROTATING_ITEMS, "catalog": "sci-fi"}
        await play.say("gm shop create", "opens", name=f"Shop {number}", **settings)

    async def restock_and_search() -> None:
        await play.say("gm session start", "Session")
        await play.say("shop", ".")
        slips = [payloads.autocomplete(play.player.member, "buy", "item", "lsr") for _ in range(20)]
        await play.rig.load(slips, "")

    yield f"Restocks and searches {sizes.shops} shops", restock_and_search()
    await campaign.delete(play)


def _character_file(play: Play, held: int, size: int = 0) -> Json:
    info = ItemInfo(("A long and loving description. " * 40)[: limits.DESCRIPTION_LENGTH].strip())
    items = tuple(Holding(f"Heirloom {number}", 1, False, 1, info) for number in range(held))
    file = CharacterFile(CHARACTER_FORMAT, VERSION, "Hoarder", 6, 6, items=items)
    return play.rig.discord.upload("hoarder.json", msgspec.json.encode(file).ljust(size))


async def floods(play: Play, sizes: Sizes) -> Cases:
    gm, rig = play.player.gm, play.rig
    await play.say("gm setup", "⚙️", catalog="modern")
    await play.step(
        "", payloads.slash(gm, "character import", file=_character_file(play, sizes.held)), "joins"
    )
    item = play.player.cheap(play.random).name
    buys = [payloads.slash(gm, "buy", item=item) for _ in range(20)]
    yield f"Buys 20 at once, holding {sizes.held:,} described items", rig.load(buys, item)
    await play.say("character create", "joins", name="Ann", wealth=play.player.wealth)
    await play.say("character ready", "starts play")
    buys = [payloads.slash(play.player.member, "buy", item=item) for _ in range(sizes.flood)]
    yield "Floods the writer, 100 in flight", rig.load(buys, item)
    reads = [payloads.slash(play.player.member, "sheet") for _ in range(sizes.flood)]
    yield "Floods the readers, 100 in flight", rig.load(reads, "Ann")
    await campaign.delete(play)


def uploads(play: Play, sizes: Sizes) -> Awaitable[object]:
    """Returns once all are refused for their name, after each was read."""
    file = _character_file(play, sizes.held, sizes.upload_bytes)

    async def upload() -> None:
        order = payloads.slash(play.player.gm, "character import", file=file, name="\u200b")
        await (await play.rig.discord.send(order)).until(lambda a: "blank" in a.text, 300)

    return asyncio.gather(*(upload() for _ in range(UPLOADS)))
