"""A game table for tests: the real bot, in a simulated server, on a real SQLite file."""

import sqlite3
from collections import deque
from contextlib import closing

import discord

from bot.client import create_bot


def commands_of(bot):
    return [
        each for each in bot.tree.walk_commands() if isinstance(each, discord.app_commands.Command)
    ]


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}: {field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


def controls_of(message):
    return [control for row in message.components for control in row.children]


def labels_of(message):
    return [control.label for control in controls_of(message) if hasattr(control, "label")]


def fields_of(message):
    return {field.name: field.value for field in message.embeds[0].fields}


class Reply:
    """The messages that one action made or changed, as the member who took it sees them."""

    def __init__(self, table, actor, channel, result, messages):
        self.table, self.actor, self.channel, self.result = table, actor, channel, result
        self.messages = messages
        self.public = [message for message in messages if not message.flags.ephemeral]
        self.private = [message for message in messages if message.flags.ephemeral]
        self.text = "\n".join(map(text_of, messages))

    def __repr__(self):
        return f"<Reply {self.text!r}>"

    def __contains__(self, words):
        return words in self.text

    @property
    def message(self):
        """The newest public message, or else the newest private one."""
        return (self.public or self.private)[-1]

    @property
    def now(self):
        """That message after whatever has happened since."""
        history = self.channel.history(viewer=self.actor)
        return next(message for message in history if message.id == self.message.id)

    @property
    def title(self):
        return self.message.embeds[0].title

    @property
    def fields(self):
        return fields_of(self.message)

    @property
    def labels(self):
        return labels_of(self.message)

    async def file(self):
        (attachment,) = [file for message in self.messages for file in message.attachments]
        return attachment.filename, await attachment.read()

    async def press(self, label, by=None, dice=()):
        actor = by or self.actor
        message = next(m for m in reversed(self.messages) if label in labels_of(m))
        return await self.table.act(actor, self.channel, actor.click(message, label=label), dice)

    async def press_now(self, label, by=None, dice=()):
        """Press a button that the message has gained since."""
        actor = by or self.actor
        return await self.table.act(actor, self.channel, actor.click(self.now, label=label), dice)

    async def press_stale(self, label, by=None):
        """Press a button that has since been taken off its message, as a slow client can."""
        actor = by or self.actor
        assert label not in labels_of(self.now)
        (button,) = (each for each in controls_of(self.message) if each.label == label)
        return await self.table.press_id(actor, button.custom_id, self.channel)

    async def pick(self, *labels, menu=None, by=None, dice=()):
        """Choose the options with these labels, from whichever select menu has them."""
        actor = by or self.actor
        for message in reversed(self.messages):
            for each in controls_of(message):
                values = [o.value for o in getattr(each, "options", ()) if o.label in labels]
                if values and menu in (None, each.placeholder):
                    picked = actor.select(message, values, custom_id=each.custom_id)
                    return await self.table.act(actor, self.channel, picked, dice)
        raise AssertionError(f"no option {labels} in {self}")

    async def submit(self, **values):
        form = self.actor.submit_modal(self.result, values)
        return await self.table.act(self.actor, self.channel, form)


class Table:
    """`gm` has Manage Server; `ann`, `bob` and `cy` are players. Every die must be scripted."""

    def __init__(self, path):
        self.path = path
        self.dice = deque()
        self.bot = self.new_bot()

    def new_bot(self):
        return create_bot(self.path, lambda sides: self.dice.popleft())

    async def sit_down(self, env):
        self.env = env
        self.guild, self.channel, self.gm = await self.new_server()
        self.ann, self.bob, self.cy = (self.join(name) for name in ("ann", "bob", "cy"))

    async def new_server(self):
        owner = self.env.create_user("gm")
        guild = self.env.create_guild(owner=owner)
        await self.env.settle()
        return guild, guild.create_text_channel("table"), guild.add_member(owner)

    def join(self, name, roles=()):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    async def restart(self, down_for=0):
        await self.bot.close()
        if down_for:
            await self.env.advance_time(down_for)
        self.bot = self.new_bot()
        await self.env.restart_bot(self.bot)

    async def act(self, actor, channel, action, dice=()):
        def seen():
            history = channel.history(viewer=actor)
            return {(m.id, text_of(m), tuple(labels_of(m)), len(m.attachments)): m for m in history}

        before = seen()
        self.dice.extend(dice)
        result = await action
        assert not self.dice, f"dice {self.dice} were not rolled"
        assert result is None or result.acknowledged, "the interaction was left unanswered"
        changed = [message for look, message in seen().items() if look not in before]
        return Reply(self, actor, channel, result, changed)

    async def say(self, actor, command, /, *, dice=(), where=None, **options):
        channel = where or self.channel
        return await self.act(actor, channel, actor.slash(channel, command, **options), dice)

    async def press_id(self, actor, custom_id, where=None, dice=()):
        channel = where or self.channel
        view = discord.ui.View().add_item(discord.ui.Button(label="Go", custom_id=custom_id))
        view.stop()
        message = await self.bot.get_channel(channel.id).send(view=view)
        return await self.act(actor, channel, actor.click(message, label="Go"), dice)

    async def wait(self, seconds, where=None):
        """Let time pass, and return what the bot posted by itself."""
        return await self.act(self.gm, where or self.channel, self.env.advance_time(seconds))

    async def refuses(self, action, *words):
        """Check that an action gets one private answer with these words, and changes nothing."""
        before = self.dump()
        reply = await action
        assert (len(reply.private), reply.public) == (1, []), reply
        assert all(word in reply for word in words), reply
        assert self.dump() == before
        return reply

    async def suggest(self, actor, command, option, typed="", **filled):
        return await actor.autocomplete(self.channel, command, option, typed, **filled)

    async def rules(self, name):
        await self.say(self.gm, "gm setup", rules=name)

    async def player(self, actor, name, where=None, **options):
        """Make a character, and take them through creation if there is one."""
        made = await self.say(actor, "character create", name=name, where=where, **options)
        if "/character ready" in made:
            await self.say(actor, "character ready", where=where)

    async def debtor(self, actor, name, **options):
        await self.player(actor, name, **options)
        bought = await self.say(
            actor, "buy", item="Smartphone", dice=[12], where=options.get("where")
        )
        await bought.press("Take debt")

    async def sheet(self, actor, **options):
        return (await self.say(actor, "sheet", **options)).fields

    def pings(self):
        """Whom each message that the bot sent was allowed to notify."""
        found = []
        for request in self.env.http_requests:
            body = (
                request.json if request.method == "POST" and isinstance(request.json, dict) else {}
            )
            if body.get("type") != discord.InteractionResponseType.message_update.value:
                allowed = body.get("data", body).get("allowed_mentions", {})
                assert not allowed.get("parse")
                found.append(
                    {who: list(map(int, allowed.get(who, ()))) for who in ("users", "roles")}
                )
        return [ping for ping in found if any(ping.values())]

    def pinged(self):
        return [user for ping in self.pings() for user in ping["users"]]

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.path)) as connection:
            return list(connection.iterdump())
