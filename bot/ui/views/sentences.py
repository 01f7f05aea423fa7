"""Each kind of ledger entry as a sentence. Posts and the ledger's pages share them."""

from collections.abc import Iterable, Mapping

from bot.model.character import Character
from bot.model.entry import Detail, Entry
from bot.model.holdings import Holding
from bot.model.kinds import APPROVABLE, Kind
from bot.rules.checks import Roll, SideRoll
from bot.text import bold, fit, plain
from bot.ui.views.markup import dotted, mention

Characters = Mapping[int, Character]

SAYS = {
    Kind.CREATED: "{who} joins the campaign.",
    Kind.READY: "{who} is done shopping, and starts play.",
    Kind.RENAMED: "{name} is renamed; they now go by {new_name}.",
    Kind.RETIRED: "{who} retires.",
    Kind.TOOK_KIT: "{who} takes the kit {name}: {gained}.",
    Kind.TRAIT_SET: "{who} now has {trait}.",
    Kind.BOUGHT: "{who} {buys} {item}{shop}{helped}.",
    Kind.NOT_BOUGHT: "{who} does not get {item}{shop}{helped}.",
    Kind.PUSHED: "{who} pushes {name}, and gets what they asked for.",
    Kind.PAID: "{who} pays 1 Wealth{cause}.",
    Kind.TOOK_DEBT: "{who} goes into debt{cause}.",
    Kind.SOLD: "{who} sells {item}.",
    Kind.NOT_SOLD: "{who} finds no buyer for {item}.",
    Kind.GAVE: "{who} gives {item} to {other}.",
    Kind.DROPPED: "{who} drops {item}.",
    Kind.NOTED: "{who} changes the note on {name}.",
    Kind.LOOTED: "{who} finds {item}.",
    Kind.PILE: "A pile of loot turns up: {moved}.",
    Kind.CLAIMED: "{who} claims {gained}.",
    Kind.SWEPT: "What was left of the pile goes to the stash: {moved}.",
    Kind.STASHED: "{who} puts {item} in the stash.",
    Kind.UNSTASHED: "{who} takes {item} from the stash.",
    Kind.COLLECTORS: "{who}, in debt{cause}, rolls for collectors.",
    Kind.CLEARED: "{who} clears the debt{cause}.",
    Kind.NOT_CLEARED: "{who} still owes{cause}.",
    Kind.FORGIVEN: "The collectors forgive the debt that {who} owed{cause}.",
    Kind.ARC_ROLL: "{who} rolls for Wealth at the end of the arc.",
    Kind.STORY: "How {who} came into money:",
    Kind.CHECKED: "{who} makes a Wealth check.",
    Kind.ADJUSTED: "{who} is adjusted:",
    Kind.FROZEN: "Trading is frozen for {who}.",
    Kind.UNFROZEN: "{who} {unfrozen}",
    Kind.UNDONE: "Undone for {who}: entry #{about}, {undid}.",
    Kind.REDONE: "Redone for {who}: {undid}.",
    Kind.RULES_APPLIED: "{who} moves to the new rules{colon}",
    Kind.CHECK_CALLED: "{who} must make a Wealth check.",
    Kind.ASKED_TO_BUY: "{who} asks to {buy} {item}{shop}{helped}.",
    Kind.ASKED_TO_SELL: "{who} asks to sell {item}.",
    Kind.ASKED_TO_CREATE: "{actor} asks to play {name}.",
    Kind.ASKED_TO_PUSH: "{who} asks to push {name} at Index {index}.",
    Kind.ASKED_TO_SET: "{who} asks for {trait}.",
    Kind.ASKED_FOR_HELP: "{who} asks {other} for help buying {item}{shop}.",
    Kind.DENIED: "The request{cause} in entry #{about} is denied.",
    Kind.DECLINED: "{other} declines to help {who}.",
    Kind.WITHDRAWN: "The request{cause} in entry #{about} is withdrawn.",
    Kind.LAPSED: "Entry #{about} lapses.",
    Kind.SHOWN_AGAIN: "Entry #{about} is posted again.",
    Kind.SESSION_STARTED: "Session {session} starts.",
    Kind.SESSION_SHOWN: "The prompt for session {session} is shown again.",
    Kind.SESSION_ENDED: "Session {session} ends.",
    Kind.JOINED: "{who} joins session {session}.",
    Kind.LEFT: "{who} is dropped from session {session}.",
    Kind.ARC_CLOSED: "An arc closes.",
    Kind.SHOP_SHOWN: "The front of {name} is posted.",
    Kind.CAMPAIGN: "",
    Kind.ERASED: "A member erases their data.",
    Kind.REDACTED: "*Erased at a member's request.*",
}
UNDID = {
    Kind.READY: "the start of play",
    Kind.RENAMED: "the new name",
    Kind.RETIRED: "the retirement",
    Kind.TOOK_KIT: "taking {name}",
    Kind.TRAIT_SET: "a change to their sheet",
    Kind.BOUGHT: "the purchase of {name}",
    Kind.NOT_BOUGHT: "the failed purchase of {name}",
    Kind.PUSHED: "the push of {name}",
    Kind.PAID: "the payment{cause}",
    Kind.TOOK_DEBT: "the debt{cause}",
    Kind.SOLD: "the sale of {name}",
    Kind.NOT_SOLD: "the failed sale of {name}",
    Kind.GAVE: "the gift of {name} to {other}",
    Kind.DROPPED: "dropping {name}",
    Kind.NOTED: "the note on {name}",
    Kind.LOOTED: "finding {name}",
    Kind.CLAIMED: "the claim on a pile",
    Kind.STASHED: "a move to the stash",
    Kind.UNSTASHED: "a move from the stash",
    Kind.COLLECTORS: "the collectors roll",
    Kind.CLEARED: "the roll that cleared the debt",
    Kind.NOT_CLEARED: "the roll to clear the debt",
    Kind.FORGIVEN: "forgiving the debt",
    Kind.ARC_ROLL: "the end-of-arc roll",
    Kind.CHECK_CALLED: "the call for a Wealth check",
    Kind.CHECKED: "the Wealth check",
    Kind.ADJUSTED: "a GM's adjustment",
    Kind.FROZEN: "the freeze",
    Kind.UNFROZEN: "lifting the freeze",
    Kind.REDACTED: "their side of a gift with a character since erased",
}
LIST_LENGTH = 900


