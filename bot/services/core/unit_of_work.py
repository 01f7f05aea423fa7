"""One command's changes. They are written together or not at all, and it reads its own writes.

It owns what must hold across services: each change to a character is a ledger entry, each public
entry has a post, outdated messages are redrawn, timers know when to wake, a shop's version moves
with its listings, and a request lapses when its character moves on.
"""

import random
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable

from msgspec.structs import replace

from bot.errors import ImpossibleCharacter, Refusal, StaleCharacter
from bot.model.campaign import Campaign
from bot.model.character import Character, Member
from bot.model.effect import Effect
from bot.model.entry import NOTE_LENGTH, Detail, Entry, Request
from bot.model.holdings import Container, Holding, Transfer
from bot.model.kinds import REQUESTS, Kind
from bot.model.post import Post, Redraw
from bot.model.shop import Listing
from bot.rules.checks import Die
from bot.rules.purse import Debt
from bot.services.core.caller import Caller
from bot.services.core.catalog_cache import CatalogCache
from bot.services.core.context import Context
from bot.services.core.outdated import Outdated
from bot.store.caller_state import CallerState, Fetch
from bot.store.writes import Writes
from bot.text import clip

# How long the command that made a post has to send it, before the retry timer takes over.
HEAD_START = 60
NO_DETAIL = Detail()

Step = tuple[Character | None, Character]  # A character before and after.


class SlowRefusal(Refusal):
    """The backend words it once the writer is free."""

    def __init__(self, explain: Callable[[Context], Awaitable[Refusal]]) -> None:
        self.explain = explain


