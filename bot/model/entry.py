"""The ledger: one entry for each thing that happened."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from bot import limits
from bot.catalog.item import Cost
from bot.model.effect import Effect
from bot.model.holdings import Holdings, Transfer
from bot.model.ids import EVERYONE, Snowflake
from bot.model.kinds import REDRAWN, Kind
from bot.rules.checks import Roll, SideRoll
from bot.rules.procedure import Trait
from bot.rules.purse import Count, Level, Moment, Purse, Words
from bot.rules.scale import Price

NOTE_LENGTH = 1_000
Steps = Annotated[int, Meta(ge=-10, le=10)]


class Detail(Struct, frozen=True, omit_defaults=True):
    """The particulars of an entry. All text is plain, and is escaped where it is shown."""

    name: Words = ""  # Of the item, arc, kit, Resource or character asked for.
    cost: Cost | None = None
    quantity: Annotated[int, Meta(ge=1, le=limits.QUANTITY)] = 1
    note: Annotated[str, Meta(max_length=NOTE_LENGTH)] = ""
    reason: Annotated[str, Meta(max_length=limits.REASON_LENGTH)] = ""
    items: Holdings = ()
    by_gm: bool = False  # The actor was not the player of its character.
    aside: bool = False  # Said where not all can see who read the message that it answers.
    transfers: tuple[Transfer, ...] = ()

    # A trade
    listed: bool = False  # The item came from a shop.
    shop_id: Count = 0
    shop: Words = ""  # Its name, if the campaign had several.
    read_as: Words = ""  # A cost that was typed, and how it was read.
    price: Price | None = None  # If that was a price.
    places: tuple[Snowflake, ...] = ()  # Where a shop front stands.
    service: bool = False
    from_stock: bool = False
    serial: Count = 0  # That of the listing whose stock it took.
    failed_sales: dict[str, int] = {}  # How it moved the campaign's counts of them.
    choice: bool = False  # The purchase left a payment to choose.
    part_of: Count = 0  # The first entry of the check-out that it belongs to.

    # A check
    index: Annotated[int, Meta(ge=1, le=6)] | None = None
    level: Level | None = None
    modifier: Steps = 0
    tag: tuple[Words, Steps] | None = None
    take: Level | None = None
    helper_id: Count | None = None
    roll: Roll | None = None
    side_rolls: tuple[SideRoll, ...] = ()
    resource: tuple[Level, Level] | None = None  # What was pushed, before and after.

    # A request, or an undo
    purse: Purse | None = None  # Of the character asked for.
    frozen: bool = False
    trait: Trait | None = None
    further: bool = False  # The new character's player goes on playing another.
    undid: Kind | None = None

    # A prompt
    due: tuple[Count, ...] = ()  # The characters that it lists.
    defaulted: tuple[Count, ...] = ()  # Those whose open payment choice became a debt.
    in_creation: tuple[Count, ...] = ()
    sign_up: bool = False
    recapped: tuple[Snowflake, ...] | None = None  # The audiences that its recap may repeat.
    next_start: tuple[Moment, Snowflake] | None = None  # Of the schedule, and where; 0 for nowhere.


class Entry(Struct, frozen=True, omit_defaults=True):
    number: Count  # Counts from 1 in each campaign.
    at: Moment
    kind: Kind
    session: Count  # The number of its character's session.
    detail: Detail
    effects: tuple[Effect, ...]
    actor_id: Snowflake | None = None  # None when the bot acted by itself, or for the erased.
    character_id: Count | None = None
    other_id: Count | None = None  # Who received a gift, or helped.
    wealth: tuple[Level, Level] | None = None  # The number that applied, before and after.
    about: Count | None = None  # The earlier entry that this one answers.
    undone_by: Count | None = None
    channel_id: Snowflake | None = None  # Where it was posted.
    audience: Snowflake | None = None  # The channel whose viewers heard it, or EVERYONE.
    # Random, and on its buttons. A restored backup gives numbers out again, but not these.
    stamp: Count | None = None

    @property
    def heard_by(self) -> int:
        """Format 1 stored only the channel."""
        return (self.channel_id or EVERYONE) if self.audience is None else self.audience

    @property
    def topic(self) -> int | None:
        """Entries `about` this number change how this one's message looks. None if none can."""
        if self.kind in (Kind.SESSION_SHOWN, Kind.SESSION_ENDED, Kind.SHOWN_AGAIN):
            return self.about
        return self.number if self.kind in REDRAWN else None

    @property
    def character_ids(self) -> list[int]:
        return [effect.character_id for effect in self.effects]


def signed_up(sequels: Iterable[Entry]) -> list[int]:
    """A sign-up session's roster, in order of joining, from the entries that are about it."""
    roster: dict[int, bool] = {}
    for entry in sequels:
        if entry.kind in (Kind.JOINED, Kind.LEFT) and entry.character_id:
            roster[entry.character_id] = entry.kind is Kind.JOINED
    return [character_id for character_id, present in roster.items() if present]


class Request(Struct, frozen=True):
    """An entry that waits on someone: a request, or a check that a GM called for."""

    entry: Count
    user_id: Snowflake
