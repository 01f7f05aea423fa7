"""Who is asking, in which campaign, and what they may see."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from bot.catalog.catalog import Catalog, find_names
from bot.catalog.item import Item
from bot.errors import NoCharacter, Question, Refusal, Unclear
from bot.model.campaign import Campaign
from bot.model.character import Character, Holding
from bot.rules.procedure import Procedure, Terms
from bot.services.core.catalog_cache import CatalogCache
from bot.store.caller_state import Address, CallerState, Fetch, read_states
from bot.store.directory import Directory
from bot.store.records import Records
from bot.text import bold, echo, fold

LABEL_SEPARATOR = " · "  # An autocomplete label is a name, this, and "cost" with what follows.
SUGGESTIONS = 4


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

    @property
    def address(self) -> Address:
        return Address(
            self.guild_id, self.user_id, self.interaction_id, self.campaign_id, self.places
        )

    @staticmethod
    def the_bot(campaign: Campaign, now: int) -> "Caller":
        return Caller(campaign.guild_id, now, campaign_id=campaign.id, manages_server=True)


def unlabelled(typed: str) -> str:
    """The name in an autocomplete label, which Discord may send in place of its value."""
    return typed.rpartition(f"{LABEL_SEPARATOR}cost ")[0] or typed


def unknown(problem: str, advice: str, option: str, near: Iterable[str]) -> Refusal:
    """The refusal for a name that is not exact, with a "did you mean" if any is near."""
    names = list(islice(near, SUGGESTIONS))
    if not names:
        return Refusal(f"{problem} {advice}")
    guesses = " or ".join(map(bold, names))
    return Unclear(f"{problem} Did you mean {guesses}?\n-# {advice}", option, names)


class Context:
    def __init__(
        self, caller: Caller, state: CallerState, fetch: Fetch, catalogs: CatalogCache
    ) -> None:
        if state.campaign is None and caller.campaign_id is not None:
            raise Refusal(
                "That button belongs to a campaign that has since been deleted or restored. "
                "`/sheet` brings back a player's buttons, and `/gm party` the rest."
            )
        self.caller = caller
        # A server's first campaign is saved along with its first change.
        self.campaign = state.campaign or Campaign(caller.interaction_id or 0, caller.guild_id)
        self.is_saved = state.campaign is not None
        self.is_gm = caller.manages_server or self.campaign.gm_role_id in caller.role_ids
        self.active = state.character
        self.last_entry = state.last_entry
        self.records = Records(fetch, self.campaign.id)
        self.directory = Directory(fetch)
        self._catalogs = catalogs

    @property
    def user_id(self) -> int:
        assert self.caller.user_id is not None
        return self.caller.user_id

    async def at(self, places: tuple[int, ...]) -> "Context":
        """The context that the caller would have in another channel."""
        caller = replace(self.caller, places=places, campaign_id=None)
        (state,) = await read_states(self.records.fetch, [caller.address])
        return Context(caller, state, self.records.fetch, self._catalogs)

    def require_gm(self, to: str = "do that") -> None:
        if not self.is_gm:
            role = (
                f" or the <@&{self.campaign.gm_role_id}> role" if self.campaign.gm_role_id else ""
            )
            raise Refusal(f"A GM is needed to {to}. Ask someone with Manage Server{role}.")

    def controls(self, character: Character) -> bool:
        return self.is_gm or character.owner_id == self.caller.user_id

    def require_control(self, character: Character) -> None:
        if not self.controls(character):
            raise Refusal(
                f"{bold(character.name)} is <@{character.owner_id}>'s character. Only they or a "
                "GM can do that."
            )

    def ask(self, question: str, label: str) -> None:
        """Go on only if they said yes to these very words, so a changed state asks again."""
        if question not in self.caller.answered:
            raise Question(question, label)

    def procedure(self, character: Character) -> Procedure:
        return self.campaign.rule_set.procedure(character)

    def wealth(self, character: Character) -> int:
        return self.campaign.rule_set.wealth(character, self.campaign.calendar)

    def terms(self, modifier: int = 0, index: int | None = None, failed_sales: int = 0) -> Terms:
        return Terms(self.campaign.calendar, self.campaign.house, modifier, index, failed_sales)

    async def character(self, typed: str | None, *, retired: bool = False) -> Character:
        """The character that the caller names or has active, and may act for."""
        if typed is None:
            if self.active is None:
                raise NoCharacter(
                    "You have no character here yet. Make one with the button, or with "
                    "`/character create`."
                )
            return self.active
        if retired and (gone := await self._retired(fold(typed))):
            return gone
        character = await self.anyone(typed)
        self.require_control(character)
        return character

    async def _retired(self, key: str) -> Character | None:
        """The caller's latest retired character of this name, unless one in play is theirs."""
        namesakes = await self.records.namesakes(key)
        mine = [each for each in namesakes if self.controls(each)]
        return mine[-1] if mine and all(each.retired for each in mine) else None

    async def anyone(self, typed: str, option: str = "character") -> Character:
        if self.active and fold(self.active.name) == fold(typed):
            return self.active
        if character := await self.records.character_named(fold(typed)):
            return character
        raise unknown(
            f"No character here is called {echo(typed)}.",
            "Pick one from the list that appears as you type.",
            option,
            find_names(typed, await self.records.names(None)),
        )

    async def in_play(self, character_id: int | None) -> Character:
        """The character that a button is for, if the caller may act for them."""
        if self.active and self.active.id == character_id:
            return self.active
        character = await self.records.character(character_id)
        if character is None or character.retired:
            raise Refusal("That character has left the campaign, so the button does nothing.")
        self.require_control(character)
        return character

    async def catalog(self) -> Catalog:
        return await self._catalogs.get(self.campaign, self.records)

    async def searchable_catalog(self) -> Catalog:
        return await self._catalogs.searchable(self.campaign, self.records)

    async def listed(self, typed: str) -> Item | None:
        """The catalog item of exactly this name, if the caller may see it."""
        catalog = await self.catalog()
        find = partial(catalog.get, hidden=self.is_gm)
        item = find(fold(typed)) or find(fold(unlabelled(typed)))
        return (await self.with_stock([item]))[0] if item else None

    async def not_listed(self, typed: str, advice: str, option: str = "item") -> Refusal:
        near = (await self.searchable_catalog()).search(unlabelled(typed), hidden=self.is_gm)
        problem = f"The shop has no {echo(typed)}."
        return unknown(problem, advice, option, (item.name for item in near))

    async def with_stock(self, items: list[Item]) -> list[Item]:
        limited = [fold(item.name) for item in items if item.stock is not None]
        if not limited:
            return items
        stocks = await self.records.stocks(limited)
        return [replace(item, stock=stocks.get(fold(item.name))) for item in items]


def delisted(name: str) -> Refusal:
    return Refusal(f"{bold(name)} is no longer in the shop. `/shop` shows what is.")


def label(name: str, cost: int, *notes: str) -> str:
    return LABEL_SEPARATOR.join([name, f"cost {cost}", *filter(None, notes)])


def stack_label(holding: Holding) -> str:
    return label(holding.name, holding.cost, "found" if holding.found else "bought")


def held(character: Character, typed: str) -> list[Holding]:
    """The stack that a label names, or all of a name: bought before found, cheap before dear."""
    stacks = character.stacks(typed)
    if not stacks:
        stacks = character.stacks(unlabelled(typed))
        if typed.endswith(("found", "bought")):
            stacks = [stack for stack in stacks if fold(stack_label(stack)) == fold(typed)]
    return sorted(stacks, key=lambda holding: (holding.found, holding.cost))


def not_held(character: Character, typed: str, advice: str = "`/sheet` lists it all.") -> Refusal:
    near = find_names(unlabelled(typed), (holding.name for holding in character.items))
    return unknown(f"{bold(character.name)} has no {echo(typed)}.", advice, "item", near)
