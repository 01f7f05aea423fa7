"""The kinds of ledger entry. Their names are stored, so they never change."""

from enum import StrEnum, auto


class Kind(StrEnum):
    CREATED = auto()
    READY = auto()
    RENAMED = auto()
    RETIRED = auto()
    TOOK_KIT = auto()
    TRAIT_SET = auto()
    BOUGHT = auto()
    NOT_BOUGHT = auto()
    PUSHED = auto()
    PAID = auto()
    TOOK_DEBT = auto()
    SOLD = auto()
    NOT_SOLD = auto()
    GAVE = auto()
    DROPPED = auto()
    NOTED = auto()
    LOOTED = auto()
    PILE = auto()
    CLAIMED = auto()
    SWEPT = auto()  # What was left of a pile went to the stash.
    STASHED = auto()
    UNSTASHED = auto()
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
    REDONE = auto()
    RULES_APPLIED = auto()
    CHECK_CALLED = auto()
    ASKED_TO_BUY = auto()
    ASKED_TO_SELL = auto()
    ASKED_TO_CREATE = auto()
    ASKED_TO_PUSH = auto()
    ASKED_TO_SET = auto()
    ASKED_FOR_HELP = auto()
    DENIED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    SHOWN_AGAIN = auto()  # A request or a pile was posted afresh.
    SESSION_STARTED = auto()
    SESSION_SHOWN = auto()
    SESSION_ENDED = auto()
    JOINED = auto()
    LEFT = auto()
    ARC_CLOSED = auto()
    SHOP_SHOWN = auto()
    CAMPAIGN = auto()  # A change to the campaign or a shop, which the note describes.
    ERASED = auto()  # A member erased their data.
    REDACTED = auto()  # What is left of an entry about that member.


ASKS = frozenset(
    {Kind.ASKED_TO_BUY, Kind.ASKED_TO_SELL, Kind.ASKED_TO_CREATE}
    | {Kind.ASKED_TO_PUSH, Kind.ASKED_TO_SET}
)
REQUESTS = ASKS | {Kind.ASKED_FOR_HELP}
WAITING = REQUESTS | {Kind.CHECK_CALLED}  # For someone's press, until answered.
# What an approved request becomes.
APPROVABLE = frozenset(
    {Kind.CREATED, Kind.BOUGHT, Kind.NOT_BOUGHT, Kind.SOLD, Kind.NOT_SOLD}
    | {Kind.PUSHED, Kind.TRAIT_SET}
)
PAYMENTS = frozenset({Kind.PAID, Kind.TOOK_DEBT})
SESSION_PROMPTS = frozenset({Kind.SESSION_STARTED, Kind.SESSION_SHOWN, Kind.SESSION_ENDED})
PROMPTS = SESSION_PROMPTS | {Kind.ARC_CLOSED}
DEBT_ROLLS = frozenset({Kind.COLLECTORS, Kind.CLEARED, Kind.NOT_CLEARED})
TRADES = frozenset({Kind.BOUGHT, Kind.SOLD})
# What /gm undo takes back.
ACTIONS = frozenset(
    {Kind.READY, Kind.RENAMED, Kind.RETIRED, Kind.TOOK_KIT, Kind.TRAIT_SET, Kind.NOT_BOUGHT}
    | {Kind.PUSHED, Kind.NOT_SOLD, Kind.GAVE, Kind.DROPPED, Kind.NOTED, Kind.LOOTED}
    | {Kind.CLAIMED, Kind.STASHED, Kind.UNSTASHED, Kind.FORGIVEN, Kind.ARC_ROLL, Kind.CHECKED}
    | {Kind.ADJUSTED, Kind.REDACTED}
    | TRADES
    | PAYMENTS
    | DEBT_ROLLS
)
# Those whose message can come to look different.
REDRAWN = (
    ACTIONS
    | REQUESTS
    | PROMPTS
    | {Kind.CREATED, Kind.CHECK_CALLED, Kind.UNDONE, Kind.PILE, Kind.SHOP_SHOWN}
)
