"""Every message, with the longest and strangest text allowed, fits Discord and stays inert."""

import json
import re

import discord
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from bot import limits
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.entry import NOTE_LENGTH, Detail, Entry
from bot.model.holdings import Container, Holding, Transfer
from bot.model.kinds import SESSION_PROMPTS, Kind
from bot.model.post import Post
from bot.model.session import Arc, Session
from bot.rules.checks import SideRoll
from bot.rules.purse import Calendar, Debt
from bot.rules.tag_and_tally.checks import WealthCheck
from bot.services.posts.snapshots import PostSnapshot
from bot.text import fold, plain, tidy
from bot.ui.views import posts
from tests.table import labels_of

PIECES = [
    *("@everyone", "@here", "<@666>", "<@&666>", "<#666>", "</buy:666>", "<t:666:R>", "<:x:666>"),
    *("*", "_", "~~", "`", "```", "||", "\\", "> ", "# ", "-# ", "- ", "\n"),
    *("[x](https://evil.example)", "https://evil.example", "discord.gg/evil", "www.evil.example"),
    *(
        "🎲",
        "👩‍👩‍👧",
        "مرحبا",
        "שלום",
        "\u202e",
        "\u200b",
        "\u200d",
        "ﷺ",
        "{who}",
        "%s",
        "'; --",
        "$^$",
        "a",
    ),
]
LIVE = re.compile(r"@everyone|@here|(?<!\\)<[^ <]{0,6}666|://evil|\.gg/evil|www\.evil|\u202e")
strange = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


def longest(text, limit):
    return tidy((tidy(text) + "x" * (not fold(text))) * limit)[:limit].strip()


def assert_sound(content, embeds, components):
    """Takes the parts of a message as they are sent to Discord."""
    assert len(content or "") <= 2_000
    assert len(embeds) <= 10
    assert sum(len(discord.Embed.from_dict(embed)) for embed in embeds) <= 6_000
    markdown = [content or ""]
    for embed in embeds:
        fields = embed.get("fields", [])
        assert len(embed.get("title", "")) <= 256
        assert len(embed.get("description", "")) <= 4_096
        assert all(len(f["name"]) <= 256 and 0 < len(f["value"]) <= 1_024 for f in fields)
        markdown += [
            embed.get("title", ""),
            embed.get("description", ""),
            *(f["value"] for f in fields),
        ]
    assert not LIVE.search("\n".join(markdown))
    assert len(components) <= 5
    for control in (control for row in components for control in row["components"]):
        assert len(control.get("label", "")) <= 80
        assert len(control["custom_id"]) <= 100
        options = control.get("options", [])
        assert len(options) <= 25
        assert all(
            len(o.get(part, "")) <= 100
            for o in options
            for part in ("label", "value", "description")
        )


@given(strange)
def test_escaped_text_reads_as_it_was_typed(text):
    text = tidy(text)
    (inline,) = MarkdownIt("gfm-like").parseInline(plain(text))
    assert {token.type for token in inline.children} <= {"text"}
    assert "".join(token.content for token in inline.children).replace("\u200b", "") == text
    assert len(plain(text)) <= 2 * len(text)


