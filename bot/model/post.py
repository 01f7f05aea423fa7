"""Public messages: those on their way to Discord, and those that have to be redrawn."""

from msgspec import Struct


class Post(Struct, frozen=True):
    """An entry on its way to the table. Once sent, it is kept only if it may be redrawn."""

    entry: int
    topic: int | None
    channel_id: int | None  # None: wherever the campaign's automatic posts go.
    retry_at: int | None  # None once sent.
    message_ids: tuple[int, ...] = ()
    attempts: int = 0
    problem: str = ""
    erased_id: int | None = None  # Who erased their data: the table is told, the ledger is not.
    subject_id: int | None = None  # The character that it is about.
    live: bool = False  # It has buttons, or may get them back.
    digests: tuple[int, ...] = ()  # Of each message as last drawn.
    shared: tuple[int, ...] = ()  # Every entry in its message, if there are several.


class Redraw(Struct, frozen=True):
    """The posts that one change may have outdated. It is kept until they are redrawn."""

    entry: int  # The first of that change.
    topics: tuple[int, ...]
    subject_ids: tuple[int, ...] | None  # Also the live posts about these, or with None, all.
    retry_at: int
    attempts: int = 0
