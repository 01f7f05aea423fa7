"""One transaction's worth of work. Nothing is written unless its service returns."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.entry import NOTE_LENGTH, Detail, Entry, Kind, Post, Request
from bot.rules.checks import Die
from bot.rules.purse import Debt
from bot.services.core.catalog_cache import CatalogCache
from bot.services.core.context import Caller, Context
from bot.store.caller_state import CallerState, Fetch
from bot.store.writes import Writes
from bot.text import clip

# How long the command that made a post has to send it, before the retry timer takes over.
HEAD_START = 60

Step = tuple[Character | None, Character]  # A character before and after.
NO_DETAIL = Detail()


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
        self.woke_at = self.campaign.wake_at  # As it was before this change.
        self.writes = writes
        self.die = die
        self.posts: list[tuple[Post, Entry]] = []
        self.characters: dict[int, Character] = {}  # As this change leaves them.
        self.redraws: set[int] = set()  # Topics whose messages this change outdates.

    @property
    def next_number(self) -> int:
        return self.last_entry + 1

    def debt_for(self, item: str) -> Debt:
        """A debt that begins now, with the next entry."""
        return Debt(item, self.caller.now, self.campaign.calendar.session, self.next_number)

    def save(self, campaign: Campaign) -> None:
        self.campaign, self.is_saved = campaign, True
        self.writes.campaign(campaign.id, campaign)

    def move_to(self, campaign: Campaign, last_entry: int = 0) -> None:
        """Record what follows in a campaign that this change makes."""
        self.save(campaign)
        self.last_entry = last_entry

    def discard(self) -> None:
        """Delete the campaign, with all that it holds."""
        self.writes.campaign(self.campaign.id, None)

    def record(
        self,
        kind: Kind,
        *steps: Step,
        detail: Detail = NO_DETAIL,
        about: int | None = None,
        public: bool = True,
    ) -> Entry:
        """Change these characters, and append the entry that says so. The only way to do either."""
        self.last_entry += 1
        effects = tuple(Effect.between(old, new) for old, new in steps)
        for (earlier, character), effect in zip(steps, effects, strict=True):
            self.outdate_prompts(earlier or character, character)
            if effect.after or effect.items:
                self.writes.character(self.campaign.id, character, effect.items)
        if detail.failed_sales:
            self._count_failed_sales(detail.failed_sales)
        old, new = steps[0] if steps else (None, None)
        entry = Entry(
            self.last_entry,
            self.caller.now,
            kind,
            self.campaign.calendar.session,
            detail,
            effects,
            actor_id=self.caller.user_id,
            character_id=new.id if new else None,
            other_id=steps[1][1].id if len(steps) > 1 else None,
            wealth=(self.wealth(old or new), self.wealth(new)) if new else None,
            about=about,
            channel_id=self.caller.channel_id if public else None,
        )
        self.writes.entry(self.campaign.id, entry)
        if about is not None and steps:
            self.redraws.add(about)
        if public:
            self.post(entry)
        return entry

    def outdate_prompts(self, old: Character, new: Character) -> None:
        """Have the prompts redrawn that wait for a roll which this gives or takes away."""
        self.characters[new.id] = new
        campaign = self.campaign
        if not (old.debt or new.debt or campaign.arc_entry):
            return
        for topic, is_due in (
            (campaign.session.entry if campaign.session else 0, campaign.debt_roll_due),
            (campaign.arc_entry, campaign.arc_roll_due),
        ):
            if bool(is_due(old)) != bool(is_due(new)):
                self.redraws.add(topic)

    def post(self, entry: Entry, erased_id: int | None = None) -> None:
        retry_at = self.caller.now + HEAD_START
        post = Post(
            entry.number, entry.topic, self.caller.channel_id, retry_at, erased_id=erased_id
        )
        self.writes.post(self.campaign.id, entry.number, post)
        self.posts.append((post, entry))

    def announce(self, notes: Iterable[str], *, public: bool = True) -> None:
        """Record a change to the campaign itself."""
        note = clip(" ".join(notes), NOTE_LENGTH)
        self.record(Kind.CAMPAIGN, detail=Detail(note=note), public=public)

    async def request(self, kind: Kind, character: Character | None, detail: Detail) -> None:
        """Post something that waits for a GM's approval."""
        waiting = await self.records.waiting(self.user_id)
        character_id = character.id if character else None
        if any((e.kind, e.character_id, e.detail) == (kind, character_id, detail) for e in waiting):
            raise Refusal("You have already asked for that. It is waiting for a GM.")
        if len(waiting) >= limits.REQUESTS_PER_MEMBER:
            raise Refusal(
                f"You have {len(waiting)} requests waiting, which is the limit. Ask a GM to "
                "answer some; `/gm party` lists them."
            )
        steps = [(character, character)] if character else []
        self.wait_on(self.record(kind, *steps, detail=detail), self.user_id)

    def wait_on(self, entry: Entry, user_id: int) -> None:
        self.writes.request(self.campaign.id, entry.number, Request(entry.number, user_id))

    def stop_waiting(self, number: int) -> None:
        self.writes.request(self.campaign.id, number, None)
        self.redraws.add(number)

    def lapse(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.stop_waiting(entry.number)
            self.record(Kind.LAPSED, about=entry.number, public=False)

    def _count_failed_sales(self, moves: dict[str, int]) -> None:
        counts = Counter(self.campaign.failed_sales)
        counts.update(moves)
        self.save(replace(self.campaign, failed_sales=dict(+counts)))
