"""Members who cannot see the private channel look wherever a secret might show."""

from tests.random_play.play.registry import move


@move(4)
async def pry(game):
    member, where = game.pick([game.ann, game.bob]), game.pick([game.channel, game.annex])
    for command, option in game.random.sample(
        [
            ("item give", "to"),
            ("buy", "helper"),
            ("buy", "item"),
            ("buy", "shop"),
            ("buy", "tag"),
            ("sheet", "character"),
            ("stash take", "item"),
            ("shop", "category"),
            ("gm loot", "item"),
            ("gm undo", "character"),
        ],
        2,
    ):
        await game.suggestions(member, where, command, option, game.pick(["", "hush"]))
    own = game.pick(c for c in game.everyone if c.owner_id == member.id)
    item = game.pick([*(each.name for each in own.items), "hush"])
    command, options = game.pick(
        [
            *[("character history", {"character": own.name})] * 4,
            *[("sheet", {"character": own.name})] * 2,
            ("debt", {"character": own.name}),
            *[("item show", {"item": item, "character": own.name})] * 3,
            ("shop", {"search": "hush"}),
            ("buy", {"item": "Warehush"}),
            ("item give", {"item": item, "to": "Spyhush"}),
            ("stash show", {}),
            ("help", {}),
        ]
    )
    await game.type(member, where, command, **options)


async def read_whole_histories(game):
    for member in (game.ann, game.bob):
        for own in [each for each in game.everyone if each.owner_id == member.id]:
            page = await game.type(member, game.channel, "character history", character=own.name)
            while older := page.control("Older"):
                page = await game.press(member, page, older)
