"""What players type."""

from bot.model.holdings import STASH
from bot.model.kinds import Kind
from bot.rules.procedure import Feature
from tests.random_play.play.registry import (
    SEARCHES,
    a_cost,
    a_player,
    a_wealth,
    can_share,
    can_trade,
    has,
    move,
    with_feature,
    within_reach,
)


@move(2)
async def create(game):
    member = min(game.players, key=lambda m: sum(c.owner_id == m.id for c in game.party))
    where, more = game.somewhere(member), game.sometimes(0.5, wealth=a_wealth(game))
    await game.do(member, where, "character create", name=game.word("Hero"), **more)


@move(2)
async def ready(game):
    member, where, own = a_player(game, lambda c: c.in_creation)
    await game.do(member, where, "character ready", character=own.name)


@move(2)
async def kit(game):
    member, where, own = a_player(game, lambda c: not c.kit and (c.in_creation or not c.items))
    found = await game.suggestions(member, where, "character kit", "name", character=own.name)
    await game.do(member, where, "character kit", name=game.pick(found), character=own.name)


@move(2.5)
async def trait(game):
    member, where, own = a_player(game)
    level = game.random.randint(1, 4)
    traits = {
        Feature.RESOURCES: ("resource", {"name": "Contacts", "level": level}),
        Feature.TAGS: ("tag", {"name": game.word("Tag", where), "steps": -level}),
        Feature.PROFESSION: ("profession", {"ranks": level, "modifier": level + 2}),
    }
    command, options = game.pick(how for feature, how in traits.items() if has(game, feature))
    await game.do(member, where, f"character {command}", character=own.name, **options)


@move(4)
async def push(game):
    with_feature(game, Feature.RESOURCES)
    member, where, own = a_player(game, can_share)
    resource, index = game.pick(["Wealth", *own.resources]), game.random.randint(1, 3)
    options = {"resource": resource, "index": index, "reason": game.word("Reason", where)}
    await game.do(member, where, "push", character=own.name, **options)


@move(1)
async def switch(game):
    member, where, own = a_player(game)
    await game.do(member, where, "character use", character=own.name)


@move(0.7)
async def rename(game):
    member, where, own = a_player(game)
    await game.do(member, where, "character rename", name=game.word("Hero"), character=own.name)


@move(0.5)
async def retire(game):
    member, where, own = a_player(game, can_trade)
    await game.do(member, where, "character retire", character=own.name)


@move(0.4)
async def erase(game):
    member, where, _ = a_player(game)
    traces = [str(member.id), *(c.name for c in game.everyone if c.owner_id == member.id)]
    await game.do(member, where, "character erase")
    async for entry in game.records.entries():
        left = [trace for trace in traces if trace in str(entry)]
        asked_by_another = entry.kind is Kind.ASKED_TO_CREATE and entry.actor_id != member.id
        assert asked_by_another or not left, f"not erased from {entry.kind}: {left} in {entry}"


@move(0.5)
async def copy_a_character(game):
    member, where, own = a_player(game)
    await game.type(member, where, "character export", character=own.name)
    file = await game.file()
    game.secrets.require_kept(file[1].decode(), [member])
    game.secrets.say(where, file[1].decode())
    await game.do(member, where, "character import", file=file, name=game.word("Hero"))


def _terms(game, where, own):
    terms = game.sometimes(0.2, modifier=game.pick([-2, -1, 1]), reason=game.word("Reason", where))
    if own.tags and has(game, Feature.TAGS):
        terms |= game.sometimes(0.5, tag=game.pick(own.tags))
    return terms | {"character": own.name}


@move(10)
async def buy(game):
    member, where, own = a_player(game, can_trade)
    found = await within_reach(game, member, where, own)
    options = _terms(game, where, own) | game.sometimes(0.1, service=True)
    options |= game.sometimes(0.05, quantity=2)
    if has(game, Feature.TAKING):
        options |= game.sometimes(take=game.pick([10, 20]))
    await game.do(member, where, "buy", item=game.pick(found), **options)


@move(4)
async def buy_with_help(game):
    with_feature(game, Feature.HELPERS)
    member, where, own = a_player(game, can_trade)
    helper = game.pick(c for c in game.party if c != own and (where is game.den or not c.secret))
    found = await within_reach(game, member, where, own)
    options = game.sometimes(take=game.pick([10, 20])) | {"helper": helper.name}
    await game.do(member, where, "buy", item=game.pick(found), character=own.name, **options)


@move(2)
async def trade_the_unlisted(game):
    member, where, own = a_player(game, can_share)
    options = {"item": game.word("Thing", where), "cost": a_cost(game), "character": own.name}
    await game.do(member, where, game.pick(["buy", "buy", "sell"]), **options)


@move(4)
async def sell(game):
    member, where, own = a_player(game, lambda c: c.items and can_share(c))
    dearest_bought = max(own.items, key=lambda each: (not each.found, each.cost))
    finds = [each for each in own.items if each.found]
    item = (game.pick(finds) if finds and game.chance(0.6) else dearest_bought).name
    await game.do(member, where, "sell", item=item, **_terms(game, where, own))


@move(3)
async def give(game):
    member, where, own = a_player(game, lambda c: c.items and can_share(c))
    others = (c for c in game.party if c != own and not c.in_creation)
    to = game.pick(c for c in others if (where is game.den or not c.secret))
    item = game.pick(own.items).name
    await game.do(member, where, "item give", item=item, to=to.name, character=own.name)


@move(4)
async def handle_an_item(game):
    member, where, own = a_player(game, lambda c: c.items and can_share(c))
    command = game.pick(["item drop", "item note", "stash put", "stash put"])
    more = {"text": game.word("Note", where)} if command == "item note" else {}
    item = game.pick(own.items).name
    await game.do(member, where, command, item=item, character=own.name, **more)


@move(2)
async def take_from_the_stash(game):
    member, where, own = a_player(game, can_share)
    item = game.pick((await game.records.container(STASH)).items).name
    await game.do(member, where, "stash take", item=item, character=own.name)


@move(4)
async def check_out(game):
    active = {member.active_id for member in await game.records.members()}
    member, where, _ = a_player(game, lambda c: can_trade(c) and c.id in active)
    page = await game.type(member, where, "shop", search=game.pick(SEARCHES), affordable=True)
    page = await game.press(member, page, game.pick(filter(None, [page.control("Add to cart")])))
    for label in ("Check out", *["Cart"] * game.chance(0.8), "Take out"):
        if page and (control := page.control(label)):
            page = await game.press(member, page, control)
