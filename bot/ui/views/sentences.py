"""Each kind of ledger entry as a sentence. Posts and the ledger's pages share them."""

from collections.abc import Mapping

from bot.model.character import Character
from bot.model.entry import Entry, Kind
from bot.rules.checks import Roll
from bot.text import bold, plain

Characters = Mapping[int, Character]

SAYS = {
    Kind.CREATED: "{who} joins the campaign.",
    Kind.READY: "{who} is done shopping, and starts play.",
    Kind.RENAMED: "{name} is renamed; they now go by {who}.",
    Kind.RETIRED: "{who} retires.",
    Kind.BOUGHT: "{who} buys {item}.",
    Kind.NOT_BOUGHT: "{who} does not get {item}.",
    Kind.PAID: "{who} pays 1 Wealth for {name}.",
    Kind.TOOK_DEBT: "{who} goes into debt for {name}.",
    Kind.SOLD: "{who} sells {item}.",
    Kind.NOT_SOLD: "{who} finds no buyer for {item}.",
    Kind.GAVE: "{who} gives {item} to {other}.",
    Kind.DROPPED: "{who} drops {item}.",
    Kind.LOOTED: "{who} finds {item}.",
    Kind.COLLECTORS: "{who}, in debt for {name}, rolls for collectors.",
    Kind.CLEARED: "{who} clears the debt for {name}.",
    Kind.NOT_CLEARED: "{who} still owes for {name}.",
    Kind.FORGIVEN: "The collectors forgive the debt that {who} owed for {name}.",
    Kind.ARC_ROLL: "{who} takes stock at the end of the arc.",
    Kind.STORY: "How {who} came into money:",
    Kind.CHECKED: "{who} makes a Wealth check.",
    Kind.ADJUSTED: "{who} is adjusted:",
    Kind.FROZEN: "Trading is frozen for {who}.",
    Kind.UNFROZEN: "{who} may trade again.",
    Kind.UNDONE: "Undone for {who}: entry #{about}, {undid}.",
    Kind.RULES_APPLIED: "{who} moves to the new rules.",
    Kind.CHECK_CALLED: "{who} must make a Wealth check.",
    Kind.ASKED_TO_BUY: "{who} asks to buy {item}.",
    Kind.ASKED_TO_SELL: "{who} asks to sell {item}.",
    Kind.ASKED_TO_CREATE: "{actor} asks to play {name}.",
    Kind.DENIED: "The request in entry #{about} is denied.",
    Kind.LAPSED: "Entry #{about} lapses.",
    Kind.SESSION_STARTED: "Session {session} starts.",
    Kind.SESSION_SHOWN: "The prompt for session {session} is shown again.",
    Kind.SESSION_ENDED: "Session {session} ends.",
    Kind.ARC_CLOSED: "An arc closes.",
    Kind.CAMPAIGN: "",
    Kind.ERASED: "A member erases their data.",
    Kind.REDACTED: "*Erased at a member's request.*",
}

UNDID = {
    Kind.READY: "the start of play",
    Kind.RENAMED: "the new name",
    Kind.RETIRED: "the retirement",
    Kind.BOUGHT: "the purchase of {name}",
    Kind.NOT_BOUGHT: "the failed purchase of {name}",
    Kind.PAID: "the payment for {name}",
    Kind.TOOK_DEBT: "the debt for {name}",
    Kind.SOLD: "the sale of {name}",
    Kind.NOT_SOLD: "the failed sale of {name}",
    Kind.GAVE: "the gift of {name} to {other}",
    Kind.DROPPED: "dropping {name}",
    Kind.LOOTED: "finding {name}",
    Kind.COLLECTORS: "the collectors roll",
    Kind.CLEARED: "the roll that cleared the debt",
    Kind.NOT_CLEARED: "the roll to clear the debt",
    Kind.FORGIVEN: "forgiving the debt",
    Kind.ARC_ROLL: "the end-of-arc roll",
    Kind.CHECKED: "the Wealth check",
    Kind.ADJUSTED: "a GM's adjustment",
    Kind.FROZEN: "the freeze",
    Kind.UNFROZEN: "lifting the freeze",
    Kind.REDACTED: "their side of a gift with a character since erased",
}


def name_of(character_id: int | None, characters: Characters) -> str:
    character = characters.get(character_id or 0)
    return bold(character.name) if character else "Someone"


def mention(user_id: int | None) -> str:
    """For a message's text. In an embed, a client that has not met the member shows a number."""
    return f"<@{user_id}>" if user_id else "A former member"


def sentence(entry: Entry, characters: Characters) -> str:
    detail = entry.detail
    name = bold(detail.name)
    item = f"{detail.quantity:,} × {name}" if detail.quantity > 1 else name
    words = {
        "who": name_of(entry.character_id, characters),
        "other": name_of(entry.other_id, characters),
        "actor": mention(entry.actor_id),
        "name": name,
        "item": item if detail.cost is None else f"{item} (cost {detail.cost})",
        "about": entry.about,
        "session": entry.session,
    }
    words["undid"] = UNDID.get(detail.undid, "").format_map(words) if detail.undid else ""
    return SAYS[entry.kind].format_map(words)


def reason(entry: Entry) -> str:
    """Why a modifier or adjustment was made, for the table to judge."""
    detail, steps = entry.detail, abs(entry.detail.modifier)
    label = f"{'Hindered' if detail.modifier > 0 else 'Eased'} by {steps}" if steps else "Reason"
    if detail.reason:
        return f"{label}: {plain(detail.reason)}"
    return label if steps else ""


def acted_for(entry: Entry, characters: Characters) -> str:
    """Who acted, when it was not the character's own player."""
    character = characters.get(entry.character_id or 0)
    if character is None or entry.actor_id in (None, character.owner_id):
        return ""
    approved = entry.about and entry.kind in _APPROVABLE
    return f"{'Approved by' if approved else 'By'} GM {mention(entry.actor_id)}"


_APPROVABLE = {Kind.CREATED, Kind.BOUGHT, Kind.NOT_BOUGHT, Kind.SOLD, Kind.NOT_SOLD}


def dice(roll: Roll) -> str:
    if len(roll.faces) == 1:
        return f"d{roll.sides}: {roll.faces[0]}"
    faces = " + ".join(map(str, roll.faces))
    return f"{len(roll.faces)}d{roll.sides}: {faces} = {sum(roll.faces)}"


def wealth(entry: Entry) -> str:
    before, after = entry.wealth or (0, 0)
    return f"{before} → {after}" if before != after else str(after)


def wealth_moved(entry: Entry) -> bool:
    return entry.wealth is not None and entry.wealth[0] != entry.wealth[1]


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def dotted(*facts: str) -> str:
    return " · ".join(filter(None, facts))


def small(text: str) -> str:
    """Small print, for a message's text. Not every client draws it inside an embed."""
    return f"-# {text}" if text else ""
