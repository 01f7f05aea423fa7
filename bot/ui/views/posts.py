"""Which drawing each post gets, whom it pings, and how several share a message."""

from collections.abc import Iterator, Sequence

from bot.model.entry import Entry
from bot.model.kinds import PAYMENTS, PROMPTS, REQUESTS, Kind
from bot.services.posts.snapshots import PostSnapshot
from bot.ui.views import changes, checks, loot, prompts, requests, sentences, shop
from bot.ui.views.markup import lines, mention, spaced
from bot.ui.views.message import CONTENT, EMBED_TOTAL, EMBEDS, Message

ROOM_TO_GROW = 600  # What undos and payments may add to a shared message.


def shows_on_its_topic(entry: Entry) -> bool:
    """Whether it needs no message of its own, once the pressed button's message is redrawn."""
    if entry.kind in (Kind.JOINED, Kind.STORY):
        return not (entry.detail.due or entry.detail.defaulted or entry.detail.aside)
    return entry.kind in PAYMENTS or entry.kind in (Kind.WITHDRAWN, Kind.CLAIMED, Kind.SWEPT)


def _whom_to_ping(snapshot: PostSnapshot) -> int | None:
    """Someone who must now act, or whose request was answered, unless they pressed the button."""
    entry = snapshot.entry
    answered = (
        entry.about
        and (entry.other_id or sentences.is_approval(entry))
        and entry.kind not in (Kind.UNDONE, Kind.REDONE, Kind.WITHDRAWN)
    )
    must_act = (
        entry.detail.choice or entry.detail.due or entry.kind in (Kind.CHECK_CALLED, Kind.DENIED)
    )
    if not (answered or must_act):
        return None
    character = snapshot.characters.get(entry.character_id or 0)
    user_id = character.owner_id if character else snapshot.asker_id
    return None if user_id == entry.actor_id and entry.kind is not Kind.JOINED else user_id


def draw(snapshot: PostSnapshot) -> list[Message]:
    entry = snapshot.entry
    if entry.kind in PROMPTS:
        return prompts.draw(snapshot)
    if entry.kind in REQUESTS:
        return [requests.request(snapshot)]
    if entry.kind is Kind.PILE:
        return [loot.pile(snapshot)]
    if entry.kind is Kind.SHOP_SHOWN:
        return [shop.front(snapshot)]
    if entry.kind is Kind.CHECK_CALLED:
        message = requests.called_check(snapshot)
    elif entry.detail.roll or (entry.detail.side_rolls and entry.kind is not Kind.CREATED):
        message = checks.draw(snapshot)
    else:
        message = changes.draw(snapshot)
    if user_id := _whom_to_ping(snapshot):
        message.ping_users = [user_id]
        if mention(user_id) not in message.content:
            join = lines if message.content.startswith("-#") else spaced
            message.content = join(mention(user_id), message.content)
    return [message]


def merge(messages: Sequence[Message]) -> Message:
    if len(messages) == 1:
        return messages[0]
    rows = dict.fromkeys(row for message in messages for row in message.content.splitlines())
    return Message(
        lines(*sorted(rows, key=lambda row: row.startswith("-#"))),
        [embed for message in messages for embed in message.embeds],
        [control for message in messages for control in message.controls],
        ping_users=list(dict.fromkeys(user for each in messages for user in each.ping_users)),
        may_change=any(message.may_change for message in messages),
    )


def _group(snapshot: PostSnapshot, drawn: Message) -> object:
    """Posts of the same group may share a message: a check-out, or rolls that await nothing."""
    entry, channel_id = snapshot.entry, snapshot.post.channel_id
    if entry.detail.part_of:
        return entry.detail.part_of, channel_id
    if entry.kind in (Kind.JOINED, Kind.LEFT):
        return entry.kind, channel_id
    awaits = entry.detail.choice or entry.kind is Kind.ARC_ROLL
    return (drawn.content, channel_id) if entry.detail.roll and not awaits else None


def _fits(message: Message) -> bool:
    return (
        len(message.embeds) <= EMBEDS
        and sum(map(len, message.embeds)) <= EMBED_TOTAL - ROOM_TO_GROW
        and len(message.content) <= CONTENT - ROOM_TO_GROW // 2
    )


def pack(
    drawings: Sequence[tuple[PostSnapshot, list[Message]]],
) -> Iterator[tuple[list[PostSnapshot], list[Message]]]:
    """Posts with their messages. Those of a group go together, as many as fit."""
    told: list[PostSnapshot] = []
    pages: list[Message] = []
    group = None
    for snapshot, drawn in drawings:
        last, group = group, _group(snapshot, drawn[0])
        if group and group == last and _fits(merged := merge([*pages, *drawn])):
            told, pages = [*told, snapshot], [merged]
            continue
        if told:
            yield told, pages
        told, pages = [snapshot], drawn
    if told:
        yield told, pages


def redraw(snapshots: Sequence[PostSnapshot]) -> list[Message]:
    """The messages of one post, or the one message that several share."""
    if len(snapshots) == 1:
        return draw(snapshots[0])
    return [merge([page for snapshot in snapshots for page in draw(snapshot)])]
