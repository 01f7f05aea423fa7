"""What autocomplete offers, as pairs of label and value."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from bot.catalog.search import find_names
from bot.model.character import Character
from bot.model.holdings import Holdings
from bot.services.campaigns import campaigns as campaign_service
from bot.services.core.context import Context
from bot.services.core.names import label, stack_label
from bot.services.items import stash
from bot.services.sessions.time_zones import find_zones
from bot.services.shops import browsing, kits, shelves
from bot.text import fold

MOST = 25
LABEL_LENGTH = 100

Choices = list[tuple[str, str]]


@dataclass(slots=True)
class Typing:
    """What has been typed so far, here and in the options that narrow it."""

    text: str
    character: str | None = None
    shop: str | None = None


def _names(typing: Typing, names: Iterable[str]) -> Choices:
    return [(name, name) for name in find_names(typing.text, names)[:MOST]]


def _labelled(name: str, text: str) -> tuple[str, str]:
    """A label is never cut short, so that it still names the item if it is sent as text."""
    return text if len(text) <= LABEL_LENGTH else name, name


async def _subject(context: Context, typing: Typing) -> Character | None:
    typed = typing.character
    named = await context.records.character_named(fold(typed)) if typed else context.active
    return named if named and context.controls(named) else None


async def for_sale(context: Context, typing: Typing) -> Choices:
    found = await shelves.best_matches(
        context, shelves.shops_here(context, typing.shop), typing.text, MOST
    )
    return [
        _labelled(offer.item.name, label(offer.item.name, offer.cost, quote.label if quote else ""))
        for offer, quote in browsing.quoted(context, await _subject(context, typing), found)
    ]


def _for_a_gm(offers: list[shelves.Offer]) -> Choices:
    items = (offer.item for offer in offers)
    return [_labelled(i.name, label(i.name, i.cost, "hidden" if i.hidden else "")) for i in items]


async def listed(context: Context, typing: Typing) -> Choices:
    shop = shelves.shop_named(context, typing.shop)
    return _for_a_gm(await shelves.best_matches(context, [shop], typing.text, MOST, whole=True))


async def listed_anywhere(context: Context, typing: Typing) -> Choices:
    shops = context.campaign.shops
    return _for_a_gm(await shelves.best_matches(context, shops, typing.text, MOST, whole=True))


def _stacks(typed: str, holdings: Holdings) -> Choices:
    finds_first = sorted(holdings, key=lambda holding: (not holding.found, holding.name))
    names = list(dict.fromkeys(holding.name for holding in finds_first))
    choices = {}
    for name in islice(find_names(typed, names) if typed else names, MOST):
        labels = dict.fromkeys(
            _labelled(name, stack_label(h))[0] for h in finds_first if h.name == name
        )
        for text in labels:
            choices[text] = text if len(labels) > 1 else name  # Only the label tells them apart.
    return list(choices.items())[:MOST]


async def owned(context: Context, typing: Typing) -> Choices:
    owner = await _subject(context, typing)
    return _stacks(typing.text, owner.items) if owner else []


async def stashed(context: Context, typing: Typing) -> Choices:
    return _stacks(typing.text, (await stash.contents(context)).items)


async def categories(context: Context, typing: Typing) -> Choices:
    catalogs = await shelves.catalogs(context, shelves.shops_here(context, typing.shop))
    names = (name for each in catalogs for name in each.categories(hidden=context.is_gm).values())
    return _names(typing, dict.fromkeys(names))


async def listed_categories(context: Context, typing: Typing) -> Choices:
    (catalog,) = await shelves.catalogs(
        context, [shelves.shop_named(context, typing.shop)], whole=True
    )
    return _names(typing, catalog.categories(hidden=True).values())


async def shops_here(context: Context, typing: Typing) -> Choices:
    return _names(typing, (shop.name for shop in shelves.shops_here(context)))


async def every_shop(context: Context, typing: Typing) -> Choices:
    return _names(typing, (shop.name for shop in context.campaign.shops))


async def kits_in_reach(context: Context, typing: Typing) -> Choices:
    taker = await _subject(context, typing)
    reachable = await kits.within_reach(context.campaign, context.records, taker) if taker else []
    names = [kit.name for kit in reachable]
    return _names(typing, names) if typing.text else [(name, name) for name in names[:MOST]]


async def every_kit(context: Context, typing: Typing) -> Choices:
    return _names(typing, (kit.name for kit in await kits.every(context.campaign, context.records)))


async def resources(context: Context, typing: Typing) -> Choices:
    owner = await _subject(context, typing)
    held = owner.resources if owner else {}
    return sorted(
        _names(typing, context.rules.play.resources), key=lambda choice: choice[1] not in held
    )


async def tags(context: Context, typing: Typing) -> Choices:
    owner = await _subject(context, typing)
    return _names(typing, owner.tags if owner else ())


async def _own_or_all(context: Context, typing: Typing, *, retired: bool) -> Choices:
    owner_id = None if context.is_gm else context.user_id
    return _names(typing, (await context.records.names(owner_id, retired=retired)).values())


async def characters(context: Context, typing: Typing) -> Choices:
    return await _own_or_all(context, typing, retired=False)


async def characters_or_retired(context: Context, typing: Typing) -> Choices:
    return await _own_or_all(context, typing, retired=True)


async def own_characters(context: Context, typing: Typing) -> Choices:
    return _names(typing, (await context.records.names(context.user_id)).values())


async def others(context: Context, typing: Typing) -> Choices:
    subject, known = await _subject(context, typing), await context.known_names()
    return _names(typing, (name for i, name in known.items() if not subject or i != subject.id))


async def campaigns(context: Context, typing: Typing) -> Choices:
    return _names(typing, (campaign.name for campaign in await campaign_service.every(context)))


async def time_zones(context: Context, typing: Typing) -> Choices:
    return [(zone, zone) for zone in find_zones(typing.text)[:MOST]]
