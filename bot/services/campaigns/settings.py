"""A campaign's set-up and house rules, and what a change of rules does to its characters."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot.catalog.catalog import Catalog, bundled
from bot.errors import Refusal
from bot.model.campaign import Campaign, CatalogName
from bot.model.character import Character
from bot.model.entry import Kind
from bot.rules import debt
from bot.rules.house import EFFECTS, HouseRule
from bot.rules.rulesets import RULE_SETS, RuleSet
from bot.rules.scale import Currency
from bot.services.campaigns import campaigns
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.services.sessions import clock_times, sessions, time_zones
from bot.services.shops import editing
from bot.services.trade import orders
from bot.text import bold, checked_name, fit


@dataclass(frozen=True)
class Setup:
    """What the GM gave. None leaves a setting as it is."""

    rules: str | None = None
    catalog: CatalogName | None = None
    gm_role: tuple[int, str] | None = None  # Its id and name.
    channel: tuple[int, str] | None = None
    currency: Currency | None = None
    timezone: str | None = None
    name: str | None = None
    unset: Literal["gm_role", "channel"] | None = None


async def setup(work: UnitOfWork, wish: Setup) -> None:
    work.require_gm()
    old = work.campaign
    name = wish.name and checked_name(wish.name)
    new = replace(
        old,
        name=name or old.name,
        rules=wish.rules or old.rules,
        catalog=wish.catalog or old.catalog,
        gm_role_id=wish.gm_role[0] if wish.gm_role else old.gm_role_id,
        channel_id=wish.channel[0] if wish.channel else old.channel_id,
        currency=wish.currency or old.currency,
        timezone=time_zones.parse_zone(wish.timezone) if wish.timezone else old.timezone,
    )
    if old.schedule and new.timezone != old.timezone:
        schedule = clock_times.weekly(
            old.schedule, clock_times.Plan(), old.timezone, new.timezone, work.caller.now
        )
        new = replace(new, schedule=schedule)
    if wish.unset:
        new = replace(new, **{f"{wish.unset}_id": None})
    if new.gm_role_id == new.guild_id != old.gm_role_id:  # The id of @everyone is the server's.
        work.ask("That role makes every member of the server a GM.", "Make everyone a GM")
    role = f"The role {wish.gm_role[1]} now" if wish.gm_role else "No role now"
    channel = f"#{wish.channel[1]}" if wish.channel else "wherever you last played"
    said = {
        "name": f"The campaign is now called {new.name}.",
        "rules": f"The rules are now {new.rules}.",
        "catalog": f"The bundled catalog is now {new.catalog}.",
        "gm_role_id": f"{role} makes a GM.",
        "channel_id": f"Automatic prompts now go to {channel}.",
        "currency": f"Prices are now read as {new.currency}.",
        "timezone": f"The time zone is now {time_zones.zone_name(new.timezone)}.",
    }
    notes = [note for field, note in said.items() if getattr(old, field) != getattr(new, field)]
    if new.name != old.name:
        await campaigns.require_free_name(work, new)
    if new.catalog != old.catalog:
        mine = await work.catalog()
        editing.require_room(len(Catalog(bundled(new.catalog).base, mine.own, mine.removed)))
    if new.rules != old.rules:
        await _change_rules(work, new)
    elif notes:
        work.save(new)
    if new.timezone != old.timezone:
        work.save(sessions.with_next_wake(work.campaign, work.caller.now))
    if notes:
        work.announce(notes)
    await outbox.retry_now(work)


async def _change_rules(work: UnitOfWork, new: Campaign) -> None:
    rules, calendar = RULE_SETS[new.rules], new.calendar
    party, waiting = await work.records.party(), await work.records.waiting()
    steps = []
    for character in party:
        orders.require_paid_up(character)
        lapsed = replace(debt.lapse(character, calendar), arc_rolled=calendar.arc)
        steps.append((character, rules.adopt(lapsed, calendar)))
    if party:
        lines = [f"- {bold(old.name)}: {_fate(work, rules, old, now)}" for old, now in steps]
        work.ask(
            f"Change the rules from `{work.campaign.rules}` to `{rules.name}`? Everyone keeps "
            f"their items and history.\n{fit(lines, 3_600)}"
            + (f"\nWaiting requests and checks lapse: {len(waiting)}." if waiting else ""),
            "Change the rules",
        )
    work.save(replace(new, arc_entry=0))
    work.lapse(waiting)
    for old, now in steps:
        if old != now:
            work.record(Kind.RULES_APPLIED, (old, now), public=False)


def _fate(work: UnitOfWork, rules: RuleSet, old: Character, new: Character) -> str:
    was, calendar = work.campaign.rule_set.play, work.campaign.calendar
    fates = [f"keeps Wealth {old.wealth}"]
    if old.wealth != new.wealth:
        fates = [f"Wealth {old.wealth} → {new.wealth}, the new default"]
    if old.pool is not None and new.pool is None:
        fates.append("starts play")
    if old.debt and was.has_debt != rules.play.has_debt:
        fates.append("debt is back" if rules.play.has_debt else "debt goes dormant")
    if old.strain_now(calendar) and was.has_months != rules.play.has_months:
        fates.append("strain is back" if rules.play.has_months else "strain goes dormant")
    earned = old.debt and old.debt.earned
    if earned or work.campaign.debt_roll_due(old) or work.campaign.arc_roll_due(old):
        fates.append("due rolls lapse")
    return "; ".join(fates)


async def set_house_rule(work: UnitOfWork, rule: HouseRule, enabled: bool) -> None:
    work.require_gm()
    house, state = work.campaign.house, "on" if enabled else "off"
    if (rule in house) == enabled:
        raise Refusal(f"`{rule}` is already {state}. `/help` lists the house rules in force.")
    work.save(replace(work.campaign, house=house ^ {rule}))
    effect = f": {EFFECTS[rule]}" if enabled else ""
    work.announce([f"The house rule {rule} is {state}{effect}."])
