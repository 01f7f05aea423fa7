"""A campaign: its settings, its shops, and where its calendar stands."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot import limits
from bot.catalog.item import Name
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.ids import WHOLE_SERVER, Snowflake
from bot.model.schedule import Schedule
from bot.model.session import Arc, Roster, Session
from bot.model.shop import MAIN_SHOP, CatalogName, Shop
from bot.rules import debt
from bot.rules.debt import DebtRoll
from bot.rules.house import HouseRule
from bot.rules.procedure import Feature
from bot.rules.purse import Calendar, Count, Moment, Purse
from bot.rules.ruleset import RuleSet
from bot.rules.rulesets import DEFAULT_RULES, RULE_SETS, highest_wealth
from bot.rules.scale import Currency

Approvals = Literal["further", "unusual", "all"]


def first_shop(catalog: CatalogName) -> Shop:
    return Shop(MAIN_SHOP, "Main shop", catalog)


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    id: Snowflake  # That of the interaction which made it, so it is never used again.
    guild_id: Snowflake
    place_id: Snowflake = WHOLE_SERVER  # The channel or category that it is bound to.
    name: Name = "Main campaign"
    rules: str = DEFAULT_RULES
    shops: Annotated[tuple[Shop, ...], Meta(min_length=1, max_length=limits.SHOPS)] = (
        first_shop("modern"),
    )
    currency: Currency = "dollars"
    timezone: str = "UTC"
    gm_role_id: Snowflake | None = None
    channel_id: Snowflake | None = None
    house: frozenset[HouseRule] = frozenset()
    approvals: Approvals = "further"
    roster: Roster = "everyone"
    frozen: bool = False
    event_word: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = "session"
    follows_events: bool = True
    schedule: Schedule | None = None
    calendar: Calendar = Calendar()  # It counts the sessions that were for everyone.
    sessions_held: Count = 0  # Of both kinds.
    session: Session | None = None  # The latest for everyone.
    sign_ups: tuple[Session, ...] = ()  # The latest in each channel.
    arcs: tuple[Arc, ...] = ()
    failed_sales: dict[str, Count] = {}  # Since the last session for everyone; see `sale_key`.
    redoable: dict[int, tuple[Count, ...]] = {}  # By character: undos with nothing since.
    wake_at: Moment | None = None  # When a timer next has something to do.
    trouble: str = ""  # Why Discord refused a post, until a GM has been told.

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def catalog(self) -> CatalogName:
        return self.shops[0].catalog

    def shop(self, shop_id: int | None) -> Shop | None:
        return next((shop for shop in self.shops if shop.id == shop_id), None)

    def with_shop(self, shop: Shop) -> Self:
        shops = {each.id: each for each in self.shops} | {shop.id: shop}
        return replace(self, shops=tuple(shops.values()))

    # Sessions

    @property
    def sessions(self) -> tuple[Session, ...]:
        return (self.session, *self.sign_ups) if self.session else self.sign_ups

    def session_numbered(self, number: int) -> Session | None:
        return next((each for each in self.sessions if each.number == number), None)

    def sign_up_in(self, channel_id: int | None) -> Session | None:
        return next((each for each in self.sign_ups if each.channel_id == channel_id), None)

    def with_session(self, session: Session) -> Self:
        if not session.is_sign_up:
            calendar = replace(self.calendar, in_session=session.is_open)
            return replace(self, session=session, calendar=calendar)
        by_channel = {each.channel_id: each for each in (*self.sign_ups, session)}
        return replace(self, sign_ups=tuple(by_channel.values()))

    def session_number(self, character: Character | None) -> int:
        """That of the latest session to have started for this character, or at all."""
        if character is None:
            return self.sessions_held
        return max(self.session.number if self.session else 0, character.last_sign_up)

    def calendar_of(self, character: Character) -> Calendar:
        """Each character counts the sessions for everyone, and the sign-ups that they joined."""
        if not character.sign_ups:
            return self.calendar
        session = self.session_numbered(self.session_number(character))
        playing = session and session.is_open and (character.on_roster or not session.is_sign_up)
        count = self.calendar.session + character.sign_ups
        return replace(self.calendar, session=count, in_session=bool(playing))

    def sale_key(self, character: Character, item_key: str) -> str:
        """A failed sale hinders those who are in the same session."""
        number = self.session_number(character)
        return f"{item_key}\n{number}" if number and number == character.last_sign_up else item_key

    def next_wake(self, now: int) -> int | None:
        moments = [
            self.schedule.next_start(now, self.timezone) if self.schedule else None,
            *(session.ends_at for session in self.sessions if session.is_open),
            *(shop.restock_at for shop in self.shops),
        ]
        return min(filter(None, moments), default=None)

    def can_hold(self, character: Character) -> bool:
        """Whether play under these rules, or earlier ones, could have led to this state."""
        if character.unpaid and (character.debt or character.in_creation or character.retired):
            return False
        return character.wealth <= highest_wealth(self.rule_set)

    # What is due

    def in_debt(self, purse: Purse) -> bool:
        """A debt is dormant under rules that have none."""
        return purse.debt is not None and self.rule_set.has(Feature.DEBT)

    def debt_roll_due(self, character: Character, session: int | None = None) -> DebtRoll | None:
        """With `session`, only while that is the character's latest."""
        owes = self.in_debt(character) and not character.retired
        if not owes or session not in (None, self.session_number(character)):
            return None
        return debt.due(character, self.calendar_of(character))

    def favour_offered(self, debtor: Character) -> bool:
        return (
            bool(debtor.debt and debtor.debt.favour and self.in_debt(debtor)) and not debtor.retired
        )

    def offer_stands(self, offer: Entry, debtor: Character) -> bool:
        """An offer is for the debt that was owed when it was made, and no later one."""
        same_debt = debtor.debt is not None and debtor.debt.entry <= offer.number
        return same_debt and not offer.undone_by and self.favour_offered(debtor)

    def arc_of(self, character: Character) -> Arc | None:
        return next((arc for arc in self.arcs if character.id in arc.covers), None)

    def can_rise(self, character: Character) -> bool:
        playing = not character.in_creation and not character.retired
        return playing and character.wealth < self.rule_set.max_wealth

    def arc_roll_due(self, character: Character) -> Arc | None:
        arc = self.arc_of(character)
        due = arc and character.arc_rolled < arc.number and self.can_rise(character)
        return arc if due else None

    def can_redo(self, undo: int, character_ids: list[int]) -> bool:
        return all(self.redoable.get(each, ())[-1:] == (undo,) for each in character_ids)
