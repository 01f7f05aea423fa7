"""Which names and places are free, and which character each member plays."""

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold, fold


async def require_free_name(context: Context, name: str, but: int | None = None) -> None:
    namesake = await context.records.character_named(fold(name))
    if namesake and namesake.id != but:
        raise Refusal(f"There is already a character called {bold(name)} here. Use another name.")


async def require_room(context: Context, owner_id: int) -> None:
    if len(await context.records.names(owner_id)) >= limits.CHARACTERS_PER_MEMBER:
        raise Refusal(
            f"The limit is {limits.CHARACTERS_PER_MEMBER} characters a member. "
            "`/character retire` makes room."
        )


async def make_way(work: UnitOfWork, old: Character, new: Character) -> str:
    """Call before recording a step that may rename, retire, bring back or hand over a character.

    Returns words for the table if a member now plays another character.
    """
    moves = (old.retired, old.owner_id) != (new.retired, new.owner_id)
    if not new.retired and (moves or old.name != new.name):
        await require_free_name(work, new.name, but=new.id)
    if moves and not new.retired:
        if not new.owner_id:
            raise Refusal("Their earlier player has erased their data, so they cannot go back.")
        await require_room(work, new.owner_id)
        member = await work.records.member(new.owner_id)
        if not (member and member.active_id):
            work.set_active(new.owner_id, new)
    if not moves or old.retired:
        return ""
    member = await work.records.member(old.owner_id)
    if not member or member.active_id != old.id:
        return ""
    owned = await work.records.owned_by(old.owner_id)
    others = [other for other in owned if not other.retired and other.id != old.id]
    work.set_active(old.owner_id, others[-1] if others else None)
    if not others:
        return ""
    named = await work.known_to(work.audience, others[-1:])
    player = "player" if new.retired else "former player"
    return f"Their {player} now plays {named[0].name if named else 'another character'}."


async def use(work: UnitOfWork, character: str) -> Character:
    return _play_as(work, await work.anyone(character, own=True))


async def use_new(work: UnitOfWork, character_id: int) -> Character:
    return _play_as(work, await work.in_play(character_id, anyone=True))


def _play_as(work: UnitOfWork, chosen: Character) -> Character:
    if chosen.owner_id != work.user_id:
        raise Refusal(
            f"{bold(chosen.name)} is <@{chosen.owner_id}>'s character, and you can switch only to "
            "your own. A GM acts for others with each command's `character` option."
        )
    work.set_active(chosen.owner_id, chosen)
    return chosen
