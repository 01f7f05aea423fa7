import pytest

from tests.helpers import DAY, HOUR, end, start
from tests.table import labels_of, text_of


async def test_a_campaign_of_three_sessions(table):
    await table.player(table.ann, "Ann")
    await table.say(table.cy, "character create", name="Cy")
    quiet = await start(table)
    assert (quiet.labels, table.pinged()) == ([], [])
    assert "Cy" in quiet  # Still in creation.
    await (await table.say(table.ann, "buy", item="Smartphone", dice=[12])).press("Take debt")
    recap = await end(table)
    assert recap.labels == []  # No roll to clear in the session of the debt.
    assert "**Ann** bought Smartphone; fell into debt" in recap

    await table.debtor(table.bob, "Bob")  # Between sessions.
    prompt = await start(table)
    assert table.pinged() == [table.ann.id, table.bob.id]
    assert "Fail, but" in (await prompt.press("Roll", by=table.ann, dice=[3])).title
    assert "**Ann** · collectors (Fail, but)" in text_of(prompt.now)
    await table.refuses(prompt.press("Roll", by=table.ann), "no debt roll due")
    await prompt.press("Roll", by=table.bob, dice=[12])
    assert labels_of(prompt.now) == []
    closing = await end(table)
    rolls = await closing.press("Roll the rest", dice=[10, 9])
    assert [embed.title for embed in rolls.message.embeds] == [
        "⚠️ Success, but · Debt cleared",
        "❌ Fail, but · Still in debt",
    ]

    prompt = await start(table)
    assert "Bob" in prompt
    assert "Ann" not in prompt
    assert (await table.sheet(table.ann))["Debt"] == "None"


@pytest.mark.parametrize(
    ("face", "outcome", "words"),
    [
        (1, "Fail, and", "fight"),
        (6, "Fail, but", "patient"),
        (7, "Success, but", "favour"),
        (12, "Success", "Nobody comes"),
        (17, "Success, and", "generous"),
    ],
)
async def test_the_five_collector_results_outlast_must_meet_dc(table, face, outcome, words):
    await table.debtor(table.ann, "Ann")
    await table.say(table.gm, "gm houserule", name="must-meet-dc", enabled=True)
    roll = await (await start(table)).press("Roll", by=table.ann, dice=[face])
    assert f" {outcome} · " in roll.title
    assert words in roll
    assert bool(roll.labels) == (outcome == "Success, but")


async def test_a_gm_forgives_that_debt_and_no_later_one(table):
    await table.debtor(table.ann, "Ann")
    offer = await (await start(table)).press("Roll", by=table.ann, dice=[8])
    assert "forgive" in await offer.press("Forgive Ann's debt", by=table.gm)
    assert (await table.sheet(table.ann))["Debt"] == "None"
    await table.say(table.gm, "gm adjust", character="Ann", debt=True)
    await table.refuses(offer.press_stale("Forgive Ann's debt", by=table.gm), "no longer stands")


async def test_generous_collectors_ease_only_that_session(table):
    await table.debtor(table.ann, "Ann")
    for collectors, dc in ((17, 12), (12, 15)):
        await (await start(table)).press("Roll", by=table.ann, dice=[collectors])
        roll = await (await end(table)).press("Roll", by=table.ann, dice=[2])
        assert roll.fields["Target"].startswith(f"DC {dc} ")


async def test_someone_who_missed_the_start_rolls_both_in_order(table):
    await table.debtor(table.ann, "Ann")
    await start(table)
    await end(table)
    rolls = await (await table.say(table.ann, "debt")).press("Roll", dice=[17, 7])
    assert [embed.title for embed in rolls.message.embeds] == [
        "✅ Success, and · Collectors",
        "⚠️ Success, but · Debt cleared",
    ]


async def test_an_absent_players_rolls_lapse(table):
    await table.debtor(table.ann, "Ann")
    await start(table)
    old = await end(table)
    prompt = await start(table)
    await table.refuses(old.press_stale("Roll", by=table.ann), "session 1")
    assert "Collectors" in (await prompt.press("Roll", by=table.ann, dice=[12])).title


@pytest.mark.parametrize(("dice", "cleared"), [([15], True), ([2, 12], False)])
async def test_an_earned_roll_outlives_a_session_that_was_never_ended(table, dice, cleared):
    await table.debtor(table.ann, "Ann")
    await (await start(table)).press("Roll", by=table.ann, dice=[12])
    await table.wait(7 * DAY)
    prompt = await start(table)
    assert "Session 2 starts" in prompt.title
    assert table.pinged() == [table.ann.id] * 2
    await prompt.press("Roll", by=table.ann, dice=dice)
    assert ((await table.sheet(table.ann))["Debt"] == "None") == cleared


