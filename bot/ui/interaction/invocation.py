"""One command, press or form, from its arrival to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from dataclasses import replace as copy_with
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from msgspec.structs import replace

from bot.catalog.files.guards import check_size
from bot.errors import HostProblem, InDoubt, Question, Refusal, Unclear
from bot.services.core.caller import Caller
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.ui.interaction.app import app_of
from bot.ui.interaction.channels import GuildChannels, places_of
from bot.ui.posting.timer import now
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views import refusals
from bot.ui.views.message import Button, Handler, Message

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C")


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel, guild_id = interaction.user, interaction.channel, interaction.guild_id or 0
    permissions = interaction.permissions
    return Caller(
        guild_id,
        now(),
        user.id,
        interaction.id,
        interaction.channel_id,
        places_of(channel),
        # As Discord sent them. `Member.roles` leaves out any that discord.py has not cached.
        role_ids=frozenset((guild_id, *getattr(user, "_roles", ()))),
        manages_server=permissions.manage_guild or permissions.administrator,
        channels=GuildChannels(interaction.client.get_guild(guild_id), user, channel),
    )


@dataclass(slots=True)
class Continuation:
    """What an invocation set out to do. A yes, or a picked name, runs it again with that added."""

    handler: Handler
    campaign_id: int | None = None
    button: tuple[int, int] | None = None
    answered: frozenset[str] = frozenset()
    corrections: dict[str, str] = field(default_factory=dict)

    def again(self, **changes: Any) -> Handler:
        return lambda call: call.resume(copy_with(self, **changes))


class Invocation:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.app = app_of(interaction.client)
        self.responder = Responder(interaction, self.app.menus)
        self.caller = caller_of(interaction)
        self.continuation: Continuation | None = None
        self.saved = False
        self._redraws: list[tuple[UnitOfWork, int | None]] = []
        self._trouble_in: int | None = None  # A campaign whose GM should hear of a held post.

    async def run(self, handler: Handler) -> None:
        """Whatever `handler` does, the member gets an answer."""
        task = asyncio.current_task()
        assert task is not None
        self.app.in_flight.add(task)
        try:
            if self.app.lateness.is_suspect(self.interaction):
                if not await self.responder.is_alive():
                    log.warning("Dropped a command that had expired before it arrived")
                    return
                self.app.lateness.was_fresh(self.interaction)
            try:
                self.app.admit(self.interaction)
                self.continuation = Continuation(handler)
                await handler(self)
                if await self.responder.is_unanswered():
                    await self.tell(Message("Done. The table is told as soon as Discord allows."))
            except Exception as error:
                await self.tell(self._explain(error))
            finally:
                for work, redrawn in self._redraws:
                    await self.app.publisher.redraw(work, but=redrawn)
            if self._trouble_in:
                await self._report_trouble()
        except DISCORD_FAILURES as error:
            log.warning("Discord refused an answer: %s", error)
        finally:
            self.app.in_flight.discard(task)

    async def resume(self, continuation: Continuation) -> None:
        self.continuation = continuation
        self.caller = replace(
            self.caller,
            campaign_id=continuation.campaign_id,
            button=continuation.button,
            answered=continuation.answered,
        )
        await continuation.handler(self)

    async def restart_with(self, handler: Handler) -> None:
        """Run this, and run it again after a yes, in place of whatever led here."""
        await self.resume(Continuation(handler))

    @property
    def corrections(self) -> dict[str, str]:
        """The options that the member has changed by pressing a "did you mean" button."""
        return self.continuation.corrections if self.continuation else {}

    def _explain(self, error: Exception) -> Message:
        if isinstance(error, Refusal):
            return self._refuse(error)
        outcome = "Your change is saved." if self.saved else "Nothing was changed."
        if isinstance(error, InDoubt):
            outcome = "I cannot tell whether your change was saved. Look before you repeat it."
        if isinstance(error, HostProblem):
            log.error("%s", error)
            return Message(f"Tell whoever hosts this bot: {error} {outcome}")
        if isinstance(error, DISCORD_FAILURES):
            log.warning("Discord refused a request: %s", error)
            advice = "" if self.saved else " Try again in a moment."
            return Message(f"Discord did not take my answer. {outcome}{advice}")
        log.error("A command failed", exc_info=error)
        return Message(f"Something went wrong on my side. {outcome} The host's log has the cause.")

    def _refuse(self, error: Refusal) -> Message:
        so_far = self.continuation
        if so_far and isinstance(error, Question):
            yes = so_far.again(answered=so_far.answered | {str(error)})
            return refusals.question(error, yes, CANCEL)
        if so_far and isinstance(error, Unclear):
            option = error.option
            return refusals.unclear(
                error, lambda name: so_far.again(corrections=so_far.corrections | {option: name})
            )
        return refusals.plain_refusal(error)

    def _notice_trouble(self, context: Context) -> None:
        if context.is_gm and context.campaign.trouble:
            self._trouble_in = context.campaign.id

    async def _report_trouble(self) -> None:
        caller = replace(
            self.caller, interaction_id=None, campaign_id=self._trouble_in, button=None
        )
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
        done = await self.app.backend.commit(
            self.caller, lambda work: service(work, *args, **kwargs)
        )
        work, self.saved = done.work, True
        self._notice_trouble(work)
        if work.campaign.wake_at != work.began_with.wake_at:
            self.interaction.client.dispatch("schedule_change")
        redrawn = None
        try:
            redrawn = await self.app.publisher.announce(work, self.responder)
        finally:
            if work.redraw:
                self._redraws.append((work, redrawn))
        return done.value

    async def show(self, message: Message) -> None:
        """Answer in private, in place of the menu that led here if there is one."""
        await self.responder.show(message)

    async def whisper(self, text: str) -> None:
        """Show what a service had to say in private, if anything."""
        if text:
            await self.show(Message(text))

    async def tell(self, message: Message) -> None:
        """Send a private message of its own."""
        await self.responder.send(message, private=True)

    async def download(self, file: discord.Attachment) -> bytes:
        check_size(file.size)
        await self.responder.progress("Reading the file…")
        await self.app.uploads.wait_for_room(self.caller.guild_id)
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


async def _cancel(call: Invocation) -> None:
    await call.show(Message("Cancelled. Nothing was changed."))


CANCEL = Button("Cancel", _cancel)


def invocation(
    command: Callable[Concatenate[C, Invocation, P], Awaitable[None]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Give a command's callback an Invocation in place of its interaction."""

    @wraps(command)
    async def callback(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        def handler(call: Invocation) -> Awaitable[None]:
            options.update(call.corrections)
            return command(cog, call, *args, **options)

        await Invocation(interaction).run(handler)

    return callback
