"""Running the game: sessions, loot, checks, arcs and Months."""

from typing import Annotated

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model.schedule import MAX_WEEKS
from bot.model.session import Roster
from bot.services.gm import checks, moderation
from bot.services.items import loot
from bot.services.sessions import arcs, clock_times, scheduling, sessions
from bot.text import plain
from bot.ui.interaction.invocation import Invocation, invocation
from bot.ui.options import Level, ListedAnywhere, Modifier, OneOf, Quantity, TimeZone, Who
from bot.ui.screens import forms
from bot.ui.views import sentences
from bot.ui.views.markup import lines


class PlayCommands(commands.Cog):
    session = app_commands.Group(name="session", description="Start, end or schedule sessions.")

    @session.command()
    @invocation
    async def start(self, call: Invocation, roster: Roster | None = None) -> None:
        """Start a session, and prompt those in debt to roll for collectors.

        Args:
            roster: For everyone, or for those who sign up in this channel
        """
        await call.commit(sessions.start, roster)

    @session.command()
    @invocation
    async def end(self, call: Invocation) -> None:
        """End the session, and prompt those in debt to roll to clear it."""
        await call.commit(sessions.end)

    @session.command()
    @invocation
    async def schedule(
        self,
        call: Invocation,
        weekday: Annotated[str, OneOf(*clock_times.WEEKDAYS)] | None = None,
        time: str | None = None,
        timezone: TimeZone | None = None,
        every: Range[int, 1, MAX_WEEKS] | None = None,
        length: Range[float, 0.25, 24.0] | None = None,
        first: str | None = None,
        skip: str | None = None,
        off: bool | None = None,
        events: bool | None = None,
        event_word: str | None = None,
    ) -> None:
        """Have sessions start and end by themselves.

        Args:
            weekday: The day that you play
            time: When you start, such as 19:00 or 7pm
            timezone: Such as Europe/London
            every: Weeks from one session to the next; 1 at first
            length: Hours that a session lasts; 4 at first
            first: The date of the first session, as YYYY-MM-DD
            skip: A date to skip or put back, as YYYY-MM-DD; or "next"
            off: Remove the weekly schedule
            events: Whether Discord events start sessions
            event_word: The word in an event's name that marks a session
        """
        plan = clock_times.Plan(
            weekday=weekday,
            time=time,
            timezone=timezone,
            every=every,
            length=length,
            first=first,
            skip=skip,
            off=off,
            events=events,
            event_word=event_word,
        )
        if unchanged := await call.commit(scheduling.schedule, plan):
            await call.whisper(
                lines(f"📅 {plain(unchanged.note)}", sentences.next_start(unchanged))
            )

    @app_commands.command()
    @invocation
    async def loot(
        self,
        call: Invocation,
        character: Who,
        item: ListedAnywhere,
        cost: str | None = None,
        quantity: Quantity = 1,
        description: str | None = None,
    ) -> None:
        """Grant a found item, which can be sold.

        Args:
            character: Who finds it
            item: From the shop, or any new name
            cost: For a new item: its cost, or a price
            quantity: How many
            description: What its owner reads in /item show
        """
        await call.commit(loot.grant, character, item, cost, quantity, description)

    @app_commands.command()
    @invocation
    async def pile(self, call: Invocation, items: str | None = None) -> None:
        """Post a pile of loot for players to claim.

        Args:
            items: Such as: 2 × Ruby (cost 3); Torn map (cost 1). Leave it out for a form
        """
        await (call.commit(loot.make_pile, items) if items else forms.pile(call))

    @app_commands.command()
    @invocation
    async def check(
        self,
        call: Invocation,
        character: Who,
        level: Level | None = None,
        modifier: Modifier = 0,
        reason: str | None = None,
    ) -> None:
        """Call for a plain Wealth check, such as a bribe.

        Args:
            character: Who rolls
            level: How hard it is; 3 if left out. 20 Below: the Index. d20 Modern: the DC, or 15
            modifier: 1 or more makes it harder; -1 or less, easier
            reason: What it is for
        """
        await call.commit(checks.call, character, level, modifier, reason)

    @app_commands.command()
    @invocation
    async def arc(self, call: Invocation, name: str | None = None) -> None:
        """Close a quest or arc: everyone may roll to raise their Wealth.

        Args:
            name: What it was called
        """
        await call.commit(arcs.close, name)

    @app_commands.command()
    @invocation
    async def month(self, call: Invocation) -> None:
        """Start a new 20 Below Month, which lifts all strain."""
        await call.commit(moderation.new_month)
