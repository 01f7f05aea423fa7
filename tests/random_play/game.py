"""A server with open and private places to play, where members act through the real bot."""

import json
import random
from itertools import count

import discord
from simcord.results import ResponseMessage

from bot.client import create_bot
from bot.store.directory import Directory
from bot.store.records import Records
from tests.helpers import private_channel, thread_in
from tests.random_play.secret_words import SecretWords
from tests.random_play.shown import Shown, label_of
from tests.table import Table


class NothingToDo(Exception):
    """The move needs something that the game does not have now."""


class Game(Table):
    """The GM and Cy can see `den`. Ann and Bob cannot. `loft` has a campaign of its own."""

    def __init__(self, path):
        self.random = random.Random()
        super().__init__(path)
        self.log = []
        self.shown = {}  # By message id.
        self.buttons = {}  # The channel of every public button that there has been, by custom id.
        self.exports = []
        self.numbers = count(1)

    def new_bot(self):
        return create_bot(self.path, lambda sides: self.random.randint(1, sides))

    async def sit_down(self, env):
        await super().sit_down(env)
        self.annex, self.loft = map(self.guild.create_text_channel, ("annex", "loft"))
        self.den = private_channel(self, "den", self.cy)
        await env.settle()
        self.thread = await thread_in(self, self.annex)
        self.channels = [self.channel, self.annex, self.den]
        self.places = [*self.channels, self.thread]
        self.players = [self.ann, self.bob, self.cy]
        self.members = {member.id: member for member in (self.gm, *self.players)}
        self.secrets = SecretWords(self.den, [self.ann, self.bob])

    # Choosing

    def pick(self, among):
        if not (among := list(among)):
            raise NothingToDo
        return self.random.choice(among)

    def chance(self, odds):
        return self.random.random() < odds

    def sometimes(self, odds=0.25, **options):
        return options if self.chance(odds) else {}

    def sees(self, member, channel):
        return channel.id != self.den.id or member in (self.gm, self.cy)

    def somewhere(self, member):
        places = [self.channel, *self.places, self.den]
        return self.pick(each for each in places if self.sees(member, each))

    def places_of(self, channel_id):
        return (channel_id, self.annex.id) if channel_id == self.thread.id else (channel_id,)

    def word(self, stem, where=None):
        """A word that nobody has said yet. One that is first said in the den is a secret."""
        return f"{stem}{next(self.numbers)}{'hush' if where is self.den else 'x'}"

    # Reading

    async def fetch(self, sql, values):
        return self.reader.execute(sql, values).fetchall()

    async def read(self):
        campaigns = await Directory(self.fetch).in_guild(self.guild.id)
        (self.campaign,) = (each for each in campaigns if each.place_id != self.loft.id)
        self.records = Records(self.fetch, self.campaign.id)
        self.last_entry = (await self.records.latest(None, 1))[0].number
        self.everyone = await self.records.everyone()
        self.party = [character for character in self.everyone if not character.retired]

    async def look(self):
        """The messages that are new or changed. None may show a secret, or a failure."""
        await self.bot.app.backend.store.settle()
        await self.read()
        await self.secrets.learn_from(self)
        changed = []
        for channel in self.places:
            for message in self.env.backend.messages.get(channel.id, {}).values():
                old = self.shown.get(message.id)
                if old and old.message.edited_timestamp is None:
                    continue
                look = json.dumps([message.content, message.embeds, message.components])
                if not old or old.look != look:
                    changed.append(Shown(channel, message, look))
                    self.shown[message.id] = changed[-1]
        for shown in changed:
            if shown.is_public:
                ids = (each["custom_id"] for each in shown.controls if "label" in each)
                self.buttons |= dict.fromkeys(ids, shown.channel)
            said = [shown.message.content, *(e.get("title", "") for e in shown.message.embeds)]
            self.log.append(f"      #{shown.channel.name}: {' '.join(said)[:200]!r}")
        for shown in changed:
            assert "went wrong" not in shown.look, "something went wrong"
            self.secrets.require_kept_in(shown)
        return changed

    # Acting. Each returns the private message that the member is left with, if any.

    async def _act(self, member, where, what, action):
        self.log.append(f"{member.name} in #{where.name}: {what}")
        self.result = await action
        assert self.result.acknowledged, "the interaction was left unanswered"
        self.changed = await self.look()
        return next((each for each in reversed(self.changed) if not each.is_public), None)

    async def type(self, member, where, command, /, **options):
        said = {k: getattr(v, "name", v) for k, v in options.items() if k != "file"}
        self.secrets.say(where, str(said))
        action = member.slash(where, command, **options)
        return await self._act(member, where, f"/{command} {said}", action)

    async def press(self, member, shown, control):
        """Press a button, or pick at random from a menu."""
        message, custom_id = ResponseMessage(self.env, shown.message), control["custom_id"]
        if options := control.get("options"):
            most = min(len(options), control.get("max_values", 1), 3)
            picked = self.random.sample(options, self.random.randint(1, most))
            meant = str([option["label"] for option in picked])
            action = member.select(message, [each["value"] for each in picked], custom_id=custom_id)
        else:
            agrees = control["label"] in ("Buy", "Check out") or shown.control("Cancel")
            meant = shown.look if agrees else control["label"]
            action = member.click(message, custom_id=custom_id)
        self.secrets.say(shown.channel, meant)
        what = f"[{label_of(control)}] {meant if options else ''.join(custom_id.split(':')[2:3])}"
        return await self._act(member, shown.channel, what, action)

    async def press_late(self, member, custom_id):
        """Press a button that may have been taken off its message, as a slow client can."""
        where, view = self.buttons[custom_id], discord.ui.View()
        view.add_item(discord.ui.Button(label="Go", custom_id=custom_id)).stop()
        message = await self.bot.get_partial_messageable(where.id).send(view=view)

        async def click():
            result = await member.click(message, label="Go")
            await message.delete()
            return result

        await self._act(member, where, f"presses {custom_id} late", click())

    async def fill_in(self, member, where, text):
        box = self.result.modal["components"][0]["component"]
        self.secrets.say(where, text)
        action = member.submit_modal(self.result, {box["custom_id"]: text})
        return await self._act(member, where, f"fills in {text!r}", action)

    async def agree(self, member, answer):
        """Say yes to each question."""
        while answer and answer.control("Cancel") and "label" in answer.controls[0]:
            if answer.controls[0] == answer.control("Cancel"):
                break
            answer = await self.press(member, answer, answer.controls[0])
        return answer

    async def do(self, member, where, command, /, **options):
        return await self.agree(member, await self.type(member, where, command, **options))

    async def suggestions(self, member, where, command, option, typed="", **filled):
        """Labels by value."""
        choices = await member.autocomplete(where, command, option, typed, **filled)
        self.log.append(f"{member.name} in #{where.name}: is typing /{command} {option}:{typed}")
        self.secrets.require_kept(str(choices), [member])
        return {choice["value"]: choice["name"] for choice in choices}

    async def file(self):
        """The one that the last action handed over."""
        messages = (ResponseMessage(self.env, each.message) for each in self.changed)
        file = self.pick(file for message in messages for file in message.attachments)
        return file.filename, await file.read()
