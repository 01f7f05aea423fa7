"""Telling the table: at once after a change, and later for whatever that did not get through."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.model.campaign import Campaign
from bot.model.entry import Post
from bot.services.core.backend import Backend
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.services.posts.snapshots import read_snapshot
from bot.ui.posting.delivery import OUR_FAULT, Delivery, Undeliverable
from bot.ui.posting.redraws import Redraws
from bot.ui.posting.timer import Timer, now, report
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views import posts
from bot.ui.views.message import Message


class Publisher:
    def __init__(self, client: discord.Client, backend: Backend) -> None:
        self._client = client
        self._backend = backend
        self._redraws = Redraws(client, backend)
        self._claimed: set[tuple[int, int]] = set()
        self.retries = Timer("resend posts", self._resend)

    @contextmanager
    def _claim(self, campaign: Campaign, mine: Iterable[Post]) -> Iterator[None]:
        """However slow Discord is, the retry timer leaves these posts alone."""
        keys = {(campaign.id, post.entry) for post in mine}
        self._claimed |= keys
        try:
            yield
        finally:
            self._claimed -= keys

    async def announce(self, work: UnitOfWork, responder: Responder | None = None) -> None:
        """Tell the table of a committed change, and redraw the messages that it outdates."""
        delivery = Delivery(self._client, self._backend, work.campaign, responder)
        finished = False
        try:
            with self._claim(work.campaign, (post for post, _ in work.posts)):
                await self._announce(work, responder, delivery)
            finished = not delivery.failed
        finally:
            if not finished:
                self.retries.wake()

    async def _announce(
        self, work: UnitOfWork, responder: Responder | None, delivery: Delivery
    ) -> None:
        snapshot = await self._backend.snapshot(work)
        if responder and responder.source and not responder.from_menu:
            if await self._redraws.after(work, responder):
                for shown in (n for n in snapshot if n.entry.kind in posts.SHOWN_ON_THEIR_TOPIC):
                    outbox.mark_sent(self._backend, shown, shown.post)
                snapshot = [n for n in snapshot if n.entry.kind not in posts.SHOWN_ON_THEIR_TOPIC]
            await delivery.deliver(snapshot)
            return
        if responder and responder.from_menu and snapshot:
            with suppress(*DISCORD_FAILURES):
                await responder.replace(Message("Done."))  # Its buttons are spent.
        await delivery.deliver(snapshot)
        await self._redraws.after(work)

    async def say(
        self, campaign: Campaign, channel_id: int | None, message: Message, responder: Responder
    ) -> None:
        """Post what has no ledger to be kept in: that the campaign is deleted."""
        with suppress(Undeliverable):
            delivery = Delivery(self._client, self._backend, campaign, responder)
            await delivery.send(channel_id, message, message.content)

    async def _resend(self) -> int | None:
        for campaign in await outbox.campaigns_due(self._backend, now()):
            if not self.retries.stopped:
                await self._resend_for(campaign)
        return await outbox.next_retry(self._backend)

    async def _resend_for(self, campaign: Campaign) -> None:
        taken = set(self._claimed)  # One that is sent while we read would still look unsent.
        due = await outbox.due(self._backend, campaign, now())
        taken |= self._claimed
        records, snapshot = self._backend.records(campaign), []
        for post in (post for post in due if (campaign.id, post.entry) not in taken):
            try:
                snapshot.append(await read_snapshot(records, campaign, post))
            except Exception as error:
                report("read a post", error)
                await outbox.mark_failed(self._backend, campaign, [post], OUR_FAULT, now())
        await Delivery(self._client, self._backend, campaign, None).deliver(snapshot)
