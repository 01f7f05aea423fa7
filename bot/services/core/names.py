"""Names as members type them: autocomplete labels, near misses, and which stack is meant."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from bot.catalog.search import find_names
from bot.errors import Refusal, Unclear
from bot.model.holdings import Holding, Holdings, named
from bot.text import bold, echo, fold

LABEL_SEPARATOR = " · "  # An autocomplete label is a name, this, and "cost" with what follows.
SUGGESTIONS = 4
PICK_ONE = "Pick one from the list that appears as you type."


def label(name: str, cost: int, *notes: str) -> str:
    return LABEL_SEPARATOR.join([name, f"cost {cost}", *filter(None, notes)])


def stack_label(holding: Holding) -> str:
    return label(holding.name, holding.cost, "found" if holding.found else "bought")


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


def one_of(typed: str, names: Iterable[str], problem: str, advice: str, option: str) -> str:
    """The name that was typed, as the list spells it. `problem` has a {} for what was typed."""
    by_key = {fold(name): name for name in names}
    if fold(typed) not in by_key:
        near = find_names(typed, by_key.values())
        raise unknown(problem.format(echo(typed)), advice, option, near)
    return by_key[fold(typed)]


def held(holdings: Holdings, typed: str) -> list[Holding]:
    """The stacks that a label names, or all of a name: bought before found, cheap before dear."""
    stacks = named(holdings, typed)
    if not stacks:
        stacks = named(holdings, unlabelled(typed))
        if typed.endswith(("found", "bought")):
            stacks = [stack for stack in stacks if fold(stack_label(stack)) == fold(typed)]
    return sorted(stacks, key=lambda holding: (holding.found, holding.cost, holding.note))


def not_held(
    owner: str, holdings: Holdings, typed: str, advice: str = "`/sheet` lists it all."
) -> Refusal:
    near = find_names(unlabelled(typed), dict.fromkeys(holding.name for holding in holdings))
    return unknown(f"{bold(owner)} has no {echo(typed)}.", advice, "item", near)


def pick(
    owner: str,
    holdings: Holdings,
    typed: str,
    quantity: int,
    advice: str = "`/sheet` lists it all.",
) -> list[Holding]:
    """That many of an item, from as many of its stacks as it takes."""
    stacks = held(holdings, typed)
    if not stacks:
        raise not_held(owner, holdings, typed, advice)
    if (have := sum(stack.quantity for stack in stacks)) < quantity:
        raise Refusal(
            f"{bold(owner)} has only {have:,} of {bold(stacks[0].name)}. Give a smaller `quantity`."
        )
    taken = []
    for stack in stacks:
        if share := min(quantity, stack.quantity):
            taken.append(replace(stack, quantity=share))
            quantity -= share
    return taken


def which(holdings: Holdings, picked: list[Holding]) -> str:
    """Words for the table, when the owner had more than one kind of the item."""
    if len({stack_label(stack) for stack in named(holdings, picked[0].name)}) == 1:
        return ""
    kinds = (
        f"{each.quantity:,} {'found' if each.found else 'bought'} (cost {each.cost})"
        for each in picked[:10]
    )
    return f"That is {' and '.join(kinds)}."
