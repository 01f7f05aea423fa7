"""The ledger: one entry for each thing that happened, and the posts that tell the table."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from bot import limits
from bot.catalog.item import Cost
from bot.model.campaign import Snowflake
from bot.model.character import Holding
from bot.model.effect import Effect
from bot.rules.checks import Roll
from bot.rules.purse import Level, Moment, Purse, Tally

NOTE_LENGTH = 1_000


class Kind(StrEnum):
    CREATED = auto()
    READY = auto()
    RENAMED = auto()
    RETIRED = auto()
    BOUGHT = auto()
    NOT_BOUGHT = auto()
    PAID = auto()
    TOOK_DEBT = auto()
    SOLD = auto()
    NOT_SOLD = auto()
    GAVE = auto()
    DROPPED = auto()
    LOOTED = auto()
    COLLECTORS = auto()
    CLEARED = auto()
    NOT_CLEARED = auto()
    FORGIVEN = auto()
    ARC_ROLL = auto()
    STORY = auto()
    CHECKED = auto()
    ADJUSTED = auto()
    FROZEN = auto()
    UNFROZEN = auto()
    UNDONE = auto()
    RULES_APPLIED = auto()
    CHECK_CALLED = auto()
    ASKED_TO_BUY = auto()
    ASKED_TO_SELL = auto()
    ASKED_TO_CREATE = auto()
    DENIED = auto()
    LAPSED = auto()
    SESSION_STARTED = auto()
    SESSION_SHOWN = auto()
    SESSION_ENDED = auto()
    ARC_CLOSED = auto()
    CAMPAIGN = auto()  # A change to the campaign or its catalog, which the note describes.
    ERASED = auto()  # A member erased their data.
    REDACTED = auto()  # What is left of an entry about that member.


ASKS = frozenset({Kind.ASKED_TO_BUY, Kind.ASKED_TO_SELL, Kind.ASKED_TO_CREATE})
PAYMENTS = frozenset({Kind.PAID, Kind.TOOK_DEBT})
SESSION_PROMPTS = frozenset({Kind.SESSION_STARTED, Kind.SESSION_SHOWN, Kind.SESSION_ENDED})
PROMPTS = SESSION_PROMPTS | {Kind.ARC_CLOSED}
DEBT_ROLLS = frozenset({Kind.COLLECTORS, Kind.CLEARED, Kind.NOT_CLEARED})
# What /gm undo takes back.
ACTIONS = frozenset(
    {Kind.READY, Kind.RENAMED, Kind.RETIRED, Kind.BOUGHT, Kind.NOT_BOUGHT, Kind.SOLD}
    | {Kind.NOT_SOLD, Kind.GAVE, Kind.DROPPED, Kind.LOOTED, Kind.FORGIVEN, Kind.ARC_ROLL}
    | {Kind.CHECKED, Kind.ADJUSTED, Kind.FROZEN, Kind.UNFROZEN, Kind.REDACTED}
    | PAYMENTS
    | DEBT_ROLLS
)


class Detail(Struct, frozen=True, omit_defaults=True):
    """The particulars of an entry. All text is plain, and is escaped where it is shown."""

    name: Annotated[str, Meta(max_length=200)] = ""  # Of the item, arc or character asked for.
    cost: Cost | None = None
    quantity: Annotated[int, Meta(ge=1, le=limits.QUANTITY)] = 1
    listed: bool = False  # The item came from the catalog.
    from_stock: bool = False
    # How it moved the campaign's counts of failed sales.
    failed_sales: dict[str, Annotated[int, Meta(ge=-100, le=100)]] = {}
    index: Annotated[int, Meta(ge=1, le=6)] | None = None
    level: Annotated[int, Meta(ge=0, le=10)] | None = None
    modifier: Annotated[int, Meta(ge=-10, le=10)] = 0
    reason: Annotated[str, Meta(max_length=limits.REASON_LENGTH)] = ""
    roll: Roll | None = None
    note: Annotated[str, Meta(max_length=NOTE_LENGTH)] = ""
    choice: bool = False  # The purchase left a payment to choose.
    undid: Kind | None = None
    purse: Purse | None = None  # Of the character asked for.
    items: tuple[Holding, ...] = ()
    due: tuple[Tally, ...] = ()  # The characters that a prompt lists.
    defaulted: tuple[Tally, ...] = ()  # Those whose open payment choice became a debt.
    in_creation: tuple[Tally, ...] = ()


class Entry(Struct, frozen=True, omit_defaults=True):
    number: Tally  # Counts from 1 in each campaign.
    at: Moment
    kind: Kind
    session: Tally
    detail: Detail
    effects: tuple[Effect, ...]
    actor_id: Snowflake | None = None  # None when the bot acted by itself, or for the erased.
    character_id: Tally | None = None
    other_id: Tally | None = None  # Who received a gift.
    wealth: tuple[Level, Level] | None = None  # The number that applied, before and after.
    about: Tally | None = None  # The earlier entry that this one answers.
    undone_by: Tally | None = None
    channel_id: Snowflake | None = None

    @property
    def topic(self) -> int | None:
        """Entries `about` this number change how this one's message looks. None if none can."""
        if self.kind in (Kind.SESSION_SHOWN, Kind.SESSION_ENDED):
            return self.about
        awaited = self.kind in PROMPTS or self.kind in ASKS or self.detail.choice
        return self.number if awaited or self.kind in (Kind.CHECK_CALLED, Kind.ARC_ROLL) else None


class Request(Struct, frozen=True):
    """An entry that waits on someone: a request for a GM, or a check that a GM called for."""

    entry: Tally
    user_id: Snowflake


class Post(Struct, frozen=True):
    """An entry on its way to the table. Once sent, it is kept only if it may be redrawn."""

    entry: int
    topic: int | None
    channel_id: int | None  # None: wherever the campaign's automatic posts go.
    retry_at: int | None  # None once sent.
    message_ids: tuple[int, ...] = ()
    attempts: int = 0
    problem: str = ""
    erased_id: int | None = None  # Who erased their data: the table is told, the ledger is not.
