"""Telling the table: at once after a change, and later for whatever did not get through."""

from contextlib import suppress

import discord

from bot.model.campaign import Campaign
from bot.model.kinds import SESSION_PROMPTS
from bot.model.post import Post
from bot.services.core.backend import Backend
from bot.services.core.caller import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox, snapshots
from bot.services.posts.snapshots import PostSnapshot
from bot.ui.posting import failures
from bot.ui.posting.audiences import Audiences
from bot.ui.posting.delivery import Delivery, Undeliverable
from bot.ui.posting.redraws import Redraws
from bot.ui.posting.timer import Timer, now, report, retry_by
from bot.ui.responding.responder import DISCORD_FAILURES, Responder
from bot.ui.views import posts
from bot.ui.views.message import Message


class Publisher:
    def __init__(self, client: discord.Client, backend: Backend) -> None:
        self._client = client
        self._backend = backend
        # The posts that a command or the retry timer is sending now, by campaign and entry.
        self._claimed: set[tuple[int, int]] = set()
        self._redraws = Redraws(client, backend, self._claimed)
        self.retries = Timer("resend posts", self._resend)

    async def announce(self, work: UnitOfWork, responder: Responder | None = None) -> int | None:
        """Tell the table of a committed change. Returns the id of a message that it redrew."""
        campaign, redrawn, delivered = work.campaign, None, False
        claims = {(campaign.id, post.entry) for post, _ in work.posts}
        self._claimed |= claims
        try:
            store = self._backend.store
            if campaign.guild_id in store.unfinished and not await store.finish(campaign.guild_id):
                return None  # The rest of the change would overwrite the note that it was sent.
            to_tell = await snapshots.of_work(self._backend, work)
            if responder and responder.source:
                redrawn, to_tell = await self._answer_press(work, responder, to_tell)
            delivery = Delivery(self._client, self._backend, campaign, responder)
            await delivery.deliver(to_tell)
            delivered = not delivery.failed
        finally:
            self._claimed -= claims
            if not delivered:
                self.retries.wake()
        return redrawn

    async def _answer_press(
        self, work: UnitOfWork, responder: Responder, to_tell: list[PostSnapshot]
    ) -> tuple[int | None, list[PostSnapshot]]:
        """The pressed message is the first answer, and may be all that some posts need."""
        assert responder.source is not None
        if responder.from_menu:
            if to_tell:
                with suppress(*DISCORD_FAILURES):
                    await responder.replace(Message("Done."))  # Its buttons are spent.
            return None, to_tell
        whole = work.redraw and await self._redraws.answer_press(
            work.campaign, work.redraw, responder
        )
        if not (work.redraw and responder.source_redrawn):
            return None, to_tell
        for shown in (each for each in to_tell if posts.shows_on_its_topic(each.entry)):
            outbox.forget(self._backend, work.campaign, shown.post)
        rest = [each for each in to_tell if not posts.shows_on_its_topic(each.entry)]
        return responder.source.id if whole else None, rest

    async def redraw(self, work: UnitOfWork, but: int | None = None) -> None:
        """Redraw the messages that a change outdates. Nobody waits for this, so it comes last."""
        try:
            if not work.redraw or await self._redraws.run(work.campaign, work.redraw, but):
                return
        except Exception as error:
            report("redraw the posts that a change outdates", error)
        self.retries.wake()

    async def say(self, campaign: Campaign, message: Message, responder: Responder) -> None:
        """Post what has no ledger to be kept in: that the campaign is deleted."""
        with suppress(Undeliverable):
            delivery = Delivery(self._client, self._backend, campaign, responder)
            await delivery.send(responder.channel_id, message, message.content)

    async def _resend(self) -> int | None:
        """One campaign's fault must not hold up the others."""
        store, failed = self._backend.store, set[int]()
        finished = [await store.finish(guild_id) for guild_id in list(store.unfinished)]
        for campaign in await outbox.campaigns_due(self._backend, now()):
            if self.retries.stopped:
                break
            try:
                await self._resend_for(campaign)
            except Exception as error:
                report(f"resend the posts of campaign {campaign.id}", error)
                failed.add(campaign.id)
        due = await outbox.next_retry(self._backend, but=failed)
        return due if all(finished) and not failed else retry_by(due)

    async def _read_held(self, campaign: Campaign, post: Post) -> PostSnapshot:
        records = self._backend.records(campaign)
        if (entry := await records.entry(post.entry)) and entry.kind in SESSION_PROMPTS:
            channels = Audiences(self._client.get_guild(campaign.guild_id))
            caller = Caller.the_bot(campaign, now(), channels)
            await self._backend.commit(caller, lambda work: outbox.fit_to_channel(work, post))
        return await snapshots.read_snapshot(records, campaign, post)

    async def _resend_for(self, campaign: Campaign) -> None:
        taken = set(self._claimed)  # One that is sent while we read would still look unsent.
        due, redraws = await outbox.due(self._backend, campaign, now())
        taken |= self._claimed
        held = [post for post in due if (campaign.id, post.entry) not in taken]
        claims = {(campaign.id, post.entry) for post in held}
        self._claimed |= claims  # Before they are read, so that any later change redraws them.
        try:
            if held and (latest := await self._backend.records(campaign).campaign()):
                await self._send_held(latest, held)
                await outbox.settle(self._backend)
        finally:
            self._claimed -= claims
        for redraw in redraws:
            await outbox.settle(self._backend)
            await self._redraws.run(campaign, redraw)

    async def _send_held(self, campaign: Campaign, held: list[Post]) -> None:
        to_tell = []
        for post in held:
            try:
                to_tell.append(await self._read_held(campaign, post))
            except Exception as error:
                report("read a post", error)
                await outbox.mark_failed(self._backend, campaign, [post], failures.OUR_FAULT, now())
        await Delivery(self._client, self._backend, campaign, None).deliver(to_tell)
