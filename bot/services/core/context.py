"""One caller in one campaign: their rights, their characters, and what they can read."""

from collections.abc import Awaitable, Callable, Iterable
from functools import cached_property

from msgspec.structs import replace

from bot.catalog.search import find_names
from bot.errors import NoCharacter, Question, Refusal
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.kinds import Kind
from bot.rules.procedure import Procedure, Terms
from bot.rules.ruleset import RuleSet
from bot.services.core.caller import Caller
from bot.services.core.catalog_cache import CatalogCache
from bot.services.core.names import PICK_ONE, unknown
from bot.store.caller_state import CallerState, Fetch, read_states
from bot.store.directory import Directory
from bot.store.records import Records
from bot.text import bold, echo, fold

STALE_BUTTON = (
    "`/sheet` brings back a player's buttons. For the rest, a GM has `/gm party`, "
    "`/gm session start` and `/gm shop post`."
)


class Context:
    def __init__(
        self, caller: Caller, state: CallerState, fetch: Fetch, catalogs: CatalogCache
    ) -> None:
        if state.campaign is None and caller.campaign_id is not None:
            raise Refusal(
                "That button belongs to a campaign that has since been deleted or restored. "
                + STALE_BUTTON
            )
        if caller.button and caller.button[1] != state.stamp:
            raise Refusal(
                "That button is for something that was lost when a backup was restored. "
                + STALE_BUTTON
            )
        self.caller = caller
        # A server's first campaign is saved along with its first change.
        self.campaign = state.campaign or Campaign(caller.interaction_id or 0, caller.guild_id)
        self.is_saved = state.campaign is not None
        self.is_gm = caller.manages_server or self.campaign.gm_role_id in caller.role_ids
        self.active = state.character
        self.last_entry = state.last_entry
        self.records = Records(fetch, self.campaign.id)
        self.catalogs = catalogs

    @property
    def user_id(self) -> int:
        assert self.caller.user_id is not None
        return self.caller.user_id

    @property
    def rules(self) -> RuleSet:
        return self.campaign.rule_set

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.records.fetch)

    async def at(self, places: tuple[int, ...] = (), campaign_id: int | None = None) -> "Context":
        """The context that the caller would have in another channel or campaign."""
        caller = replace(self.caller, places=places, campaign_id=campaign_id, button=None)
        (state,) = await read_states(self.records.fetch, [caller.address])
        return Context(caller, state, self.records.fetch, self.catalogs)

    async def slow_refusal(self, explain: Callable[["Context"], Awaitable[Refusal]]) -> Refusal:
        """A refusal that takes a search to word. A unit of work leaves that until it has ended."""
        return await explain(self)

    # Rights

    def require_gm(self, to: str = "do that") -> None:
        if not self.is_gm:
            role_id = self.campaign.gm_role_id
            role = f" or the <@&{role_id}> role" if role_id else ""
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

    # What is said in a channel stays with those who can see it.

    @cached_property
    def audience(self) -> int:
        return self.caller.channels.audience_of(self.caller.channel_id)

    def may_read(self, entry: Entry) -> bool:
        mine = entry.actor_id == self.caller.user_id
        return self.is_gm or mine or self.caller.channels.sees(entry.heard_by)

    def may_repeat(self, entry: Entry | None) -> bool:
        """Whether a post in this channel may say what an entry said."""
        return entry is None or self.caller.channels.includes(entry.heard_by, self.audience)

    async def _unmet(self, secret_ids: Iterable[int], heard: Callable[[int], bool]) -> set[int]:
        unmet = set(secret_ids)
        posted = await self.records.audiences_of(unmet) if unmet else []
        return unmet - {character_id for character_id, audience in posted if heard(audience)}

    async def known_names(self) -> dict[int, str]:
        """The characters in play that the caller has heard of, by id."""
        secret = [] if self.is_gm else await self.records.secret_ids()
        unmet = await self._unmet(secret, self.caller.channels.sees)
        return {i: name for i, name in (await self.records.names(None)).items() if i not in unmet}

    async def known_to(self, audience: int, characters: list[Character]) -> list[Character]:
        """Those that a post before this audience may name."""
        secret = (character.id for character in characters if character.secret)
        unmet = await self._unmet(secret, lambda met: self.caller.channels.includes(met, audience))
        return [character for character in characters if character.id not in unmet]

    # The rules, for one character

    def procedure(self, character: Character) -> Procedure:
        return self.rules.procedure(character)

    def wealth(self, character: Character) -> int:
        return self.procedure(character).wealth(character, self.campaign.calendar)

    def terms(self, character: Character, modifier: int = 0) -> Terms:
        return Terms(self.campaign.calendar_of(character), self.campaign.house, modifier)

    # Finding characters

    async def character(self, typed: str | None, *, retired: bool = False) -> Character:
        """The character that the caller names or has active, and may act for."""
        if typed is None:
            if self.active is None:
                raise await self._no_character()
            return self.active
        if retired and (gone := await self._retired(typed)):
            return gone
        character = await self.anyone(typed, own=not self.is_gm)
        self.require_control(character)
        return character

    async def _no_character(self) -> Refusal:
        for request in await self.records.waiting(self.user_id):
            if request.kind is Kind.ASKED_TO_CREATE:
                name = bold(request.detail.name)
                return Refusal(
                    f"You have no character here yet: {name} is waiting for a GM's approval."
                )
        return NoCharacter(
            "You have no character here yet. Make one with the button, or with `/character create`."
        )

    async def _retired(self, typed: str) -> Character | None:
        """The caller's latest retired character of this name, unless one in play is theirs."""
        mine = [each for each in await self.records.namesakes(fold(typed)) if self.controls(each)]
        return mine[-1] if mine and all(each.retired for each in mine) else None

    async def anyone(
        self, typed: str, option: str = "character", *, own: bool = False
    ) -> Character:
        """With `own`, a near miss suggests only the caller's characters."""
        if self.active and fold(self.active.name) == fold(typed):
            return self.active
        character = await self.records.character_named(fold(typed))
        if character and (not character.secret or character.id in await self.known_names()):
            return character
        if gone := await self._retired(typed):
            raise Refusal(
                f"{bold(gone.name)} has retired. `/character history` shows their story, and a "
                "GM's `/gm undo` brings them back."
            )
        names = await (self.records.names(self.user_id) if own else self.known_names())
        raise unknown(
            f"No character here is called {echo(typed)}.",
            PICK_ONE,
            option,
            find_names(typed, names.values()),
        )

    async def in_play(self, character_id: int | None, *, anyone: bool = False) -> Character:
        """The character that a button is for, if the caller may act for them."""
        if self.active and self.active.id == character_id:
            return self.active
        character = await self.records.character(character_id)
        if character is None or character.retired:
            raise Refusal("That character has left the campaign, so the button does nothing.")
        if not anyone:
            self.require_control(character)
        return character
