"""Every public message equals a fresh drawing, and none keeps a button that can only refuse."""

import json
import re
from contextlib import suppress

from bot.errors import Question, Refusal
from bot.model.kinds import Kind
from bot.services.core.caller import Caller
from bot.services.posts import snapshots
from bot.ui.interaction.channels import GuildChannels
from bot.ui.views import posts
from cogs.controls import PRESSES
from tests.random_play.play.presses import lasting_controls, meant_for
from tests.random_play.shown import label_of

NAME = re.compile(r"(Hero|Spy)[0-9]+(x|hush)")
PING = re.compile(r'(?<=^\[")<@[0-9]+>( |\\n)?|\\n<@[0-9]+>')
# Causes that pass, so the button is right to stay.
FOR_NOW = re.compile(
    "frozen|must first choose how to pay|no character here yet|is already in this session"
    "|They can join another|has sold out since"
)
# A request that cannot be granted as things stand still waits, and its other buttons end it.
MAY_WAIT = ("Approve", "Help")


def _look(content, embeds, controls):
    parts = [
        [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
        + [(field["name"], field["value"]) for field in embed.get("fields", ())]
        for embed in embeds
    ]
    return json.dumps([content, parts, controls], ensure_ascii=False)


def _as_posted(shown):
    controls = [
        (each["custom_id"], each.get("label") or [o["label"] for o in each["options"]])
        for each in shown.controls
    ]
    return _look(shown.message.content, shown.message.embeds, controls)


def _as_drawn(page):
    controls = [
        (each.does, getattr(each, "label", None) or [o.label for o in each.options])
        for each in page.controls
    ]
    return _look(page.content, [embed.to_dict() for embed in page.embeds], controls)


async def require_fresh(game):
    """A finished message keeps the names that it had, after a rename, hand-over or erasure."""
    records = game.records
    erasures = await records.latest(None, 1, standing=[Kind.ERASED])
    for post in await records.posts(range(game.last_entry + 1)):
        assert post.retry_at is None or post.channel_id is None, f"{post} was not sent"
        if not post.message_ids or post.entry not in (post.shared or [post.entry])[:1]:
            continue
        pages = posts.redraw(await snapshots.of_message(records, game.campaign, post))
        for message_id, page in zip(post.message_ids, pages, strict=True):
            shown = game.shown[message_id]
            posted, drawn = _as_posted(shown), _as_drawn(page)
            if not (shown.controls or page.controls):
                if erasures and post.entry < erasures[0].number:
                    continue
                posted, drawn = (NAME.sub("?", PING.sub("", each)) for each in (posted, drawn))
            kind = (await records.entry(post.entry)).kind
            assert posted == drawn, f"stale {kind}: #{post.entry}\n{posted}\n{drawn}"


class Accepted(Exception):
    """The press would have worked. Raising this takes its changes back."""


class TrialPress:
    """Stands in for an invocation, to find out whether a press would be refused."""

    def __init__(self, game, user_id, shown, control, pressed):
        self.backend, self.responder = game.bot.app.backend, self
        self.values = [option["value"] for option in control.get("options", ())[:1]]
        guild, channel = game.bot.get_guild(game.guild.id), shown.channel
        self.caller = Caller(
            guild.id,
            int(game.env.now().timestamp()),
            user_id,
            channel_id=channel.id,
            places=game.places_of(channel.id),
            campaign_id=pressed.campaign_id,
            manages_server=user_id == game.gm.id,
            channels=GuildChannels(guild, None, guild.get_channel_or_thread(channel.id)),
            button=(pressed.number, pressed.stamp),
        )

    async def context(self):
        return await self.backend.context(self.caller)

    async def commit(self, service, *args):
        async def attempt(work):
            await service(work, *args)
            raise Accepted

        await self.backend.commit(self.caller, attempt)

    async def show(self, answer):
        raise Accepted

    open_form = show


async def _refusals(game, shown, control, pressed):
    """Why each member would be refused, or nothing if one would not be."""
    refusals = []
    for user_id in dict.fromkeys([*await meant_for(game, pressed), *game.members]):
        try:
            with suppress(Accepted, Question):
                trial = TrialPress(game, user_id, shown, control, pressed)
                await PRESSES[pressed.action](trial, pressed.number)
            return []
        except Refusal as refusal:
            refusals.append(str(refusal))
    return refusals


async def require_no_dead_buttons(game):
    for shown, control, pressed in lasting_controls(game):
        if label_of(control) not in MAY_WAIT:
            refusals = await _refusals(game, shown, control, pressed)
            assert not refusals or FOR_NOW.search(str(refusals)), (
                f"dead {pressed.action}: #{pressed.number} in #{shown.channel.name}, {refusals}"
            )
