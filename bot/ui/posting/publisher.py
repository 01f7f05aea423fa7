"""Telling the table: at once after a change, and later for whatever that did not get through."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.model.campaign import Campaign
from bot.model.entry import Post
from bot.services.core.backend import Keeper
from bot.services.core.unit_of_work import Change
from bot.services.posts import outbox
from bot.services.posts.snapshots import read_news
from bot.ui.posting.delivery import OUR_FAULT, Delivery, Undeliverable
from bot.ui.posting.redraws import Redraws
from bot.ui.posting.timer import Alarm, now, report
from bot.ui.responding.responder import DISCORD_FAILURES, Exchange
from bot.ui.views import posts
from bot.ui.views.message import Message


class Herald:
    def __init__(self, client: discord.Client, keeper: Keeper) -> None:
        self._client = client
        self._keeper = keeper
        self._redraws = Redraws(client, keeper)
        self._claimed: set[tuple[int, int]] = set()
        self.courier = Alarm("resend posts", self._resend)

    @contextmanager
    def _claim(self, campaign: Campaign, mine: Iterable[Post]) -> Iterator[None]:
        """However slow Discord is, the courier leaves these posts alone."""
        keys = {(campaign.id, post.entry) for post in mine}
        self._claimed |= keys
        try:
            yield
        finally:
            self._claimed -= keys

    async def announce(self, change: Change, exchange: Exchange | None = None) -> None:
        """Tell the table of a committed change, and redraw the messages that it outdates."""
        delivery = Delivery(self._client, self._keeper, change.campaign, exchange)
        finished = False
        try:
            with self._claim(change.campaign, (post for post, _ in change.posts)):
                await self._announce(change, exchange, delivery)
            finished = not delivery.failed
        finally:
            if not finished:
                self.courier.wake()

    async def _announce(
        self, change: Change, exchange: Exchange | None, delivery: Delivery
    ) -> None:
        news = await self._keeper.news(change)
        if exchange and exchange.source and not exchange.from_menu:
            if await self._redraws.after(change, exchange):
                for shown in (n for n in news if n.entry.kind in posts.SHOWN_ON_THEIR_TOPIC):
                    outbox.mark_sent(self._keeper, shown, shown.post)
                news = [n for n in news if n.entry.kind not in posts.SHOWN_ON_THEIR_TOPIC]
            await delivery.deliver(news)
            return
        if exchange and exchange.from_menu and news:
            with suppress(*DISCORD_FAILURES):
                await exchange.replace(Message("Done."))  # Its buttons are spent.
        await delivery.deliver(news)
        await self._redraws.after(change)

    async def say(
        self, campaign: Campaign, channel_id: int | None, message: Message, exchange: Exchange
    ) -> None:
        """Post what has no ledger to be kept in: that the campaign is deleted."""
        with suppress(Undeliverable):
            delivery = Delivery(self._client, self._keeper, campaign, exchange)
            await delivery.send(channel_id, message, message.content)

    async def _resend(self) -> int | None:
        for campaign in await outbox.campaigns_due(self._keeper, now()):
            if not self.courier.stopped:
                await self._resend_for(campaign)
        return await outbox.next_retry(self._keeper)

    async def _resend_for(self, campaign: Campaign) -> None:
        taken = set(self._claimed)  # One that is sent while we read would still look unsent.
        due = await outbox.due(self._keeper, campaign, now())
        taken |= self._claimed
        records, news = self._keeper.records(campaign), []
        for post in (post for post in due if (campaign.id, post.entry) not in taken):
            try:
                news.append(await read_news(records, campaign, post))
            except Exception as error:
                report("read a post", error)
                await outbox.mark_failed(self._keeper, campaign, [post], OUR_FAULT, now())
        await Delivery(self._client, self._keeper, campaign, None).deliver(news)