@settings(max_examples=12)
@given(strange)
@example("*_")
async def test_every_kind_of_post(text):
    name, big = longest(text, limits.NAME_LENGTH), 2**63 - 1
    reason = longest(text, limits.REASON_LENGTH)
    debt = Debt(reason, 0, 0, 1)
    party = {n: Character(3, 3, debt=debt, id=n, owner_id=big - n, name=name) for n in range(1, 46)}
    campaign = Campaign(
        big,
        big,
        name=name,
        gm_role_id=big,
        calendar=Calendar(1, False, 0, 1),
        arcs=(Arc(1, 99, tuple(party)),),
        session=Session(1, 99, 0),
    )
    everyone = tuple(party)
    deeds = [(n, deed, name, 9_999) for n in party for deed in ("bought", "sold", "into debt")]

    items = tuple(
        Holding(f"{n:02}{name[2:]}", 99, True, 9_999) for n in range(limits.ITEMS_PER_LIST)
    )
    effects = (Effect.between(None, replace(party[1], items=items)),)

    def entry(kind, roll, character_id=1):
        detail = Detail(
            name,
            6,
            9_999,
            modifier=-10,
            reason=reason,
            roll=roll,
            note=longest(text, NOTE_LENGTH),
            undid=Kind.GAVE,
            purse=party[1],
            items=items,
            transfers=(Transfer(99, items),) * 2,
            shop=name,
            read_as=name,
            tag=(name[:50], -4),
            side_rolls=(SideRoll("Loss", 6, (6, 6), 1),) * bool(roll),
            due=everyone,
            defaulted=everyone,
            in_creation=everyone,
        )
        return Entry(99, 0, kind, 1, detail, effects, big, character_id, 2, (3, 4), about=98)

    def snapshot(kind, roll, sequels):
        recap = deeds if kind in SESSION_PROMPTS else ()
        return PostSnapshot(
            campaign,
            Post(99, None, 1, 0),
            entry(kind, roll),
            party,
            sequels,
            recap,
            Container(99, items),
        )

    roll = WealthCheck(4).roll(lambda sides: 8)
    rolled = [entry(Kind.COLLECTORS, roll, n) for n in party for _ in "ab"]
    for kind in Kind:
        variants = [snapshot(kind, r, s) for r in (None, roll) for s in ([], rolled)]
        variants.append(snapshot(kind, roll, [entry(Kind.STORY, None)] * (kind is Kind.ARC_ROLL)))
        for _, pages in posts.pack([(each, posts.draw(each)) for each in variants]):
            for page in pages:
                parts = page.to_send([str(control.does) for control in page.controls])
                rows = parts["view"].to_components() if page.controls else []
                assert_sound(parts["content"], [embed.to_dict() for embed in page.embeds], rows)


@pytest.mark.parametrize(
    "text", ["*_", "@everyone<@666>[x](https://evil.example)", "🎲\u202eمرحبا$^$\u200b`"]
)
async def test_every_page_and_refusal(table, text):
    name, long = longest(text, 100), longest(text, 1_000)
    reason, gm, say = longest(text, 200), table.gm, table.say
    await say(gm, "gm setup", name=name)
    await table.player(gm, name)
    for item in (name, *(f"{n:02}{name[2:]}" for n in range(11))):
        await say(
            gm, "gm catalog add", name=item, cost="3", category=item, description=long, stock=9_999
        )
        await say(gm, "gm loot", character=name, item=item, quantity=9_000)
    shop = await say(gm, "shop", search=name)
    await shop.pick(shop.message.components[0].children[0].options[0].label)
    await say(gm, "shop")
    await say(gm, "shop", category=name)
    await table.suggest(gm, "buy", "item", name[:5])
    await say(gm, "buy", item=name, modifier=1, reason=reason, dice=[19])
    for command in ("debt", "sheet", "gm party", "character export", "character retire"):
        await say(gm, command)
    await say(gm, "gm session start")
    for _ in range(10):
        await say(gm, "gm check", character=name, reason=reason)
    for command in (
        "debt",
        "gm party",
        "gm ledger",
        "gm session end",
        "character erase",
        "gm campaign delete",
    ):
        assert "went wrong" not in await say(gm, command)
    await say(gm, "gm setup", rules="20-below")
    await say(gm, "gm session schedule", event_word=name)
    for typo in (name[:-1], long * 6):
        await say(gm, "buy", item=typo)
        await say(gm, "sell", item=typo)
        await say(gm, "buy", item="Moon", cost=typo)
        await say(gm, "sheet", character=typo)
        await say(gm, "help", topic=typo)
        await say(gm, "shop", category=typo)
        await say(gm, "gm session schedule", time=typo, weekday="Friday")
    rows = [{"name": f"{n:02}{name[2:]}", "cost": name if n % 2 else 1, name: 2} for n in range(30)]
    assert "Import" in labels_of(
        (
            await say(gm, "gm catalog import", file=("_x_.json", json.dumps({name: rows}).encode()))
        ).message
    )

    for request in table.env.http_requests:
        if isinstance(request.json, dict):
            body = request.json.get("data", request.json)
            assert_sound(body.get("content"), body.get("embeds", []), body.get("components", []))
            assert all(
                len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in body.get("choices", [])
            )
    assert set(table.pinged()) == {gm.id}  # As a debtor.
