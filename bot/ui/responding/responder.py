"""Answering one interaction within Discord's three seconds, in public or in private."""

import asyncio
from contextlib import suppress

import aiohttp
import discord

from bot.ui.responding.menus import Menus
from bot.ui.views.message import Form, Message

PATIENCE = 1.5  # Seconds, leaving the rest for the network.
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED = 40060


def _may_have_arrived(error: Exception) -> bool:
    refused = isinstance(error, discord.HTTPException) and error.status < 500
    return not refused or getattr(error, "code", None) == ALREADY_ANSWERED


class Responder:
    """A slow answer is always deferred in private, since we cannot yet know if it is a refusal."""

    def __init__(self, interaction: discord.Interaction, menus: Menus) -> None:
        self._interaction = interaction
        self._menus = menus
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._start_deferring)
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder = False  # The original response is private, and stands in for the answer.
        self._arrived = False  # Discord has a first response, though it told us otherwise.
        self.channel_id = interaction.channel_id
        self.source_redrawn = False
        self.source = interaction.message  # The message whose control was used.
        self.from_menu = self.source is not None and self.source.flags.ephemeral

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*DISCORD_FAILURES):
            await self._interaction.response.defer(ephemeral=True, thinking=self.source is None)
            self._placeholder = self.source is None

    async def is_alive(self) -> bool:
        """Ask Discord, by deferring, whether this interaction can still be answered."""
        if not await self.has_begun():
            await self._defer()
        return await self.has_begun()

    async def has_begun(self) -> bool:
        """Stop the clock, and say whether Discord already has a first response."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return self._arrived or self._interaction.response.is_done()

    async def is_unanswered(self) -> bool:
        return not await self.has_begun() or self._placeholder

    def _ids(self, message: Message) -> list[str]:
        return self._menus.custom_ids(message.controls, self._interaction.user.id)

    async def send(self, message: Message, *, private: bool) -> int:
        """Returns the id of the message."""
        interaction = self._interaction
        if not await self._is_ready_for(message):
            sent_id = await self._respond(message, private)
            if sent_id is not None:
                return sent_id
        if private and self._placeholder:
            return await self.replace(message)
        if placeholder := self._placeholder:
            # Until the deferred response is filled in, a follow-up would share its privacy.
            await self.replace(Message("Done."))
        parts = message.to_send(self._ids(message))
        sent = await interaction.followup.send(**parts, ephemeral=private, wait=True)
        if placeholder:
            with suppress(*DISCORD_FAILURES):
                await interaction.delete_original_response()
        return int(sent.id)

    async def _is_ready_for(self, message: Message) -> bool:
        """Whether there is a first response. An upload could be too slow to be one."""
        if message.files and not await self.has_begun():
            await self._defer()
        return await self.has_begun()

    async def _respond(self, message: Message, private: bool) -> int | None:
        """The first response. None if Discord turns out to have an earlier one of ours."""
        parts = message.to_send(self._ids(message))
        try:
            sent = await self._interaction.response.send_message(**parts, ephemeral=private)
        except DISCORD_FAILURES as error:
            if not _may_have_arrived(error):
                raise
        else:
            return sent.message_id or await self._id_of(sent)
        original = await self._interaction.original_response()  # Fails if nothing arrived.
        self._arrived, self._placeholder = True, original.flags.loading
        is_earlier = original.flags.loading or (self.source and original.id == self.source.id)
        return None if is_earlier else original.id

    async def _id_of(self, sent: discord.InteractionCallbackResponse[discord.Client]) -> int:
        """Discord may leave the id out of its answer. The message is posted all the same."""
        if isinstance(sent.resource, discord.InteractionMessage):
            return sent.resource.id
        with suppress(*DISCORD_FAILURES):
            return (await self._interaction.original_response()).id
        return 0

    async def replace(self, message: Message) -> int:
        """Redraw the message whose control was used, or else the placeholder."""
        parts = message.to_edit(self._ids(message))
        if not await self._is_ready_for(message):
            await self._interaction.response.edit_message(**parts)
            return self.source.id if self.source else 0
        edited = await self._interaction.edit_original_response(**parts)
        self._placeholder = False
        return edited.id

    async def redraw_source(self, message: Message) -> bool:
        """Answer a press by redrawing its public message. False if Discord refuses."""
        with suppress(*DISCORD_FAILURES):
            await self.replace(message)
            self.source_redrawn = True
        return self.source_redrawn

    async def show(self, message: Message) -> None:
        """Answer in private, in place of the menu that led here if there is one."""
        await (self.replace(message) if self.from_menu else self.send(message, private=True))

    async def hand_over(self, message: Message) -> None:
        """Send a private message that nothing later in this exchange will overwrite."""
        if self.from_menu:
            await self.replace(Message("Your file is below."))
        await self.send(message, private=True)

    async def progress(self, text: str) -> None:
        await self.show(Message(f"⏳ {text}"))
        self._placeholder = True

    async def open_form(self, form: Form) -> None:
        if await self.has_begun():
            await self.send(Message("I was too slow to open the form. Press again."), private=True)
            return
        (custom_id,) = self._menus.custom_ids([form], self._interaction.user.id)
        modal = discord.ui.Modal(title=form.title, custom_id=custom_id)
        for field in form.inputs:
            modal.add_item(field)
        modal.stop()  # As with views: the answer goes to our router.
        await self._interaction.response.send_modal(modal)
