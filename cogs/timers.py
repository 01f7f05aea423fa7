"""What happens with no command: automatic sessions, resending posts, and the daily backup."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.errors import HostProblem, Refusal
from bot.model.campaign import Campaign
from bot.services.campaigns import upkeep
from bot.services.core.caller import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.services.sessions import triggers
from bot.ui.interaction.app import app_of
from bot.ui.interaction.channels import GuildChannels, places_of, recall
from bot.ui.posting.failures import was_removed
from bot.ui.posting.timer import AFTER_FAILURE, now, report, retry_by

LIVE = discord.EventStatus.active


class Timers(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self._bot = bot
        self._app = app_of(bot)
        self._backend = self._app.backend
        self._schedule = self._app.timer("keep the schedule", self._keep_schedule)
        self._events = self._app.timer("catch up with events", self._catch_up)
        self._backup = self._app.timer("back up", lambda: upkeep.daily(self._backend, now()))
        self._shards_down: set[int] = set()

    def _in_reach(self, guild_id: int) -> discord.Guild | None:
        """The server, if its members could answer a prompt now."""
        guild = self._bot.get_guild(guild_id)
        up = guild and not guild.unavailable and guild.shard_id not in self._shards_down
        return guild if up else None

    async def _is_deleted(self, campaign: Campaign) -> bool:
        with suppress(HostProblem):
            return await self._backend.records(campaign).campaign() is None
        return False

    async def _apply(
        self, campaign: Campaign, service: Callable[[UnitOfWork], Awaitable[None]]
    ) -> bool:
        """Returns whether it worked. One campaign's fault must not hold up the others."""
        try:
            guild, records = self._bot.get_guild(campaign.guild_id), self._backend.records(campaign)
            await recall(guild, [await outbox.home_channel(campaign, records)])
            caller = Caller.the_bot(campaign, now(), GuildChannels(guild))
            done = await self._backend.commit(caller, service)
            if done.work.campaign.wake_at != campaign.wake_at:
                self._schedule.wake()
            await self._app.publisher.announce(done.work)
            await self._app.publisher.redraw(done.work)
        except Exception as error:
            if isinstance(error, Refusal) and await self._is_deleted(campaign):
                return True
            report(f"run an automatic session in campaign {campaign.id}", error)
            self._events.wake_at(now() + AFTER_FAILURE)
            return False
        return True

    async def _keep_schedule(self) -> int | None:
        """A campaign that is out of reach stays due, and its server's return wakes this again."""
        began, worked = now(), True
        for campaign in await self._backend.directory.to_wake(began):
            if self._in_reach(campaign.guild_id):
                worked &= await self._apply(campaign, triggers.keep_time)
            elif was_removed(self._bot, campaign.guild_id):
                worked &= await self._apply(campaign, triggers.sleep_through)
        due = await self._backend.directory.next_wake(began)
        return due if worked else retry_by(due)

    async def _start(self, live: discord.ScheduledEvent, *, just_now: bool) -> None:
        self._app.finish_before_closing()
        planned = int(live.start_time.timestamp())
        event = triggers.Event(live.id, planned, live.name, places_of(live.channel))
        campaigns = await self._backend.directory.in_guild(live.guild_id)
        for campaign in triggers.campaigns_for(event, campaigns):
            await self._apply(
                campaign, partial(triggers.event_is_live, event=event, just_now=just_now)
            )

    async def _end(self, event: discord.ScheduledEvent) -> None:
        self._app.finish_before_closing()
        for campaign in await self._backend.directory.in_guild(event.guild_id):
            await self._apply(campaign, partial(triggers.event_is_over, ended_id=event.id))

    async def _catch_up(self) -> None:
        """Act on the events that began or ended while the bot was away."""
        for live in [e for guild in self._bot.guilds for e in guild.scheduled_events]:
            if live.status is LIVE and self._in_reach(live.guild_id):
                await self._start(live, just_now=False)
        for campaign in await self._backend.directory.in_event():
            if (guild := self._in_reach(campaign.guild_id)) is None:
                continue
            for event_id in triggers.event_ids(campaign):
                event = guild.get_scheduled_event(event_id)
                if event is None or event.status is not LIVE:
                    await self._apply(campaign, partial(triggers.event_is_over, ended_id=event_id))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_up(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def catch_up_with_shard(self, shard_id: int) -> None:
        for timer in (
            self._app.publisher.retries,
            self._schedule,
            self._events,
            self._backup,
            self._app.log_emptier,
        ):
            timer.wake()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        self._schedule.wake()
        self._events.wake()

    @commands.Cog.listener("on_ready")  # Only now is a missing server known to have removed us.
    @commands.Cog.listener()
    async def on_schedule_change(self) -> None:
        self._schedule.wake()

    @commands.Cog.listener()
    async def on_scheduled_event_create(self, event: discord.ScheduledEvent) -> None:
        """Also the first news of an older event, in a channel that the bot could not view then."""
        if event.status is LIVE:
            await self._start(event, just_now=False)

    @commands.Cog.listener()
    async def on_scheduled_event_update(
        self, before: discord.ScheduledEvent, after: discord.ScheduledEvent
    ) -> None:
        if after.status is LIVE:
            await self._start(after, just_now=before.status is not LIVE)
        elif before.status is LIVE:
            await self._end(after)

    @commands.Cog.listener()
    async def on_scheduled_event_delete(self, event: discord.ScheduledEvent) -> None:
        await self._end(event)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Timers(bot))
