"""The lines of a page of the ledger."""

from bot.model.effect import Effect
from bot.model.entry import Entry
from bot.model.kinds import TRADES, WAITING, Kind
from bot.services.ledger.history import LedgerPage
from bot.text import clip, plain
from bot.ui.views import requests, sentences
from bot.ui.views.markup import dotted, lines, mention, small, spaced

LINE = 700


def _only_the_effect(effect: Effect) -> str:
    """What a player knows of their character anyway, whichever channel it happened in."""
    before, after = effect.before, effect.after
    gained, lost = ([h for h in effect.items if (h.quantity > 0) == up] for up in (True, False))
    changes = [
        f"Wealth {before['wealth']} → {after['wealth']}" if "wealth" in before else "",
        "" if "debt" not in before else "in debt" if after["debt"] else "out of debt",
        f"gains {sentences.listing(gained)}" if gained else "",
        f"loses {sentences.listing(lost)}" if lost else "",
    ]
    said = "; ".join(filter(None, changes)) or "no change to Wealth, debt or items"
    return f"*In a channel that you cannot see:* {said}."


def line(entry: Entry, page: LedgerPage) -> str:
    detail, when = entry.detail, f"<t:{entry.at}:f>"
    undone = (
        f"{'redone' if entry.kind is Kind.UNDONE else 'undone'} by #{entry.undone_by}"
        if entry.undone_by
        else ""
    )
    if entry.number in page.unheard and page.character:
        effect = entry.effects[entry.character_ids.index(page.character.id)]
        return lines(
            f"`#{entry.number}` {clip(_only_the_effect(effect), LINE)}", small(dotted(when, undone))
        )
    waits = entry.kind in WAITING
    note = "" if detail.roll or waits or entry.kind in TRADES else plain(detail.note)
    text = spaced(sentences.sentence(entry, page.characters), note, sentences.reason(entry))
    answer = page.answers.get(entry.number)
    if answer and answer.kind is Kind.UNDONE and answer.undone_by:
        answer = None
    facts = dotted(
        when,
        mention(entry.actor_id) if entry.actor_id else "",
        f"{sentences.dice(detail.roll)}, {detail.roll.outcome}" if detail.roll else "",
        *(f"{plain(side.label)} {sentences.dice(side)}" for side in detail.side_rolls),
        sentences.wealth_change(entry),
        requests.fate(entry, answer).lower() if answer else "waiting" * waits,
        undone,
    )
    return lines(f"`#{entry.number}` {clip(text, LINE)}", small(facts))
