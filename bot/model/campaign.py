"""A campaign: its settings, and where its calendar stands."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from bot import limits
from bot.catalog.item import Name
from bot.model.schedule import Schedule
from bot.rules import debt
from bot.rules.debt import DebtRoll
from bot.rules.house import HouseRule
from bot.rules.purse import Calendar, Moment, Purse, Tally
from bot.rules.rulesets import RULE_SETS, RuleSet
from bot.rules.scale import Currency

if TYPE_CHECKING:
    from bot.model.character import Character

Snowflake = Annotated[int, Meta(ge=0, le=2**63 - 1)]
CatalogName = Literal["modern", "fantasy", "sci-fi", "none"]

WHOLE_SERVER = 0


class Session(Struct, frozen=True):
    """The latest session. The calendar says whether it is still open."""

    entry: Tally
    started_at: Moment
    ends_at: Moment | None = None  # When the schedule ends it.
    # The Discord event whose end ends it: its id, and when it was planned for.
    event: tuple[Snowflake, Moment] | None = None


class Campaign(Struct, frozen=True):
    id: Snowflake  # That of the interaction which made it, so it is never used again.
    guild_id: Snowflake
    place_id: Snowflake = WHOLE_SERVER  # The channel or category that it is bound to.
    name: Name = "Main campaign"
    rules: str = "combined"
    catalog: CatalogName = "modern"
    currency: Currency = "dollars"
    timezone: str = "UTC"
    gm_role_id: Snowflake | None = None
    channel_id: Snowflake | None = None
    house: frozenset[HouseRule] = frozenset()
    frozen: bool = False
    event_word: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = "session"
    follows_events: bool = True
    schedule: Schedule | None = None
    calendar: Calendar = Calendar()
    session: Session | None = None
    arc_entry: Tally = 0
    failed_sales: dict[str, Tally] = {}  # This session's, by folded item name.
    wake_at: Moment | None = None  # When the schedule next has something to do.
    catalog_version: Tally = 0  # 0 while the GM has changed nothing.
    trouble: str = ""  # Why Discord refused a post, until a GM has been told.

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    def in_debt(self, purse: Purse) -> bool:
        """A debt is dormant under rules that have none."""
        return purse.debt is not None and self.rule_set.play.has_debt

    def debt_roll_due(self, character: "Character") -> DebtRoll | None:
        owes = self.in_debt(character) and not character.retired
        return debt.due(character, self.calendar) if owes else None

    def arc_roll_due(self, character: "Character") -> bool:
        unused = self.arc_entry != 0 and character.arc_rolled < self.calendar.arc
        playing = character.pool is None and not character.retired
        return unused and playing and character.wealth < self.rule_set.max_wealth


class Member(Struct, frozen=True):
    """Marks that someone has had a character here, and which one they play now."""

    user_id: Snowflake
    active_id: Tally | None = None


class Removal(Struct, frozen=True):
    """An item of the bundled catalog that a campaign does without."""

    name: Name