async def test_an_open_choice_becomes_a_debt_with_both_rolls(table):
    await table.player(table.ann, "Ann")
    await start(table)
    roll = await table.say(table.ann, "buy", item="Smartphone", dice=[12])
    await end(table)
    prompt = await start(table)
    assert "No payment was chosen" in prompt
    assert (labels_of(roll.now), "Now in debt" in text_of(roll.now)) == ([], True)
    await prompt.press("Roll", by=table.ann, dice=[12])
    assert "Roll" in (await end(table)).labels


async def test_starting_again_shows_the_prompt_with_no_pings(table):
    await table.debtor(table.ann, "Ann")
    first = await start(table)
    await table.wait(11 * HOUR)
    again = await start(table)
    assert "Session 1" in again.title
    assert table.pinged() == [table.ann.id]
    await again.press("Roll", by=table.ann, dice=[12])
    assert labels_of(first.now) == []
    await end(table)
    await table.refuses(end(table), "No session is open")
    assert "Session 2" in (await start(table)).title


async def test_roll_covers_all_of_a_members_characters_and_pings_once(table):
    await table.debtor(table.gm, "One")
    await table.debtor(table.gm, "Two")
    prompt = await start(table)
    assert table.pinged() == [table.gm.id]
    assert len((await prompt.press("Roll", dice=[12, 12])).message.embeds) == 2


async def test_many_debtors_run_on_into_further_messages(table):
    members = [table.join(f"p{n}") for n in range(90)]
    await table.rules("tag-and-tally")
    for n, member in enumerate(members):
        name = f"{n:02}" + "*" * 98
        await member.slash(table.channel, "character create", name=name)
        await table.gm.slash(table.channel, "gm adjust", character=name, debt=True)
    prompt = await start(table)
    assert len(prompt.public) == 3
    assert sorted(table.pinged()) == [member.id for member in members]
    rolls = await prompt.press("Roll the rest", dice=[8] * 90)
    assert sum("Collectors" in e.title for m in rolls.public for e in m.embeds) == 90
    await (await end(table)).press("Roll the rest", dice=[2] * 90)


async def test_an_arc_offers_one_roll_and_a_story(table):
    await table.player(table.ann, "Ann")
    await table.player(table.bob, "Bob")
    arc = await table.say(table.gm, "gm arc", name="The heist")
    await table.player(table.cy, "Cy")
    await table.refuses(arc.press("Roll", by=table.cy), "no roll left")
    rise = await arc.press("Roll", by=table.ann, dice=[12])
    assert rise.fields["Wealth"] == "3 → 4"
    assert (await table.sheet(table.ann))["Income"] == "4"
    await table.refuses(arc.press("Roll", by=table.ann), "no roll left")
    await table.refuses(rise.press("Tell how", by=table.bob), "Ann")
    form = await rise.press("Tell how")
    await table.restart()
    await form.submit(story="Sold the film rights")
    assert "Sold the film rights" in text_of(rise.now)
    assert "Sold the film rights" in await table.say(table.ann, "character history")
    await table.say(table.gm, "gm arc")
    await table.refuses(arc.press_stale("Roll", by=table.bob), "lapsed")
    assert "End of the arc" in await (await table.say(table.bob, "sheet")).press(
        "Roll for the arc", dice=[2]
    )


async def test_a_called_check_changes_nothing_and_waits_for_ever(table):
    await table.player(table.ann, "Ann", lifestyle="below")
    call = await table.say(
        table.gm, "gm check", character="Ann", level=5, modifier=1, reason="A bribe"
    )
    await table.wait(40 * DAY)
    await table.refuses(call.press("Roll", by=table.bob), "Ann")
    roll = await call.press("Roll", by=table.ann, dice=[15])
    assert roll.fields["Target"].startswith("DC 15 (level 5, −1 below means, +1 tag)")
    assert (roll.fields["Wealth"], labels_of(call.now)) == ("3", [])


@pytest.mark.parametrize("way", ["adjust", "retire", "erase"])
async def test_a_prompt_stops_waiting_for_a_roll_that_is_no_longer_due(table, way):
    await table.debtor(table.ann, "Ann")
    prompt = await start(table)
    if way == "adjust":
        await table.say(table.gm, "gm adjust", character="Ann", debt=False)
    else:
        await (await table.say(table.ann, f"character {way}")).press(way.title())
    assert labels_of(prompt.now) == []


async def test_a_prompt_shown_again_lists_a_debt_that_an_undo_brought_back(table):
    await table.debtor(table.ann, "Ann")
    await table.say(table.gm, "gm adjust", character="Ann", debt=False)
    await start(table)
    await table.say(table.gm, "gm undo", character="Ann")
    assert "rolls for collectors" in await start(table)
