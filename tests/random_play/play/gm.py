"""What the GM does to characters, sessions and the campaign."""

from datetime import timedelta

from bot.rules.house import HouseRule
from bot.rules.procedure import Feature
from bot.rules.rulesets import RULE_SETS
from tests.helpers import HOUR
from tests.random_play.play.registry import (
    a_cost,
    a_subject,
    a_wealth,
    can_share,
    can_trade,
    gm_move,
    has,
    with_feature,
    within_reach,
)


async def gm_types(game, command, **options):
    return await game.do(game.gm, game.somewhere(game.gm), command, **options)


@gm_move(0.7)
async def make_a_character(game):
    if game.chance(0.5):
        await gm_types(
            game, "character create", name=game.word("Hero"), player=game.pick(game.players)
        )
    else:
        await game.do(game.gm, game.den, "character create", name=game.word("Spy", game.den))


@gm_move(4)
async def buy_for_them(game):
    where, subject = a_subject(game, can_trade)
    if subject.in_creation and subject.secret:
        await game.do(game.gm, where, "character ready", character=subject.name)
        return
    found = await within_reach(game, game.gm, where, subject, ["Ware", "Ware", "Relic"])
    await game.do(game.gm, where, "buy", item=game.pick(found), character=subject.name)


@gm_move(3)
async def act_as_the_spy(game):
    spy = game.pick(c for c in game.party if c.secret and can_share(c) and c.items)
    other = game.pick(c for c in game.party if c != spy and not c.in_creation)
    command, more = game.pick(
        [("item give", {"to": other.name})] * 3 + [("sell", {}), ("stash put", {})]
    )
    item = game.pick(spy.items).name
    await game.do(game.gm, game.den, command, item=item, character=spy.name, **more)


@gm_move(4)
async def loot(game):
    where, subject = a_subject(game)
    item = game.pick(["Idol", "Relic", game.word("Find", where)])
    more = game.sometimes(0.4, description=game.word("Lore", where))
    more |= {"cost": a_cost(game), "quantity": game.random.randint(1, 3)}
    await game.do(game.gm, where, "gm loot", character=subject.name, item=item, **more)


@gm_move(1.5)
async def pile(game):
    where = game.somewhere(game.gm)
    items = f"2 × {game.word('Find', where)} (cost {a_cost(game)}); Idol (cost {a_cost(game)})"
    await game.do(game.gm, where, "gm pile", items=items)


@gm_move(4)
async def adjust(game):
    where, subject = a_subject(game)
    changes = [{"wealth": a_wealth(game)}] * 2 + [{"reset_retries": True}]
    changes += [{"item": each.name} for each in subject.items[:1]]
    changes += [{"debt": not subject.debt}] * 3 * has(game, Feature.DEBT)
    changes += [{"reopen_creation": True}] * has(game, Feature.CREATION)
    changes += [{"strain": 1}] * has(game, Feature.STRAIN)
    change = game.pick(changes) | {"reason": game.word("Reason", where)}
    await game.do(game.gm, where, "gm adjust", character=subject.name, **change)


@gm_move(1)
async def hand_over(game):
    where, subject = a_subject(game)
    player = game.pick(each for each in game.players if each.id != subject.owner_id)
    await game.do(game.gm, where, "gm adjust", character=subject.name, player=player)


@gm_move(1.5)
async def call_a_check(game):
    where, subject = a_subject(game)
    reason = game.word("Reason", where)
    await game.do(game.gm, where, "gm check", character=subject.name, reason=reason)


@gm_move(4, undoable=False)
async def undo(game):
    where, subject = a_subject(game, among=game.everyone)
    for _ in range(game.pick([1, 1, 2, 3])):
        await game.do(game.gm, where, "gm undo", character=subject.name)


@gm_move(0.5)
async def freeze(game):
    where, subject = a_subject(game)
    await game.do(game.gm, where, "gm freeze", **game.sometimes(0.8, character=subject.name))


@gm_move(8)
async def unfreeze(game):
    if game.campaign.frozen:
        await gm_types(game, "gm unfreeze")
    else:
        where, subject = a_subject(game, lambda c: c.frozen)
        await game.do(game.gm, where, "gm unfreeze", character=subject.name)


@gm_move(4)
async def start_a_session(game):
    open_now = [each for each in game.campaign.sessions if each.is_open]
    kinds = ["sign-up" if each.is_sign_up else "everyone" for each in open_now]
    await gm_types(game, "gm session start", roster=game.pick(kinds or ["sign-up", "everyone"]))


@gm_move(3)
async def end_a_session(game):
    session = game.pick(each for each in game.campaign.sessions if each.is_open)
    where = game.pick(each for each in game.places if session.channel_id in (None, 0, each.id))
    await game.do(game.gm, where, "gm session end")


@gm_move(0.4)
async def schedule(game):
    soon = game.env.now() + timedelta(hours=6)
    await gm_types(game, "gm session schedule", weekday=f"{soon:%A}", time=f"{soon:%H}:00")


@gm_move(1.5)
async def close_an_arc(game):
    with_feature(game, Feature.ARCS)
    where = game.somewhere(game.gm)
    await game.do(game.gm, where, "gm arc", name=game.word("Arc", where))


@gm_move(1)
async def new_month(game):
    with_feature(game, Feature.MONTHS)
    await gm_types(game, "gm month")


@gm_move(0.7)
async def change_the_rules(game):
    now = game.campaign.rule_set
    others = [name for name, each in RULE_SETS.items() if each.scale is now.scale and each != now]
    await gm_types(game, "gm setup", rules=game.pick(others))


@gm_move(1.5)
async def change_a_setting(game):
    rule = game.pick(HouseRule)
    command, options = game.pick(
        [
            ("gm houserule", {"name": str(rule), "enabled": rule not in game.campaign.house}),
            ("gm setup", {"approvals": game.pick(["further", "unusual", "all"])}),
            ("gm setup", {"roster": game.pick(["everyone", "sign-up"])}),
            ("gm setup", {"catalog": game.pick(["modern", "fantasy", "sci-fi", "none"])}),
            ("gm setup", {"channel": game.pick(game.places)}),
        ]
    )
    await gm_types(game, command, **options)


@gm_move(0.5)
async def export(game):
    await gm_types(game, "gm campaign export")
    game.exports.append(await game.file())


@gm_move(0.3, undoable=False)
async def restore_an_old_export(game):
    await gm_types(game, "gm campaign restore", file=game.pick(game.exports))


@gm_move(1.5, undoable=False)
async def wait(game):
    hours = game.pick([1, 7, 13, 25, 24 * 7])
    game.log.append(f"{hours} hours pass")
    await game.env.advance_time(hours * HOUR)
    await game.look()


@gm_move(1, undoable=False)
async def archive_or_reopen_the_thread(game):
    thread = await game.bot.fetch_channel(game.thread.id)
    game.log.append(f"the thread is {'reopened' if thread.archived else 'archived'}")
    await thread.edit(archived=not thread.archived)
    await game.env.settle()


@gm_move(0.3, undoable=False)
async def restart(game):
    hours = game.pick([0, 30])
    game.log.append(f"the bot restarts, after {hours} hours")
    await game.restart(hours * HOUR)
    await game.look()
