"""One member's turn: a command, press or form, from its arrival to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from msgspec.structs import replace

from bot.catalog.files.guards import check_size
from bot.errors import HostProblem, Refusal
from bot.services.core.context import Caller, Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.ui.interaction import refusals
from bot.ui.interaction.app import app_of
from bot.ui.posting.timer import now
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views.message import Continuation, Handler, Message

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C")


def places_of(channel: Any) -> tuple[int, ...]:
    """A channel, then the channel and category that hold it."""
    if isinstance(channel, discord.Thread):
        category_id = channel.parent.category_id if channel.parent else None
        return tuple(filter(None, (channel.id, channel.parent_id, category_id)))
    return tuple(
        filter(None, (getattr(channel, "id", None), getattr(channel, "category_id", None)))
    )


def caller_of(interaction: discord.Interaction) -> Caller:
    return Caller(
        interaction.guild_id or 0,
        now(),
        interaction.user.id,
        interaction.id,
        interaction.channel_id,
        places_of(interaction.channel),
        role_ids=frozenset(role.id for role in getattr(interaction.user, "roles", ())),
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
    )


class Invocation:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.app = app_of(interaction.client)
        self.responder = Responder(interaction, self.app.menus)
        self.caller = caller_of(interaction)
        self.continuation: Continuation | None = None
        self._saved = False
        self._trouble_in: int | None = None  # A campaign whose GM should hear of a held post.

    async def run(self, handler: Handler) -> None:
        """Whatever `handler` does, the member gets an answer."""
        task = asyncio.current_task()
        assert task is not None
        self.app.in_flight.add(task)
        try:
            try:
                self.app.admit(self.interaction)
                await self.resume(Continuation(handler))
                if await self.responder.is_unanswered():
                    await self.tell(Message("Done. The table is told as soon as Discord allows."))
            except Exception as error:
                await self.tell(self._explain(error))
            if self._trouble_in:
                await self._report_trouble()
        except DISCORD_FAILURES as error:
            log.warning("Discord refused an answer: %s", error)
        finally:
            self.app.in_flight.discard(task)

    async def resume(self, continuation: Continuation) -> None:
        self.continuation = continuation
        if continuation.campaign_id is not None or continuation.answered:
            self.caller = replace(
                self.caller, campaign_id=continuation.campaign_id, answered=continuation.answered
            )
        await continuation.handler(self)

    def _explain(self, error: Exception) -> Message:
        if isinstance(error, Refusal):
            return refusals.refusal(error, self.continuation)
        outcome = "Your change is saved." if self._saved else "Nothing was changed."
        if isinstance(error, HostProblem):
            log.error("%s", error)
            return Message(f"Tell whoever hosts this bot: {error} {outcome}")
        if isinstance(error, DISCORD_FAILURES):
            log.warning("Discord refused a request: %s", error)
            return Message(f"Discord did not take my answer. {outcome} Try again in a moment.")
        log.error("A command failed", exc_info=error)
        return Message(f"Something went wrong on my side. {outcome} The host's log has the cause.")

    def _notice_trouble(self, context: Context) -> None:
        if context.is_gm and context.campaign.trouble:
            self._trouble_in = context.campaign.id

    async def _report_trouble(self) -> None:
        caller = replace(self.caller, interaction_id=None, campaign_id=self._trouble_in)
        with suppress(Refusal, HostProblem):
            if cause := (await self.app.backend.commit(caller, outbox.take_trouble)).value:
                await self.tell(
                    Message(f"⚠️ A post for the table is held up: {cause} I keep trying.")
                )

    async def context(self) -> Context:
        context = await self.app.backend.context(self.caller)
        self._notice_trouble(context)
        return context

    async def gm_context(self) -> Context:
        context = await self.context()
        context.require_gm()
        return context

    async def commit(
        self,
        service: Callable[Concatenate[UnitOfWork, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commit a service's change, then tell the table."""

        def decide(work: UnitOfWork) -> Awaitable[T]:
            self._notice_trouble(work)
            return service(work, *args, **kwargs)

        done = await self.app.backend.commit(self.caller, decide)
        self._saved = True
        if done.work.campaign.wake_at != done.work.woke_at:
            self.interaction.client.dispatch("schedule_change")
        await self.app.publisher.announce(done.work, self.responder)
        return done.value

    async def show(self, message: Message) -> None:
        """Answer in private, in place of the menu that led here if there is one."""
        await self.responder.show(message)

    async def tell(self, message: Message) -> None:
        """Send a private message of its own."""
        await self.responder.send(message, private=True)

    async def download(self, file: discord.Attachment) -> bytes:
        check_size(file.size)
        await self.responder.progress("Reading the file…")
        try:
            return await file.read()
        except DISCORD_FAILURES:
            raise Refusal("Discord would not give me that file. Upload it again.") from None

    @property
    def values(self) -> list[str]:
        """What was picked in a select menu, or typed in a form, in order."""
        data: Any = self.interaction.data
        fields = [row["component"] for row in data.get("components", ())] or [data]
        return [v for each in fields for v in each.get("values") or [each.get("value") or ""]]


def invocation(
    command: Callable[Concatenate[C, Invocation, P], Awaitable[None]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Give a command's callback a Invocation in place of its interaction."""

    @wraps(command)
    async def callback(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        def handler(call: Invocation) -> Awaitable[None]:
            options.update(call.continuation.corrections if call.continuation else {})
            return command(cog, call, *args, **options)

        await Invocation(interaction).run(handler)

    return callback
