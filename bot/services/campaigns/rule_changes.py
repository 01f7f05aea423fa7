"""What a change of rules does to a campaign's characters, and the question that says so first."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.entry import Detail
from bot.model.kinds import Kind
from bot.rules import adjusting, debt
from bot.rules.procedure import Feature
from bot.rules.ruleset import RuleSet
from bot.services.core import guards
from bot.services.core.context import Context
from bot.services.core.unit_of_work import UnitOfWork
from bot.text import bold, fit


async def _crossing_scales(context: Context, rules: RuleSet) -> str:
    """What happens to the GM's items. Characters and what they share cannot cross at all."""
    old, records = context.rules, context.records
    if old.scale is rules.scale:
        return ""
    if await records.names(None, retired=True) or await records.containers():
        raise Refusal(
            f"`{old.name}` and `{rules.name}` count Wealth on different scales, so a campaign with "
            "characters or loot cannot change between them. Create a campaign for it with "
            "`/gm campaign create`."
        )
    if not any(shop.version for shop in context.campaign.shops):
        return ""
    return (
        f"Each of your own items gets the {rules.scale.cost_word} for its price. One that has "
        f"only a {old.scale.cost_word} goes by the price at the top of that."
    )


def _fate(campaign: Campaign, rules: RuleSet, old: Character, new: Character) -> str:
    was, calendar = campaign.rule_set, campaign.calendar
    fates = [f"keeps Wealth {old.wealth}"]
    if old.wealth != new.wealth:
        why = "the new default" if new.default_wealth else "the most that these rules allow"
        fates = [f"Wealth {old.wealth} → {new.wealth}, {why}"]
    if old.income != new.income:
        fates.append(f"income {old.income} → {new.income}")
    if old.in_creation and not new.in_creation:
        fates.append("starts play")
    for held, feature in ((old.debt, Feature.DEBT), (old.strain_now(calendar), Feature.STRAIN)):
        if held and was.has(feature) != rules.has(feature):
            fates.append(f"{feature} {'is back' if rules.has(feature) else 'goes dormant'}")
    earned = old.debt and old.debt.earned
    if earned or campaign.debt_roll_due(old) or campaign.arc_roll_due(old):
        fates.append("due rolls lapse")
    return "; ".join(fates)


async def change(work: UnitOfWork, new: Campaign, notes: list[str]) -> None:
    campaign, rules = work.campaign, new.rule_set
    items = await _crossing_scales(work, rules)
    party, waiting = await work.records.party(), await work.records.waiting()
    steps = []
    for character in party:
        guards.require_paid_up(character)
        lapsed = debt.lapse(character, campaign.calendar_of(character))
        steps.append((character, rules.adopt(lapsed, campaign.calendar)))
    if party or waiting or items:
        lines = [
            f"Change the rules from `{campaign.rules}` to `{rules.name}`?",
            "Everyone keeps their items and history." if party else items,
            fit(
                [f"- {bold(old.name)}: {_fate(campaign, rules, old, now)}" for old, now in steps],
                3_600,
            ),
            f"Waiting requests and checks lapse: {len(waiting)}." if waiting else "",
        ]
        work.ask("\n".join(filter(None, lines)), "Change the rules")
    work.save(replace(new, arcs=(), redoable={}))
    first = work.next_number
    work.record(Kind.CAMPAIGN, detail=Detail(note=" ".join(notes), part_of=first))
    for entry in waiting:
        work.lapse(entry, "The rules changed.")
    known = {character.id for character in await work.known_to(work.audience, party)}
    for old, now in steps:
        if old != now:
            moved = ", ".join(adjusting.differences(old, now, campaign.calendar))
            detail = Detail(note=moved, part_of=first)
            work.record(
                Kind.RULES_APPLIED,
                (old, now),
                detail=detail,
                public=bool(moved) and old.id in known,
            )
