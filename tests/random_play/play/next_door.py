"""A second campaign, in the loft. Its members, names and entry numbers are also the game's."""

from bot.store import tables
from tests.random_play.play.registry import gm_move
from tests.random_play.secret_words import words_in
from tests.table import labels_of


def _rows(game, place_id):
    """All that is stored for the campaign that is played there."""
    (campaign,) = game.reader.execute("SELECT * FROM campaigns WHERE place_id = ?", [place_id])
    return [campaign] + [
        game.reader.execute(
            f"SELECT * FROM {table.name} WHERE campaign_id = ?", campaign[:1]
        ).fetchall()
        for table in tables.TABLES
        if table.in_campaign
    ]


def state(game):
    """The loft's rows and messages."""
    messages = game.env.backend.messages[game.loft.id].values()
    return _rows(game, game.loft.id), str([(m.content, m.embeds, m.components) for m in messages])


async def _say(game, member, command, **options):
    game.log.append(f"{member.name} in #loft: /{command} {options}")
    return await game.say(member, command, where=game.loft, **options)


async def move_in(game):
    await _say(game, game.gm, "gm campaign create", name="Loft", rules="tag-and-tally")
    await _say(game, game.gm, "gm catalog add", name="Relic", cost="3", stock=3)
    await _say(game, game.ann, "character create", name=game.party[0].name)
    await _say(game, game.ann, "buy", item="Relic")
    await game.look()


@gm_move(3, undoable=False)
async def play_next_door(game):
    """Type a command in the loft, and press the first button that it brings."""
    before, member = _rows(game, game.campaign.place_id), game.pick([game.ann, game.bob])
    name = game.pick(each.name for each in game.party if not words_in(each.name))
    owners = await game.fetch(
        "SELECT name FROM characters JOIN campaigns ON campaigns.id = campaign_id "
        "WHERE place_id = ?",
        [game.loft.id],
    )
    for_a_character = [
        ("buy", {"item": "Relic"}),
        ("gm loot", {"item": "Idol", "cost": "2"}),
        ("gm adjust", {"debt": True}),
        ("gm undo", {}),
    ]
    actor, command, options = game.pick(
        [
            (member, "character create", {"name": name}),
            (member, "character erase", {}),
            (game.gm, "gm session start", {"roster": game.pick(["everyone", "sign-up"])}),
            (game.gm, "gm session end", {}),
            (game.gm, "gm arc", {}),
            (game.gm, "gm shop restock", {"name": "Main shop"}),
            (game.gm, "gm catalog remove", {"name": "Pistol"}),
            *(
                (game.gm, command, options | {"character": owner})
                for command, options in for_a_character
                for (owner,) in owners
            ),
        ]
    )
    reply = await _say(game, actor, command, **options)
    if labels := labels_of(reply.message):
        await reply.press(labels[0])
    assert not await game.look(), "the loft changed a message of the game"
    assert _rows(game, game.campaign.place_id) == before, "the loft changed the game"
    said = state(game)[1]
    assert "went wrong" not in said, "something went wrong"
    assert not words_in(said), f"a secret was shown: in the loft, {words_in(said)}"
