"""What stops a character from trading, and checks on what members type."""

from bot import limits
from bot.errors import Refusal
from bot.model.character import Character
from bot.services.core.context import Context
from bot.text import bold, checked

CLEAR = "-"  # Typed to empty a text, since Discord cannot send an empty option.


def require_unfrozen(context: Context, character: Character) -> None:
    if context.campaign.frozen:
        raise Refusal("All trading is frozen. A GM opens the shop again with `/gm unfreeze`.")
    if character.frozen:
        raise Refusal(f"{bold(character.name)}'s trading is frozen until a GM uses `/gm unfreeze`.")


def require_paid_up(character: Character) -> None:
    if character.unpaid:
        raise Refusal(
            f"{bold(character.name)} must first choose how to pay for "
            f"{bold(character.unpaid.item)}. `/debt` brings back the buttons."
        )


def require_free_to_trade(context: Context, character: Character) -> None:
    require_unfrozen(context, character)
    require_paid_up(character)


def require_in_play(context: Context, character: Character) -> None:
    if not context.procedure(character).allows_gifts:
        raise Refusal(
            f"{bold(character.name)} is still in creation, where nothing is given or shared. "
            "`/character ready` starts their play."
        )


def checked_reason(reason: str | None) -> str:
    return checked(reason or "", "reason", limits.REASON_LENGTH)
