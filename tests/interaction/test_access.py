"""Walks the command tree, so that a new command is covered without a new test."""

import discord
import pytest
from discord import AppCommandOptionType as Type

from tests.table import commands_of


def gm_commands(table):
    return [
        command for command in commands_of(table.bot) if command.qualified_name.startswith("gm ")
    ]


def required_options(command):
    samples = {
        Type.string: "Ann",
        Type.boolean: True,
        Type.integer: 1,
        Type.attachment: ("list.csv", b"name,cost\nA,1"),
    }
    return {
        option.display_name: option.choices[0].value if option.choices else samples[option.type]
        for option in command.parameters
        if option.required
    }


async def test_every_gm_command_refuses_a_player(table):
    await table.player(table.ann, "Ann")
    assert len(gm_commands(table)) == 37
    for command in gm_commands(table):
        options = required_options(command)
        await table.refuses(
            table.say(table.ann, command.qualified_name, **options), "A GM is needed"
        )


async def test_every_gm_autocomplete_offers_a_player_nothing(table):
    await table.player(table.ann, "Ann")
    await table.say(table.ann, "buy", item="Pistol")
    for command in gm_commands(table):
        for option in (option.name for option in command.parameters if option.autocomplete):
            filled = {"character": "Ann"} if option == "item" else {}
            asking = (command.qualified_name, option)
            assert await table.suggest(table.ann, *asking, **filled) == [], asking
            assert await table.suggest(table.gm, *asking, **filled), asking


async def test_gm_buttons_refuse_a_player_and_a_former_gm(table):
    role = table.guild.create_role("GM")
    await table.say(table.gm, "gm setup", gm_role=role)
    deputy = table.join("deputy", roles=[role])
    await table.debtor(table.ann, "Ann")
    await table.debtor(table.bob, "Bob")
    request = await table.say(table.ann, "buy", item="Moon", cost="1")
    prompt = await table.say(deputy, "gm session start")
    offer = await prompt.press("Roll", by=table.ann, dice=[8])
    public = [
        (request, "Approve"),
        (request, "Deny"),
        (prompt, "Roll the rest"),
        (offer, "Forgive Ann's debt"),
        (await table.say(deputy, "gm arc"), "Roll the rest"),
    ]
    file = await (await table.say(deputy, "gm campaign export")).file()
    private = [
        (await table.say(deputy, "gm setup", rules="20-below"), "Change the rules"),
        (await table.say(deputy, "gm catalog import", file=("a.csv", b"name,cost\nA,1")), "Import"),
        (await table.say(deputy, "gm campaign restore", file=file), "Restore"),
        (await table.say(deputy, "gm campaign delete"), "Delete"),
        (await table.say(deputy, "gm ledger"), "Older"),
    ]
    for reply, label in public:
        await table.refuses(reply.press(label, by=table.ann), "A GM is needed")
    table.env.backend.edit_member(table.guild.id, deputy.id, {"role_ids": []})
    for reply, label in public + private:
        await table.refuses(reply.press(label, by=deputy), "A GM is needed")


async def test_no_command_is_offered_in_a_dm(table):
    user = table.env.create_user("stranger")
    for command in commands_of(table.bot):
        with pytest.raises(Exception, match="reason: context"):
            await user.slash(command.qualified_name, **required_options(command))


async def test_the_gm_command_fits_discords_limit(table):
    def size(node):
        own = len(node["name"]) + len(node.get("description", str(node.get("value"))))
        return own + sum(map(size, node.get("options", []) + node.get("choices", [])))

    assert size(table.bot.tree.get_command("gm").to_dict(table.bot.tree)) <= 8_000


async def test_every_command_and_option_is_described_in_full(table):
    for command in commands_of(table.bot):
        for described in (command, *command.parameters):
            assert not described.description.endswith(("…", "...")), (command.name, described.name)


async def test_no_privileged_intent(table):
    assert table.bot.intents == discord.Intents(guilds=True, guild_scheduled_events=True)


@pytest.mark.parametrize("action", ["pay", "approve", "roll_rest"])
async def test_a_button_cannot_reach_another_servers_campaign(table, action):
    await table.player(table.ann, "Ann")
    await table.say(table.ann, "buy", item="Laptop", dice=[12])
    ((campaign_id,),) = table.sql("SELECT id FROM campaigns")
    _, channel, stranger = await table.new_server()
    pressing = table.press_id(stranger, f"{action}:{campaign_id}:3", channel)
    await table.refuses(pressing, "campaign")
