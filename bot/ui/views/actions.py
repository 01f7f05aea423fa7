"""What the controls on public messages do, and the custom ids that they carry."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from bot.model.campaign import Campaign
from bot.model.entry import Entry


class Action(StrEnum):
    """These names are in posted messages, so they never change."""

    PAY = auto()
    TAKE_DEBT = auto()
    ROLL_MINE = auto()
    ROLL_REST = auto()
    ROLL_FOR = auto()
    FORGIVE = auto()
    APPROVE = auto()
    DENY = auto()
    WITHDRAW = auto()
    HELP = auto()
    DECLINE = auto()
    ROLL_CHECK = auto()
    ROLL_ARC = auto()
    ROLL_ARC_REST = auto()
    OPEN_STORY = auto()
    TELL_STORY = auto()
    REDO = auto()
    PLAY_AS = auto()
    PICK_KIT = auto()
    OPEN_SHOP = auto()
    START_PLAY = auto()
    JOIN = auto()
    EDIT_ROSTER = auto()
    CLAIM = auto()
    SWEEP = auto()
    BROWSE = auto()

    def on(self, campaign: Campaign, entry: Entry) -> str:
        """The custom id, which is all that a lasting control carries."""
        return f"{self}:{campaign.id}:{entry.number}:{entry.stamp or 0}"


class Greeting(StrEnum):
    """The custom ids of buttons that belong to no campaign."""

    SET_UP = auto()
    NEW_CHARACTER = auto()


class Pressed(NamedTuple):
    action: Action
    campaign_id: int
    number: int
    stamp: int


# Release 0.1.0 posted no stamp. The last part tells apart several menus on one message.
_CUSTOM_ID = re.compile(
    rf"({'|'.join(Action)}):([0-9]{{1,19}}):([0-9]{{1,10}})(?::([0-9]{{1,16}}))?(?::[0-9])?"
)


def parse(custom_id: str) -> Pressed | None:
    found = _CUSTOM_ID.fullmatch(custom_id)
    if found is None:
        return None
    return Pressed(Action(found[1]), int(found[2]), int(found[3]), int(found[4] or 0))