def name_of(character_id: int | None, characters: Characters) -> str:
    character = characters.get(character_id or 0)
    return bold(character.name) if character else "Someone"


def listing(holdings: Iterable[Holding]) -> str:
    counted = ((abs(holding.quantity), bold(holding.name)) for holding in holdings)
    return fit([f"{n:,} × {name}" if n > 1 else name for n, name in counted], LIST_LENGTH, ", ")


class _Words:
    """The blanks in a sentence. Only those that it has are worked out."""

    def __init__(self, entry: Entry, characters: Characters) -> None:
        self._entry, self._characters = entry, characters

    def __getitem__(self, blank: str) -> object:
        entry, detail = self._entry, self._entry.detail
        match blank:
            case "who":
                return name_of(entry.character_id, self._characters)
            case "item":
                name = bold(detail.name)
                item = f"{detail.quantity:,} × {name}" if detail.quantity > 1 else name
                return item if detail.cost is None else f"{item} (cost {detail.cost})"
            case "buys":
                return "pays for" if detail.service else "buys"
            case "buy":
                return "pay for" if detail.service else "buy"
            case "shop":
                return f" at {bold(detail.shop)}" if detail.shop else ""
            case "helped":
                return f", with {self['other']} helping" if entry.other_id else ""
            case "other":
                return name_of(entry.other_id, self._characters)
            case "name":  # It is left out when it comes from a private channel.
                return bold(detail.name) if detail.name else "something"
            case "cause":
                return f" for {bold(detail.name)}" if detail.name else ""
            case "new_name":
                return bold(str(entry.effects[0].after.get("name", "")))
            case "gained":
                return listing(entry.effects[0].items)
            case "moved":
                return listing(detail.transfers[0].items)
            case "undid":
                return UNDID.get(detail.undid or entry.kind, "").format_map(self)
            case "actor":
                return mention(entry.actor_id)
            case "index":
                return detail.index
            case "unfrozen":  # A note says what still stops them.
                return "is unfrozen." if detail.note else "may trade again."
            case "trait":
                return plain(detail.name) or "something"
            case "colon":
                return ":" if detail.note else "."
        return getattr(entry, blank)


