"""The stash: a store that every character in play shares."""

from msgspec.structs import replace

from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.holdings import STASH, Container, spelled_as_in
from bot.model.kinds import Kind
from bot.services.core import guards
from bot.services.core.context import Context
from bot.services.core.names import pick, which
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.items.inventory import part_with, receive


async def contents(context: Context) -> Container:
    return await context.records.container(STASH)


async def _sharer(context: Context, typed: str | None) -> Character:
    character = await context.character(typed)
    guards.require_free_to_trade(context, character)
    guards.require_in_play(context, character)
    return character


async def put(work: UnitOfWork, item: str, quantity: int, character: str | None) -> None:
    owner, stash = await _sharer(work, character), await contents(work)
    after, picked, detail = part_with(owner, item, quantity)
    transfer = work.transfer(stash, (spelled_as_in(stash.items, each) for each in picked))
    work.record(Kind.STASHED, (owner, after), detail=replace(detail, transfers=(transfer,)))


async def take(work: UnitOfWork, item: str, quantity: int, character: str | None) -> None:
    taker, stash = await _sharer(work, character), await contents(work)
    picked = pick(stash.name, stash.items, item, quantity, "`/stash show` lists it all.")
    transfer = work.transfer(stash, (-each for each in picked))
    note = which(stash.items, picked)
    detail = Detail(picked[0].name, quantity=quantity, note=note, transfers=(transfer,))
    work.record(Kind.UNSTASHED, (taker, receive(taker, picked)), detail=detail)
