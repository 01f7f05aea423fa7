"""The services with no Discord, so that many can run at the same moment."""

import asyncio
import random
import tempfile
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from bot.errors import Refusal
from bot.services.characters import characters
from bot.services.core.backend import Backend
from bot.services.core.caller import Caller
from bot.services.ledger import audit
from bot.services.trade import buying, debts
from bot.services.trade.orders import Order

GM = 1


class Desk:
    """Member 1 is the GM. Dice are seeded, except for any that are `loaded`."""

    def __init__(self, path, seed=0):
        self.path = path
        self.loaded = []
        self.rolled = 0
        self._random = random.Random(seed)
        self._ids = count(1000)
        self.backend = Backend(path, self._die)

    def _die(self, sides):
        self.rolled += 1
        return self.loaded.pop(0) if self.loaded else self._random.randint(1, sides)

    def caller(self, user, guild=7, channel=8, **more):
        return Caller(
            guild, 1_800_000_000, user, next(self._ids), channel, manages_server=user == GM, **more
        )

    async def do(self, caller, service, *args):
        """The committed change, or the refusal. Questions get a yes."""
        caller = self.caller(caller) if isinstance(caller, int) else caller

        def decide(work):
            work.ask = lambda question, label: None
            return service(work, *args)

        try:
            return (await self.backend.commit(caller, decide)).work
        except Refusal as refusal:
            return refusal

    async def context(self, user=GM, guild=7):
        return await self.backend.context(self.caller(user, guild))

    async def party(self):
        return {
            character.name: character
            for character in await (await self.context()).records.everyone()
        }

    async def player(self, user, name, wealth=None):
        await self.do(user, characters.create, characters.NewCharacter(name, wealth))
        await self.do(user, characters.ready, None)

    async def buy(self, user, item):
        return await self.do(user, buying.buy, Order(item))

    async def choose(self, user, service=debts.pay):
        character = (await self.context(user)).active
        return await self.do(
            user, service, character.unpaid.entry if character and character.unpaid else 0
        )


@asynccontextmanager
async def open_desk(seed=0):
    """Afterwards, the ledger must replay to what is stored."""
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder, "tabkeeper.db"), seed)
        await desk.backend.open()
        try:
            yield desk
        finally:
            await desk.backend.close()
        assert await asyncio.to_thread(audit.check, desk.path) == []
