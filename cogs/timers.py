"""What happens with no command: automatic sessions, resending posts, and the daily backup."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.services.campaigns import upkeep
from bot.services.core.caller import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.sessions import triggers
from bot.ui.interaction.app import app_of
from bot.ui.interaction.channels import GuildChannels, places_of
from bot.ui.posting.timer import AFTER_FAILURE, now, report

LIVE = discord.EventStatus.active


class Timers(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self._bot = bot
        self._app = app_of(bot)
        self._backend = self._app.backend
        self._schedule = self._app.timer("keep the schedule", self._keep_schedule)
        self._events = self._app.timer("catch up with events", self._catch_up)
        self._backup = self._app.timer("back up", lambda: upkeep.daily(self._backend, now()))

    async def _apply(
        self, campaign: Campaign, service: Callable[[UnitOfWork], Awaitable[None]]
    ) -> bool:
        """Returns whether it worked. One campaign's fault must not hold up the others."""
        try:
            done = await self._backend.commit(
                Caller.the_bot(
                    campaign, now(), GuildChannels(self._bot.get_guild(campaign.guild_id))
                ),
                service,
            )
            if done.work.campaign.wake_at != campaign.wake_at:
                self._schedule.wake()
            await self._app.publisher.announce(done.work)
        except Refusal:
            pass  # The campaign was deleted a moment ago.
        except Exception as error:
            report(f"run an automatic session in campaign {campaign.id}", error)
            self._events.wake_at(now() + AFTER_FAILURE)
            return False
        return True

    async def _keep_schedule(self) -> int | None:
        worked = []
        for campaign in await self._backend.directory.to_wake(now()):
            present = self._bot.get_guild(campaign.guild_id) is not None
            service = triggers.keep_time if present else triggers.sleep_through
            worked.append(await self._apply(campaign, service))
        due = await self._backend.directory.next_wake()
        return due if all(worked) else now() + AFTER_FAILURE

    async def _start(self, live: discord.ScheduledEvent, *, just_now: bool) -> None:
        planned = int(live.start_time.timestamp())
        event = triggers.Event(live.id, planned, live.name, places_of(live.channel))
        campaigns = await self._backend.directory.in_guild(live.guild_id)
        for campaign in triggers.campaigns_for(event, campaigns):
            await self._apply(
                campaign, partial(triggers.event_is_live, event=event, just_now=just_now)
            )

    async def _end(self, event: discord.ScheduledEvent) -> None:
        for campaign in await self._backend.directory.in_guild(event.guild_id):
            await self._apply(campaign, partial(triggers.event_is_over, ended_id=event.id))

    async def _catch_up(self) -> None:
        """Act on the events that began or ended while the bot was away."""
        for live in [e for guild in self._bot.guilds for e in guild.scheduled_events]:
            if live.status is LIVE:
                await self._start(live, just_now=False)
        for campaign in await self._backend.directory.in_event():
            guild = self._bot.get_guild(campaign.guild_id)
            for event_id in triggers.event_ids(campaign) if guild and not guild.unavailable else ():
                event = guild.get_scheduled_event(event_id) if guild else None
                if event is None or event.status is not LIVE:
                    await self._apply(campaign, partial(triggers.event_is_over, ended_id=event_id))

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_resumed")
    async def on_connected(self) -> None:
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
        if self._bot.is_ready():
            self._events.wake()

    @commands.Cog.listener()
    async def on_schedule_change(self) -> None:
        self._schedule.wake()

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
