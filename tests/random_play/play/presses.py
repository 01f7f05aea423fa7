"""Pressing the buttons that the bot has put up."""

from bot.ui.views import actions
from bot.ui.views.actions import Action
from tests.random_play.play.registry import a_player, a_subject, gm_move, move
from tests.random_play.shown import label_of

FOR_GMS = {Action.APPROVE, Action.DENY, Action.FORGIVE, Action.REDO, Action.SWEEP}
FOR_GMS |= {Action.ROLL_REST, Action.ROLL_ARC_REST, Action.EDIT_ROSTER}


def lasting_controls(game):
    """Each control on a public message of this campaign, with its message and its meaning."""
    for shown in game.shown.values():
        for control in shown.controls if shown.is_public else ():
            pressed = actions.parse(control["custom_id"])
            if pressed and pressed.campaign_id == game.campaign.id:
                yield shown, control, pressed


async def meant_for(game, pressed):
    """The ids of the members whom a control is for."""
    if pressed.action in FOR_GMS:
        return [game.gm.id]
    entry = await game.records.entry(pressed.number)
    if pressed.action is Action.WITHDRAW and (request := await game.records.request(entry.number)):
        return [request.user_id]
    owners = {character.id: character.owner_id for character in game.everyone}
    helps = pressed.action in (Action.HELP, Action.DECLINE)
    if owner := owners.get(entry.other_id if helps else entry.character_id):
        return [owner]
    rolls = {
        Action.ROLL_MINE: game.campaign.debt_roll_due,
        Action.ROLL_ARC: game.campaign.arc_roll_due,
    }
    return [c.owner_id for c in game.party if rolls.get(pressed.action, bool)(c)]


async def wander(game, member, page, presses):
    """Follow private menus and forms at random."""
    for _ in range(presses):
        page = await game.agree(member, page)
        if not (page and page.controls):
            return
        control = game.pick(page.controls)
        where, page = page.channel, await game.press(member, page, control)
        if game.result.modal:
            is_name = label_of(control) == "Create a character"
            page = await game.fill_in(
                member, where, game.word("Hero") if is_name else game.word("Story", where)
            )


async def _press(game, wanted, members):
    """Each kind of control is as likely as the next, however many of it there are."""
    controls = [each for each in lasting_controls(game) if each[2].action in wanted]
    action = game.pick(sorted({pressed.action for _, _, pressed in controls}))
    shown, control, pressed = game.pick(each for each in controls if each[2].action is action)
    ids = await meant_for(game, pressed) if game.chance(0.95) else [m.id for m in members]
    member = game.pick(m for m in members if m.id in ids and game.sees(m, shown.channel))
    page = await game.press(member, shown, control)
    if game.result.modal:
        page = await game.fill_in(member, shown.channel, game.word("Story", shown.channel))
    await wander(game, member, page, 1)


@move(8)
async def settle_up(game):
    wanted = {Action.PAY, Action.TAKE_DEBT, Action.HELP, Action.ROLL_MINE, Action.ROLL_ARC}
    await _press(game, wanted | {Action.ROLL_CHECK, Action.DECLINE}, game.players)


@move(6)
async def join_or_claim(game):
    await _press(game, {Action.JOIN, Action.CLAIM}, game.players)


@move(5)
async def press_anything(game):
    await _press(game, set(Action) - FOR_GMS, game.players)


@gm_move(6)
async def approve(game):
    await _press(game, {Action.APPROVE}, [game.gm])


@gm_move(5, undoable=False)
async def press_as_gm(game):
    await _press(game, FOR_GMS, [game.gm])


@gm_move(2)
async def press_for_a_player(game):
    wanted = {Action.PAY, Action.TAKE_DEBT, Action.ROLL_CHECK, Action.HELP, Action.OPEN_STORY}
    shown, control, _ = game.pick(e for e in lasting_controls(game) if e[2].action in wanted)
    await game.press(game.gm, shown, control)
    if game.result.modal:
        await game.fill_in(game.gm, shown.channel, game.word("Story", shown.channel))


@move(1.5, undoable=False)
async def press_an_old_menu(game):
    member = game.pick(game.players)
    menus = (s for s in game.shown.values() if s.controls and s.message.visible_to(member.id))
    shown = game.pick(each for each in menus if game.sees(member, each.channel))
    await wander(game, member, shown, 1)


@gm_move(3, undoable=False)
async def press_late(game):
    custom_id = game.pick(list(game.buttons)[-25:])
    pressed, members = actions.parse(custom_id), game.members.values()
    ids = (
        await meant_for(game, pressed) if pressed.campaign_id == game.campaign.id else game.members
    )
    # The GM's own character is a secret, which joining in the open would give away.
    members = game.players if pressed.action is Action.JOIN else members
    member = game.pick(m for m in members if m.id in ids and game.sees(m, game.buttons[custom_id]))
    await game.press_late(member, custom_id)


@gm_move(2, undoable=False)
async def press_on_their_sheet(game):
    where, subject = a_subject(game, lambda c: c.debt or c.unpaid or c.arc_rolled)
    await wander(game, game.gm, await game.type(game.gm, where, "sheet", character=subject.name), 1)


@gm_move(2)
async def press_as_the_spy(game):
    wanted = {Action.JOIN, Action.CLAIM, Action.ROLL_MINE, Action.ROLL_ARC}
    controls = (each for each in lasting_controls(game) if each[2].action in wanted)
    shown, control, _ = game.pick(each for each in controls if each[0].channel is game.den)
    await game.press(game.gm, shown, control)


@move(3, undoable=False)
async def browse(game):
    member, where, _ = a_player(game)
    page = await game.type(member, where, game.pick(["shop", "shop", "sheet", "debt"]))
    await wander(game, member, page, 3)


@gm_move(1.5, undoable=False)
async def oversee(game):
    command = game.pick(["gm party", "gm party", "gm party", "gm ledger"])
    page = await game.type(game.gm, game.somewhere(game.gm), command)
    await wander(game, game.gm, page, 1)
