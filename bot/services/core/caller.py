"""Who is asking, from where, and which channels they can see."""

from msgspec import Struct

from bot.model.campaign import Campaign
from bot.model.ids import EVERYONE
from bot.store.caller_state import Address


class Channels:
    """What Discord says of a server's channels. This base class has only open ones.

    An audience is the channel whose permissions decide who can read a message, or EVERYONE.
    """

    has_bot = True  # False where the app was added without its bot user.

    def audience_of(self, channel_id: int | None) -> int:
        return EVERYONE

    def sees(self, audience: int) -> bool:
        """Whether the caller is in an audience."""
        return audience == EVERYONE

    def includes(self, audience: int, other: int) -> bool:
        """Whether all of `other` is in `audience`, so that it can be told what was said there."""
        return audience in (EVERYONE, other)

    def is_archived(self, channel_id: int | None) -> bool:
        return False

    def places_of(self, channel_id: int | None) -> tuple[int, ...]:
        return (channel_id,) if channel_id else ()


class Caller(Struct, frozen=True):
    guild_id: int
    now: int
    user_id: int | None = None  # None when the bot acts by itself.
    interaction_id: int | None = None
    channel_id: int | None = None
    places: tuple[int, ...] = ()  # Thread, channel and category, nearest first.
    campaign_id: int | None = None  # From a button or a timer, in place of `places`.
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    answered: frozenset[str] = frozenset()  # The questions that they have said yes to.
    channels: Channels = Channels()
    button: tuple[int, int] | None = None  # The number and stamp of the entry that it is about.

    @property
    def address(self) -> Address:
        entry = self.button[0] if self.button else None
        return Address(
            self.guild_id, self.user_id, self.interaction_id, self.campaign_id, self.places, entry
        )

    @staticmethod
    def the_bot(campaign: Campaign, now: int, channels: Channels | None = None) -> "Caller":
        return Caller(
            campaign.guild_id,
            now,
            campaign_id=campaign.id,
            manages_server=True,
            channels=channels or Channels(),
        )
