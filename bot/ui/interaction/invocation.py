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
from bot.services.core.context import Caller, Scene
from bot.services.core.unit_of_work import Change
from bot.services.posts import outbox
from bot.ui.interaction import refusals
from bot.ui.interaction.app import app_of
from bot.ui.posting.timer import now
from bot.ui.responding.responder import DISCORD_FAILURES, Exchange
from bot.ui.views.message import Errand, Handler, Message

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


class Turn:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.app = app_of(interaction.client)
        self.exchange = Exchange(interaction, self.app.menus)
        self.caller = caller_of(interaction)
        self.errand: Errand | None = None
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
                await self.pursue(Errand(handler))
                if await self.exchange.is_unanswered():
                    await self.tell(Message("Done. The table is told as soon as Discord allows."))
            except Exception as error:
                await self.tell(self._explain(error))
            if self._trouble_in:
                await self._report_trouble()
        except DISCORD_FAILURES as error:
            log.warning("Discord refused an answer: %s", error)
        finally:
            self.app.in_flight.discard(task)

    async def pursue(self, errand: Errand) -> None:
        self.errand = errand
        if errand.campaign_id is not None or errand.answered:
            self.caller = replace(
                self.caller, campaign_id=errand.campaign_id, answered=errand.answered
            )
        await errand.handler(self)

    def _explain(self, error: Exception) -> Message:
        if isinstance(error, Refusal):
            return refusals.refusal(error, self.errand)
        outcome = "Your change is saved." if self._saved else "Nothing was changed."
        if isinstance(error, HostProblem):
            log.error("%s", error)
            return Message(f"Tell whoever hosts this bot: {error} {outcome}")
        if isinstance(error, DISCORD_FAILURES):
            log.warning("Discord refused a request: %s", error)
            return Message(f"Discord did not take my answer. {outcome} Try again in a moment.")
        log.error("A command failed", exc_info=error)
        return Message(f"Something went wrong on my side. {outcome} The host's log has the cause.")

    def _notice_trouble(self, scene: Scene) -> None:
        if scene.is_gm and scene.campaign.trouble:
            self._trouble_in = scene.campaign.id

    async def _report_trouble(self) -> None:
        caller = replace(self.caller, interaction_id=None, campaign_id=self._trouble_in)
        with suppress(Refusal, HostProblem):
            if cause := (await self.app.keeper.change(caller, outbox.take_trouble)).value:
                await self.tell(
                    Message(f"⚠️ A post for the table is held up: {cause} I keep trying.")
                )

    async def scene(self) -> Scene:
        scene = await self.app.keeper.scene(self.caller)
        self._notice_trouble(scene)
        return scene

    async def gm_scene(self) -> Scene:
        scene = await self.scene()
        scene.require_gm()
        return scene

    async def change(
        self,
        service: Callable[Concatenate[Change, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commit a service's change, then tell the table."""

        def decide(change: Change) -> Awaitable[T]:
            self._notice_trouble(change)
            return service(change, *args, **kwargs)

        done = await self.app.keeper.change(self.caller, decide)
        self._saved = True
        if done.change.campaign.wake_at != done.change.woke_at:
            self.interaction.client.dispatch("schedule_change")
        await self.app.herald.announce(done.change, self.exchange)
        return done.value

    async def show(self, message: Message) -> None:
        """Answer in private, in place of the menu that led here if there is one."""
        await self.exchange.show(message)

    async def tell(self, message: Message) -> None:
        """Send a private message of its own."""
        await self.exchange.send(message, private=True)

    async def download(self, file: discord.Attachment) -> bytes:
        check_size(file.size)
        await self.exchange.progress("Reading the file…")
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


def with_turn(
    command: Callable[Concatenate[C, Turn, P], Awaitable[None]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Give a command's callback a Turn in place of its interaction."""

    @wraps(command)
    async def callback(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        def handler(turn: Turn) -> Awaitable[None]:
            options.update(turn.errand.corrections if turn.errand else {})
            return command(cog, turn, *args, **options)

        await Turn(interaction).run(handler)

    return callback