def sentence(entry: Entry, characters: Characters) -> str:
    if entry.kind is Kind.REDACTED and entry.effects:
        who, items = name_of(entry.character_id, characters), entry.effects[0].items
        if not items:
            return f"{who} helps an erased character."
        if items[0].quantity > 0:
            return f"{who} gets {listing(items)} from an erased character."
        return f"{who} gives {listing(items)} to an erased character."
    return SAYS[entry.kind].format_map(_Words(entry, characters))


def _steps(steps: int) -> str:
    return f"{'Hindered' if steps > 0 else 'Eased'} by {abs(steps)}"


def reason(entry: Entry) -> str:
    """What the member added to a roll or adjustment, for the table to judge."""
    detail = entry.detail
    if not (detail.modifier or detail.reason or detail.tag or detail.take or detail.read_as):
        return ""
    label = _steps(detail.modifier) if detail.modifier else "Reason" if detail.reason else ""
    return dotted(
        f"{_steps(detail.tag[1])}: {plain(detail.tag[0])}" if detail.tag else "",
        f"{label}: {plain(detail.reason)}" if detail.reason else label,
        f"Taking {detail.take}" if detail.take and not detail.roll else "",
        plain(detail.read_as),
    )


def next_start(detail: Detail) -> str:
    if not detail.next_start:
        return ""
    moment, channel_id = detail.next_start
    where = f"Its prompt goes to <#{channel_id}>."
    if not channel_id:
        where = "Its prompt has no channel until players play, or `/gm setup channel:` names one."
    return f"Next start: <t:{moment}:F>, <t:{moment}:R>. {where}"


def is_approval(entry: Entry) -> bool:
    return entry.about is not None and entry.kind in APPROVABLE and entry.other_id is None


def acted_for(entry: Entry, characters: Characters) -> str:
    """Who acted, when it was not the player of a character in the entry."""
    character = characters.get(entry.character_id or 0)
    by_gm = entry.detail.by_gm
    if entry.stamp is None:  # Format 1 did not say, and had no hand-overs.
        by_gm = character is not None and entry.actor_id != character.owner_id
    if not by_gm or entry.actor_id is None:
        return ""
    return f"{'Approved by' if is_approval(entry) else 'By'} GM {mention(entry.actor_id)}"


def dice(roll: Roll | SideRoll) -> str:
    """It ends with the total."""
    count = len(roll.faces)
    bonus = f" {'+' if roll.bonus > 0 else '−'} {abs(roll.bonus)}" if roll.bonus else ""
    name = (
        "Took"
        if isinstance(roll, Roll) and roll.taken
        else f"{count if count > 1 else ''}d{roll.sides}{bonus * (count > 1)}:"
    )
    if count == 1 and not roll.bonus:
        return f"{name} {roll.total}"
    return f"{name} {' + '.join(map(str, roll.faces))}{bonus} = {roll.total}"


def before_and_after(values: tuple[int, int] | None) -> str:
    before, after = values or (0, 0)
    return f"{before} → {after}" if before != after else str(after)


def wealth_moved(entry: Entry) -> bool:
    return entry.wealth is not None and entry.wealth[0] != entry.wealth[1]


def wealth_change(entry: Entry) -> str:
    """The change, under the name of the number that moved. Empty if none did."""
    if not (entry.wealth and wealth_moved(entry)):
        return ""
    was, now = entry.effects[0].wealth_names
    return f"{was} {entry.wealth[0]} → {'' if was == now else now + ' '}{entry.wealth[1]}"


def for_others(entry: Entry, characters: Characters) -> str:
    """What the sentence leaves out: a helper's Wealth, and a new player."""
    said = [
        f"{name_of(e.character_id, characters)}'s Wealth "
        f"{e.before['wealth']} → {e.after['wealth']}."
        for e in entry.effects[1:]
        if "wealth" in e.before
    ]
    players = (e.after["owner_id"] for e in entry.effects if "owner_id" in e.before)
    return " ".join([*said, *(f"{mention(player)} plays them now." for player in players)])
