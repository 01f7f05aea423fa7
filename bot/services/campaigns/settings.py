"""A campaign's set-up and house rules."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.campaign import Approvals, Campaign
from bot.model.session import Roster
from bot.model.shop import MAIN_SHOP, CatalogName
from bot.rules.house import EFFECTS, HouseRule
from bot.rules.scale import Currency
from bot.services.campaigns import campaigns, rule_changes
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.posts import outbox
from bot.services.sessions import clock_times, scheduling, time_zones
from bot.services.shops import restocking, shelves
from bot.text import checked_name

APPROVALS = {
    "further": "only a member's further characters",
    "unusual": "further characters, and any that starts richer than usual",
    "all": "every new character",
}


@dataclass(frozen=True, kw_only=True)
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
    approvals: Approvals | None = None
    roster: Roster | None = None


def _as_wished(context: Context, wish: Setup) -> Campaign:
    old = context.campaign
    new = replace(
        old.with_shop(replace(old.shops[0], catalog=wish.catalog or old.catalog)),
        name=checked_name(wish.name) if wish.name else old.name,
        rules=wish.rules or old.rules,
        gm_role_id=wish.gm_role[0] if wish.gm_role else old.gm_role_id,
        channel_id=wish.channel[0] if wish.channel else old.channel_id,
        currency=wish.currency or old.currency,
        timezone=time_zones.parse_zone(wish.timezone) if wish.timezone else old.timezone,
        approvals=wish.approvals or old.approvals,
        roster=wish.roster or old.roster,
    )
    if old.schedule and new.timezone != old.timezone:
        new = replace(new, schedule=scheduling.replanned(context, clock_times.Plan(), new.timezone))
    return replace(new, **{f"{wish.unset}_id": None}) if wish.unset else new


def _notes(old: Campaign, new: Campaign, wish: Setup) -> list[str]:
    role = f"The role {wish.gm_role[1]} now" if wish.gm_role else "No role now"
    channel = f"#{wish.channel[1]}" if wish.channel else "wherever players last played"
    roster = "by sign-up" if new.roster == "sign-up" else "for everyone"
    said = {
        "name": f"The campaign is now called {new.name}.",
        "rules": f"The rules are now {new.rules}.",
        "catalog": f"The bundled catalog is now {new.catalog}.",
        "gm_role_id": f"{role} makes a GM.",
        "channel_id": f"Automatic prompts now go to {channel}.",
        "currency": f"Prices are now read as {new.currency}.",
        "timezone": f"The time zone is now {time_zones.zone_name(new.timezone)}.",
        "approvals": f"A GM now approves {APPROVALS[new.approvals]}.",
        "roster": f"Sessions are now {roster}.",
    }
    return [note for field, note in said.items() if getattr(old, field) != getattr(new, field)]


async def setup(work: UnitOfWork, wish: Setup) -> None:
    work.require_gm()
    old = work.campaign
    new = _as_wished(work, wish)
    if new.gm_role_id == new.guild_id != old.gm_role_id:  # The id of @everyone is the server's.
        work.ask("That role makes every member of the server a GM.", "Make everyone a GM")
    if new.name != old.name:
        await campaigns.require_free_name(work, new)
    if new.rules != old.rules:
        await rule_changes.change(work, new, _notes(old, new, wish))
    elif new != old:
        work.save(new)
        work.announce(_notes(old, new, wish))
    if new.catalog != old.catalog:
        await shelves.require_room(work)
        await restocking.top_up_offer(work, MAIN_SHOP)
    await outbox.retry_now(work)


async def set_house_rule(work: UnitOfWork, rule: HouseRule, enabled: bool) -> None:
    work.require_gm()
    house, state = work.campaign.house, "on" if enabled else "off"
    if (rule in house) == enabled:
        raise Refusal(f"`{rule}` is already {state}. `/help` lists the house rules in force.")
    work.save(replace(work.campaign, house=house ^ {rule}))
    notes = [f"The house rule {rule} is {state}{f': {EFFECTS[rule]}' if enabled else ''}."]
    if enabled and rule not in work.rules.house_rules:
        notes.append(f"It has no effect under {work.rules.name} rules.")
    work.announce(notes)
