"""The benchmark still runs, on a tiny world, and its cases leave nothing out. Nothing is timed."""

import asyncio

import pytest

from benchmarks import generate, payloads
from benchmarks.bench import ROLLED, Bench, floor_command
from benchmarks.cases import SCENARIOS, campaign
from benchmarks.cases.play import Play, offers
from benchmarks.cases.suggestions import options_in
from benchmarks.report import Report
from benchmarks.rig import WrongAnswer
from benchmarks.sections import buy, shops
from benchmarks.world import Player, World
from bot.services.ledger import audit
from bot.ui.views.actions import Action, Greeting


@pytest.fixture
def bench(tmp_path):
    return Bench(World(1, 1, 4), World(1, 3, 4, bazaar_items=1_200), tmp_path, effort=0)


async def state(play):
    """What a scenario must put back."""
    commands = ("sheet", "stash show", "shop", "gm setup")
    return [(await play.untimed.say(command, ".")).text for command in commands]


def shape(message):
    """A roll's message, less its words and ids."""
    (embed,) = message["embeds"]
    fields = [(field["name"], field["inline"]) for field in embed["fields"]]
    return sorted(embed), fields, [c | {"custom_id": ""} for c in payloads.controls(message)]


async def test_the_cases_cover_every_command_autocomplete_and_action(bench, monkeypatch):
    timed = {}
    step = Play.step

    def spy(play, case, interaction, pattern):
        if play.timed:
            timed[case] = interaction["data"]
        return step(play, case, interaction, pattern)

    monkeypatch.setattr(Play, "step", spy)
    monkeypatch.setattr(campaign, "DEBTORS", 41)  # The fewest that take two messages.
    async with bench.bot(bench.large) as rig:
        for scenario in SCENARIOS:
            async with scenario.cast(rig) as player:
                play = Play(rig, player())
                before = await state(play)
                await scenario.run(play)
                assert await state(play) == before, scenario.name
        await buy.buy_round(rig, 12, 12)
        await buy.buy_round(rig, 12, 1, creation=True)
        with pytest.raises(WrongAnswer):
            await rig.ask(payloads.slash(Player(0, 0).member, "buy", item="Unicorn"), ROLLED)

    tree = dict(options_in(rig.discord.commands))
    assert {"buy", "item give", "gm session start"} <= set(tree)
    expected = {f"/{command}" for command in tree} | {
        f"Autocomplete: /{command} {option['name']}"
        for command, options in tree.items()
        for option in options
        if option.get("autocomplete")
    }
    assert expected <= {case.partition(",")[0] for case in timed}
    assert {*Action, *Greeting} <= {
        data.get("custom_id", "").partition(":")[0] for data in timed.values()
    }


async def test_both_floors_answer_and_the_second_as_a_purchase_does(bench):
    async with bench.floor(bench.small) as floor, bench.bot(bench.small) as rig:
        await floor.load([floor_command(player) for player in floor.players(4)], ROLLED)
        play, passed = Play(rig, Player(0, 0)), None
        while not passed:
            passed = offers(await rig.ask(buy.purchase(rig, play.player), ROLLED), "Take debt")
            await play.undo()
        copy = await floor.ask(buy.second_floor_command(play.player), ROLLED)
    assert shape(copy.message) == shape(passed)


async def test_many_shops_has_a_target_at_each_size_but_not_for_many_items(bench, monkeypatch):
    monkeypatch.setattr(shops, "SIZES", (shops.Size(1, 2), shops.Size(4, 3)))
    monkeypatch.setattr(shops, "GOAL", 0)  # Each case with a target misses it, and so gets a row.
    bench.match = "cart"
    await shops.run(bench)
    assert "Button: Check out, 10 items (1 and 4 shops)" in [row[0] for row in bench.report.cases]
    assert {row[0] for row in bench.report.targets} == {
        f"Against /buy, with {size}: {control}: Add to cart"
        for size in ("1 shop and 2 characters", "4 shops and 3 characters")
        for control in ("Menu", "Button")
    }


async def test_generated_data_passes_the_check(bench):
    path = await generate.database(bench.large, bench.cache)
    assert await asyncio.to_thread(audit.check, path) == []


def test_the_report_says_which_targets_are_missed():
    report = Report()
    report.at_least("Speed", 0.5, 0.4)
    report.at_most("Memory", 2, 1.5)
    assert str(report).splitlines()[-2:] == [
        "| Speed | at least 0.5 | 0.40 | **missed** |",
        "| Memory | at most 2 | 1.50 | met |",
    ]