class UnitOfWork(Context):
    def __init__(
        self,
        caller: Caller,
        state: CallerState,
        fetch: Fetch,
        catalogs: CatalogCache,
        writes: Writes,
        die: Die,
    ) -> None:
        super().__init__(caller, state, fetch, catalogs)
        self.writes = writes
        self.die = die
        self.began_with = self.campaign
        self.posts: list[tuple[Post, Entry]] = []
        self.characters: dict[int, Character] = {}  # As this unit leaves them.
        self.outdated = Outdated()
        self.redraw: Redraw | None = None
        self.token = 1 + random.getrandbits(30)  # Stamps its entries, and versions its shops.
        self._first_entry = self.next_number
        self._moved_on: set[int] = set()
        self._has_changes = self._drawn_on = False

    @property
    def next_number(self) -> int:
        return self.last_entry + 1

    async def slow_refusal(self, explain: Callable[[Context], Awaitable[Refusal]]) -> Refusal:
        return SlowRefusal(explain)

    async def finish(self) -> None:
        """Called once the service has returned."""
        if self._moved_on and await self.records.requests():
            for entry in await self.records.waiting():
                if self._moved_on.intersection(entry.character_ids):
                    self.lapse(entry, "Its character has started play, left or changed hands.")
        if self._drawn_on and self.campaign.redoable:
            await self._drop_blocked_redos()
        self.outdated.campaign(self.began_with, self.campaign)
        if self.is_saved and self.campaign.id == self.began_with.id and self._first_entry > 1:
            self.redraw = self.outdated.as_redraw(self._first_entry, self.caller.now + HEAD_START)
        if self.redraw:
            self.writes.redraw(self.campaign.id, self.redraw.entry, self.redraw)
        if (self._has_changes or self.writes) and self.caller.interaction_id is not None:
            self.writes.receipt(self.caller.interaction_id)

    async def _drop_blocked_redos(self) -> None:
        """An undo put something back in a container, from which it has now been taken."""
        redoable = self.campaign.redoable
        for undo in await self.records.entries_numbered(undos[-1] for undos in redoable.values()):
            for transfer in undo.detail.transfers:
                try:
                    container = await self.records.container(transfer.container_id)
                    container.with_items(*(-transfer).items)
                except Refusal:
                    redoable = {
                        i: undos for i, undos in redoable.items() if undo.number not in undos
                    }
        self.save(replace(self.campaign, redoable=redoable))

    # The campaign

    def save(self, campaign: Campaign) -> None:
        now = self.caller.now
        if campaign.wake_at is None or campaign.wake_at > now:  # An overdue one awaits the timer.
            campaign = replace(campaign, wake_at=campaign.next_wake(now))
        self.campaign, self.is_saved, self._has_changes = campaign, True, True
        self.writes.campaign(campaign.id, campaign)

    def _touch(self) -> int:
        """The campaign's id, once it is there for other rows to belong to."""
        if not self.is_saved:
            self.save(self.campaign)
        self._has_changes = True
        return self.campaign.id

    def move_to(self, campaign: Campaign, last_entry: int = 0) -> None:
        """Record what follows in another campaign."""
        self.save(campaign)
        self.last_entry, self.records.campaign_id = last_entry, campaign.id

    def discard(self) -> None:
        """Delete the campaign, with all that it holds."""
        self.writes.campaign(self.campaign.id, None)

    def announce(self, notes: Iterable[str], *, public: bool = True) -> None:
        """Record a change to the campaign itself."""
        note = clip(" ".join(notes), NOTE_LENGTH)
        self.record(Kind.CAMPAIGN, detail=Detail(note=note), public=public)

    # Characters and the ledger

    def record(
        self,
        kind: Kind,
        *steps: Step,
        detail: Detail = NO_DETAIL,
        about: int | None = None,
        public: bool = True,
        session: int | None = None,
    ) -> Entry:
        """Change these characters, and append the entry that says so. The only way to do either."""
        campaign_id = self._touch()
        effects = tuple(self._apply(old, new) for old, new in steps)
        if detail.failed_sales:
            counts = Counter(self.campaign.failed_sales)
            counts.update(detail.failed_sales)
            self.save(replace(self.campaign, failed_sales=dict(+counts)))
        old, new = steps[0] if steps else (None, None)
        players = [(was or now).owner_id for was, now in steps[: 1 if kind is Kind.GAVE else 2]]
        if players and self.caller.user_id not in (None, *players):
            detail = replace(detail, by_gm=True)
        self.last_entry += 1
        entry = Entry(
            self.last_entry,
            self.caller.now,
            kind,
            session or self.campaign.session_number(new),
            detail,
            effects,
            actor_id=self.caller.user_id,
            character_id=new.id if new else None,
            other_id=steps[1][1].id if len(steps) > 1 else None,
            wealth=(self.wealth(old or new), self.wealth(new)) if new else None,
            about=about,
            channel_id=self.caller.channel_id if public else None,
            audience=self.audience,
            stamp=self.token,
        )
        self.writes.entry(campaign_id, entry)
        if about is not None:
            self.outdated.topics.add(about)
        if public:
            self.post(entry)
        return entry

    def _apply(self, old: Character | None, new: Character) -> Effect:
        if self.characters.get(new.id, old) != old:
            raise StaleCharacter(new.id)
        if not self.campaign.can_hold(new):
            raise ImpossibleCharacter(new.id)
        effect = Effect.between(old, new)
        self.characters[new.id] = new
        if self.active and self.active.id == new.id:
            self.active = new
        if effect.after or effect.items:
            self.writes.character(self.campaign.id, new.id, new)
        if old and effect.after:
            self.outdated.character(self.campaign, old, new)
            if _phase(old) != _phase(new):
                self._moved_on.add(new.id)
        if new.id in (redoable := self.campaign.redoable):
            rest = {key: undos for key, undos in redoable.items() if key != new.id}
            self.save(replace(self.campaign, redoable=rest))
        return effect

    def debt_for(self, character: Character, item: str) -> Debt:
        """A debt that begins now, with the next entry."""
        session = self.campaign.calendar_of(character).session
        return Debt(item, self.caller.now, session, self.next_number)

    def set_active(self, user_id: int, character: Character | None) -> None:
        assert character is None or (character.owner_id == user_id and not character.retired)
        self.writes.member(self._touch(), Member(user_id, character.id if character else None))
        if user_id == self.caller.user_id:
            self.active = character

    def post(
        self, entry: Entry, channel_id: int | None = None, erased_id: int | None = None
    ) -> None:
        post = Post(
            entry.number,
            entry.topic,
            channel_id or self.caller.channel_id,
            self.caller.now + HEAD_START,
            erased_id=erased_id,
            subject_id=None if entry.kind in REQUESTS and entry.other_id else entry.character_id,
        )
        self.writes.post(self.campaign.id, entry.number, post)
        self.posts.append((post, entry))

    # Things that wait for a press

    def wait_on(self, number: int, user_id: int) -> None:
        self.writes.request(self.campaign.id, number, Request(number, user_id))
        self.outdated.topics.add(number)

    def stop_waiting(self, number: int) -> None:
        self.writes.request(self.campaign.id, number, None)
        self.outdated.topics.add(number)

    def lapse(self, entry: Entry, why: str) -> None:
        self.stop_waiting(entry.number)
        detail = Detail(note=why, undid=entry.kind if entry.kind in REQUESTS else None)
        self.record(Kind.LAPSED, detail=detail, about=entry.number, public=False)

    # Shops and containers

    def put_listing(self, listing: Listing, *, delete: bool = False) -> None:
        self.new_version(listing.shop_id)
        self.writes.listing(self.campaign.id, listing, delete=delete)

    def new_version(self, shop_id: int) -> None:
        """Outdate every cached copy of a shop's catalog.

        Versions are random, so a cache can never mistake a change that was rolled back for a later
        one.
        """
        shop = self.campaign.shop(shop_id)
        assert shop is not None
        if shop.version != self.token:
            self.save(self.campaign.with_shop(replace(shop, version=self.token)))

    def move_stock(self, listing: Listing, stock: int) -> Listing:
        """Catalogs do not hold stock, so the version stays."""
        shop = self.campaign.shop(listing.shop_id)
        assert shop is not None
        serial = listing.serial or self.next_number
        moved = replace(listing, stock=stock, stocked=shop.restocked, serial=serial)
        self.writes.listing(self.campaign.id, moved)
        return moved

    def transfer(self, container: Container, items: Iterable[Holding]) -> Transfer:
        """Change a container. The entry that is recorded next must carry the result."""
        transfer = Transfer(container.id, tuple(items))
        self.writes.container(self._touch(), container.with_items(*transfer.items))
        self.outdated.topics.add(container.id)
        self._drawn_on = True
        return transfer


def _phase(character: Character) -> tuple[bool, bool, int]:
    return character.in_creation, character.retired, character.owner_id
