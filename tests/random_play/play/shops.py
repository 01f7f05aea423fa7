"""What the GM does to shops, their items and kits."""

from bot.model.shop import MAIN_SHOP
from tests.random_play.play.gm import gm_types
from tests.random_play.play.registry import a_cost, a_player, gm_move


def _settings(game):
    return (
        game.sometimes(0.4, markup=game.random.randint(-2, 2))
        | game.sometimes(0.5, restock=game.pick(["never", "session", "daily", "weekly"]))
        | game.sometimes(0.3, rotate=game.pick([0, 2, 9]))
        | game.sometimes(0.3, catalog=game.pick(["none", "modern", "fantasy"]))
    )


def _a_shop(game):
    """With a channel to speak of it in. The den's shops are spoken of only there."""
    shop = game.pick(game.campaign.shops)
    return shop, game.den if shop.place_id == game.den.id else game.somewhere(game.gm)


@gm_move(1)
async def create_a_shop(game):
    place = game.pick([None, *game.channels])
    options = _settings(game) | ({"channel": place} if place else {})
    where = place or game.channel
    await game.do(game.gm, where, "gm shop create", name=game.word("Shop", where), **options)


@gm_move(1.5)
async def edit_a_shop(game):
    shop, where = _a_shop(game)
    options = _settings(game) or {"new_name": game.word("Shop")}
    if shop.id != MAIN_SHOP:
        options |= game.sometimes(0.2, channel=game.pick(game.channels))
    await game.do(game.gm, where, "gm shop edit", name=shop.name, **options)


@gm_move(2.5)
async def run_a_shop(game):
    shop, where = _a_shop(game)
    verbs = ["restock", "restock", "post", "post", "close"] + ["delete"] * (shop.id != MAIN_SHOP)
    verb = game.pick(verbs) if shop.is_open else "open"
    await game.do(game.gm, where, f"gm shop {verb}", name=shop.name)


@gm_move(1.5)
async def reopen_a_shop(game):
    shop = game.pick(each for each in game.campaign.shops if not each.is_open)
    await game.do(game.gm, game.den, "gm shop open", name=shop.name)


@gm_move(3)
async def add_an_item(game):
    shop, where = _a_shop(game)
    options = game.sometimes(0.6, stock=game.random.randint(1, 3))
    options |= game.sometimes(0.4, hidden=True) | game.sometimes(0.1, service=True)
    options |= game.sometimes(0.5, description=game.word("Lore", where))
    options |= game.sometimes(0.3, category=game.word("Kind", where))
    name = game.word("Ware", where)
    await game.do(
        game.gm, where, "gm catalog add", name=name, cost=a_cost(game), shop=shop.name, **options
    )


@gm_move(1)
async def hide_a_namesake(game):
    """The GM prepares a hidden item with the name of one that a character already has."""
    member, where, owner = a_player(game, lambda c: c.items)
    name = game.pick(each for each in owner.items if each.found).name
    options = {"cost": a_cost(game), "description": game.word("Lore", game.den), "hidden": True}
    shop = game.pick(game.campaign.shops)
    await game.do(game.gm, game.den, "gm catalog add", name=name, shop=shop.name, **options)
    await game.type(member, where, "item show", item=name, character=owner.name)


@gm_move(2.5)
async def edit_an_item(game):
    shop, where = _a_shop(game)
    listings = await game.records.every_listing(shop.id)
    names = [each.name for each in listings if not each.removed]
    name = game.pick(names + ["Pistol"] * (shop.catalog == "modern"))
    verb, change = game.pick(
        [
            ("edit", {"cost": a_cost(game)}),
            ("edit", {"stock": game.random.randint(-1, 4)}),
            ("edit", {"new_name": game.word("Ware", where)}),
            ("edit", {"hidden": game.chance(0.5)}),
            ("edit", {"description": game.word("Lore", where)}),
            ("remove", {}),
        ]
    )
    where = game.den if "hush" in name else where
    await game.do(game.gm, where, f"gm catalog {verb}", name=name, shop=shop.name, **change)


@gm_move(0.7)
async def import_a_list(game):
    shop, where = _a_shop(game)
    rows = f"name,cost,stock\nRelic,{a_cost(game)},2\n{game.word('Ware')},{a_cost(game)},\n"
    options = game.sometimes(0.2, replace=True) | {"file": ("list.csv", rows.encode())}
    preview = await game.type(game.gm, where, "gm catalog import", shop=shop.name, **options)
    button = game.pick(filter(None, [preview.control("Import")]))
    await game.agree(game.gm, await game.press(game.gm, preview, button))


@gm_move(1)
async def change_the_kits(game):
    if (own := [kit for kit in await game.records.kits() if kit.items]) and game.chance(0.4):
        await gm_types(game, "gm kit remove", name=game.pick(own).name)
    else:
        await gm_types(game, "gm kit add", name=game.word("Kit"), items="2 × Relic; Locket")
